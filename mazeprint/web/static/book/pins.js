// Which mazes a book has. The server is asked only for those that its sections do not have yet.

import { postForJson } from "../common/api.js";
import { only, without } from "../common/form.js";
import { menus } from "../common/offer.js";
import { atMost, groundsOf, mazesOf, newChoice, takeMazes, turnTo } from "./choices.js";
import { ownersOf } from "./names.js";
import { sent } from "./uploads.js";

const CHOOSING_BY = "theme names seed lang landscape large_print paper margin encoding".split(" ");

const levelsIn = ({ mazes }, index) =>
  mazes.filter(({ section }) => section === index).map(({ level }) => level);

/** From the server's outline of the plan that the draft was made from. */
export function pinOpened(draft, book, options, outline) {
  draft.sections.forEach((section, index) => {
    const choice = newChoice(groundsOf(book, options[index], draft.files), true);
    takeMazes(choice, ownersOf(draft), outline.plan.section[index].ids, levelsIn(outline, index), true);
    section.choices = [{ ...choice, titleOfPlan: book.title ?? section.title }];
  });
}

/** What is no count can never be met, so the server is asked, and says what is wrong. */
function countOf({ names }, { count = names ? 1 : menus.usual.count }) {
  return Number.isInteger(Number(count)) && count > 0 ? Number(count) : Infinity;
}

/** For each section, the mazes that it has for its options, and whether they are enough. */
function stockOf(draft, book, options) {
  const [owners, taken] = [ownersOf(draft), new Set()];
  return draft.sections.map((section, index) => {
    const choice = turnTo(section, groundsOf(book, options[index], draft.files));
    const count = countOf(book, options[index]);
    const packets = owners.map((owner) => {
      // While a maze was out of the book, it may have been chosen for another place.
      const free = (choice.packets[owner] ?? []).filter(({ pin }) => !taken.has(pin.id));
      const packet = atMost(free, count);
      for (const { pin } of packet) taken.add(pin.id);
      return packet;
    });
    const isFull = packets.every((packet) => packet.length === count);
    return { options: options[index], choice, packets, isFull };
  });
}

/** A section as a plan has it. A child's page has one title, and a typed one replaces a theme's. */
function pinned({ options, choice, packets }, book) {
  const title = book.names && (book.title ?? options.title);
  const isRetitled = ({ isOpened }) => title !== undefined && !(isOpened && title === choice.titleOfPlan);
  const pinOf = (maze) => (isRetitled(maze) ? without(maze.pin, ["title"]) : maze.pin);
  return {
    ...only(options, menus.pinnedOptions),
    asked: { theme: book.theme, ...without(options, menus.pinnedOptions) },
    ids: packets.flat().map(pinOf),
  };
}

/** The least book that chooses what is lacking. It has no titles, and no limit on its pages. */
function orderOf(book, stock) {
  const kept = (packet, place) => packet.map(({ pin, level }) => ({ ...pin, level, child: place + 1 }));
  const section = stock.map(({ options, packets, isFull }) => {
    const untitled = without(options, ["title"]);
    return isFull ? pinned({ options: untitled, packets }, {}) : { ...untitled, keep: packets.flatMap(kept) };
  });
  const binding = book.binding === "fold" ? "fold" : undefined;
  return { ...only(book, CHOOSING_BY), binding, section, key: "none" };
}

let underWay = null;

/** Choosing can take long, so it goes on while the user changes what it does not depend on. */
function choose(order, draft) {
  const request = JSON.stringify([order, draft.sections.map(({ choices }) => choices[0].grounds.kind)]);
  if (request === underWay?.request) return underWay.outline;
  underWay?.controller.abort();
  const controller = new AbortController();
  const outline = postForJson("plan.json", sent(order, draft.files), controller.signal).finally(() => {
    if (!controller.signal.aborted) underWay = null;
  });
  underWay = { request, controller, outline };
  return outline;
}

/** Every section with its mazes pinned. `options` has each one's, as the forms give them. */
export async function pinnedSections(draft, book, options, signal, onChoosing) {
  const stock = stockOf(draft, book, options);
  if (stock.some(({ isFull }) => !isFull)) {
    onChoosing();
    const outline = await choose(orderOf(book, stock), draft);
    signal.throwIfAborted();
    stock.forEach(({ choice, isFull }, index) => isFull || takeChosen(draft, choice, outline, index));
  }
  return stockOf(draft, book, options).map((section) => pinned(section, book));
}

/** A maze that was once swapped out, and is chosen again, is swapped again. */
function takeChosen(draft, choice, outline, index) {
  takeMazes(choice, ownersOf(draft), outline.plan.section[index].ids, levelsIn(outline, index));
  choice.notes = outline.choice_notes;
  for (const maze of mazesOf(choice)) {
    const other = draft.swaps[maze.pin.id];
    if (other && !outline.mazes.some(({ id }) => id === other)) swapIn(maze, other);
  }
}

const swapIn = (maze, id) => Object.assign(maze, { pin: { ...maze.pin, id }, isSwapped: true });

/** After the server has put other mazes in the place of some: two of its outlines. */
export function takeSwaps({ sections, swaps }, before, after) {
  before.mazes.forEach(({ id: old, section }, place) => {
    const { id, level } = after.mazes[place];
    if (id === old) return;
    const maze = mazesOf(sections[section].choices[0]).find(({ pin }) => pin.id === old);
    swapIn(maze, id).level = level;
    swaps[Object.keys(swaps).find((chosen) => swaps[chosen] === old) ?? old] = id;
  });
}
