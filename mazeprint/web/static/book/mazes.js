// Which mazes a book has. The server is asked only for those that its sections do not have yet.
//
// A section has a choice for each kind and level that it has been set to, the latest first. A choice
// has a packet of mazes for each child, or one for the whole book, and never gives a maze up. So a
// change that is taken back brings back its mazes, and a new count or child leaves the others alone.

import { postForJson } from "../common/api.js";
import { only, without } from "../common/form.js";
import { menus } from "../common/menus.js";
import { say } from "../common/words.js";
import { sent, timestampOf } from "./draft.js";
import { ownersOf } from "./names.js";

const ABOUT_THE_PAGE = ["count", "level", "title", "per_page"];
const SET_BY_THEME = ["style", "start_icon", "finish_icon", "start_picture", "finish_picture"];
const MOST_SHOWN_FIRST = 4;
const GOLDEN = 0.618; // any number of its first multiples are spread evenly between whole numbers

/** The settings that decide a section's mazes. With a theme, the style and icons count too. */
export function settingsKey(book, options, files) {
  const theme = options.theme ?? book.theme;
  const deciding = Object.entries(without(options, [...ABOUT_THE_PAGE, ...(theme ? [] : SET_BY_THEME)]));
  const kind = deciding.map(([name, value]) => [name, String(value), timestampOf(files, value)]).sort();
  return {
    kind: JSON.stringify([kind, theme, String(book.seed), ...(book.exclude ?? [])]),
    level: String(options.level ?? menus.usual.level),
    lang: book.lang,
    page: String([book.landscape, book.large_print, book.binding === "fold", options.per_page]),
  };
}

export const newChoice = (grounds, isOpened = false) => ({ grounds, isOpened, packets: {}, notes: [] });
export const mazesOf = ({ packets }) => Object.values(packets).flat();

/** The mazes that were swapped in or came with a plan, and so would not be chosen again. */
export const handPicked = (sections) =>
  sections
    .flatMap(({ choices }) => choices.flatMap(mazesOf))
    .filter((maze) => maze.isSwapped || maze.isOpened);

/** Finds or makes the choice for these settings, and puts it first. A plan's suits any page. */
function turnTo(section, grounds) {
  const shares = (choice, ...names) => names.every((name) => choice.grounds[name] === grounds[name]);
  const alike = section.choices.filter((one) => shares(one, "kind") && (one.isOpened || shares(one, "lang")));
  const known = alike.find((one) => shares(one, "level") && (one.isOpened || shares(one, "page")));
  const choice = known ?? withSwapsOf(alike[0], grounds);
  section.choices = [choice, ...section.choices.filter((other) => other !== choice && mazesOf(other).length)];
  return choice;
}

/** A new choice starts with the mazes that were swapped in, as far as they are of its levels. */
function withSwapsOf(former, grounds) {
  const [first, last = first] = grounds.level.split("-").map(Number);
  const stays = ({ isSwapped, level }) => isSwapped && first <= level && level <= last;
  const choice = newChoice(grounds);
  for (const [owner, packet] of Object.entries(former?.packets ?? {}))
    choice.packets[owner] = structuredClone(packet.filter(stays));
  return choice;
}

/** Gives each owner their share of a plan's `ids`. A maze that is known already stays as it is. */
export function takeMazes(choice, owners, ids, levels, isOpened = false) {
  const share = ids.length / owners.length;
  const mazes = ids.map((pin, place) => ({ pin: asPin(pin), level: levels[place] }));
  owners.forEach((owner, turn) => {
    const known = choice.packets[owner] ?? [];
    choice.packets[owner] = mazes.slice(turn * share, (turn + 1) * share).map((maze, place) => {
      const rank = known.length + (place === share - 1 ? 0 : (place * GOLDEN) % 1);
      return known.find(({ pin }) => pin.id === maze.pin.id) ?? { ...maze, rank, isOpened };
    });
  });
}

/**
 * At most so many of a packet, in its order. Those that were swapped in are the last to go. The rest
 * go by rank: the newest first, and evenly from between the easiest and the hardest.
 */
function atMost(packet, count) {
  const standing = ({ isSwapped, rank }) => (isSwapped ? -1 : rank);
  const staying = new Set([...packet].sort((one, other) => standing(one) - standing(other)).slice(0, count));
  return packet.filter((maze) => staying.has(maze));
}

const CHOOSING_BY = "theme exclude names seed lang landscape large_print paper margin encoding".split(" ");

const levelsIn = ({ mazes }, index) =>
  mazes.filter(({ section }) => section === index).map(({ level }) => level);

/** Gives each section its mazes, from the server's outline of the plan that was opened. */
export function pinOpened(draft, book, options, outline) {
  draft.sections.forEach((section, index) => {
    const choice = newChoice(settingsKey(book, options[index], draft.files), true);
    takeMazes(choice, ownersOf(draft), outline.plan.section[index].ids, levelsIn(outline, index), true);
    section.choices = [{ ...choice, titleOfPlan: book.title ?? section.title }];
  });
}

/** An invalid count is taken as Infinity, so that the server is asked and says what is wrong. */
function countOf({ names }, { count = names ? 1 : menus.usual.count }) {
  return Number.isInteger(Number(count)) && count > 0 ? Number(count) : Infinity;
}

/** For each section, the mazes that it has for its options, and whether they are enough. */
function mazesInHand(draft, book, options) {
  const [owners, taken] = [ownersOf(draft), new Set()];
  return draft.sections.map((section, index) => {
    const choice = turnTo(section, settingsKey(book, options[index], draft.files));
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

/** The simplest book that makes the server choose the missing mazes: no titles and no page limit. */
function requestFor(book, inHand) {
  const kept = (packet, place) => packet.map(({ pin, level }) => ({ ...pin, level, child: place + 1 }));
  const section = inHand.map(({ options, choice, packets, isFull }) => {
    const untitled = without(options, ["title"]);
    if (isFull) return pinned({ options: untitled, packets }, {});
    const begun = packets.flat().length || book.names ? packets : [choice.firstFew ?? []];
    return { ...untitled, keep: begun.flatMap(kept).slice(0, countOf(book, options) * packets.length) };
  });
  const binding = book.binding === "fold" ? "fold" : undefined;
  return { ...only(book, CHOOSING_BY), binding, section, key: "none" };
}

let underWay = null;

/** Choosing can take long, so it goes on while the user changes what it does not depend on. */
function choose(order, draft, onProgress) {
  const request = JSON.stringify([order, draft.sections.map(({ choices }) => choices[0].grounds.kind)]);
  if (request === underWay?.request) return underWay.outline;
  underWay?.controller.abort();
  const controller = new AbortController();
  const outline = postForJson("plan.json", sent(order, draft.files), controller.signal, onProgress).finally(
    () => {
      if (!controller.signal.aborted) underWay = null;
    },
  );
  underWay = { request, controller, outline };
  return outline;
}

/**
 * A theme's mazes are slow to choose, so a long book's first few are chosen before the rest, to be
 * shown meanwhile. Returns a section of those, or nothing if there is no need.
 */
export async function firstFew(draft, book, sections, signal) {
  const [{ options, choice }] = mazesInHand(draft, book, sections);
  const count = countOf(book, options);
  if (!book.theme || book.names || !options.level || choice.firstFew || mazesOf(choice).length) return;
  if (count <= 2 * MOST_SHOWN_FIRST || count === Infinity) return;
  const [level, last = level] = options.level.split("-").map(Number);
  const few = { ...options, level, count: Math.min(MOST_SHOWN_FIRST, Math.ceil(count / (last - level + 1))) };
  const outline = await choose(requestFor(book, [{ options: few, choice, packets: [[]] }]), draft);
  signal.throwIfAborted();
  choice.firstFew = outline.plan.section[0].ids.map((pin, place) => ({
    pin: asPin(pin),
    level: outline.mazes[place].level,
  }));
  return pinned({ options, choice, packets: [choice.firstFew] }, book);
}

/** Every section with its mazes pinned. `options` has each one's, as the forms give them. */
export async function pinnedSections(draft, book, options, signal, stage) {
  const inHand = mazesInHand(draft, book, options);
  if (inHand.some(({ isFull }) => !isFull)) {
    stage.tell(say("choosing"));
    const outline = await choose(requestFor(book, inHand), draft, stage.showProgress);
    signal.throwIfAborted();
    inHand.forEach(({ choice, isFull }, index) => isFull || takeChosen(draft, choice, outline, index));
  }
  return mazesInHand(draft, book, options).map((section) => pinned(section, book));
}

/** A maze that was once swapped out, and is chosen again, is swapped again. */
function takeChosen(draft, choice, outline, index) {
  takeMazes(choice, ownersOf(draft), outline.plan.section[index].ids, levelsIn(outline, index));
  Object.assign(choice, { notes: outline.coded_choice_notes, firstFew: undefined });
  for (const maze of mazesOf(choice)) {
    const other = draft.swaps[maze.pin.id];
    if (other && !outline.mazes.some(({ id }) => id === asPin(other).id)) swapIn(maze, other);
  }
}

const asPin = (pin) => (pin.id ? pin : { id: pin });

/** A theme's other entry brings its own title and pictures. A bare ID, as in some stored books, does not. */
const swapIn = (maze, pin) =>
  Object.assign(maze, { pin: pin.id ? pin : { ...maze.pin, id: pin }, isSwapped: true });

/** Records the mazes that the server swapped, by comparing its outlines from before and after. */
export function takeSwaps({ sections, swaps }, before, after) {
  const pins = after.plan.section.flatMap(({ ids }) => ids.map(asPin));
  before.mazes.forEach(({ id: old, section }, place) => {
    const { id, level } = after.mazes[place];
    if (id === old) return;
    const maze = mazesOf(sections[section].choices[0]).find(({ pin }) => pin.id === old);
    const pin = pins.find((one) => one.id === id);
    swapIn(maze, pin).level = level;
    swaps[Object.keys(swaps).find((chosen) => asPin(swaps[chosen]).id === old) ?? old] = pin;
  });
}
