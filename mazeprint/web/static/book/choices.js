// The mazes that a section has had.
//
// A section has a choice for each kind and level that it has been set to, the latest first. A choice
// has a packet of mazes for each child, or one for the whole book, and never gives a maze up. So a
// change that is taken back brings back its mazes, and a new count or child leaves the others alone.

import { without } from "../common/form.js";
import { menus } from "../common/offer.js";
import { stampOf } from "./uploads.js";

const ABOUT_THE_PAGE = ["count", "level", "title", "per_page"];
const DRESS = ["style", "start_icon", "finish_icon", "start_picture", "finish_picture"];
const GOLDEN = 0.618; // any number of its first multiples are spread evenly between whole numbers

/** What a section's mazes follow from. A theme gives each maze a dress of its own. */
export function groundsOf(book, options, files) {
  const theme = options.theme ?? book.theme;
  const deciding = Object.entries(without(options, theme ? ABOUT_THE_PAGE : [...ABOUT_THE_PAGE, ...DRESS]));
  const kind = deciding.map(([name, value]) => [name, String(value), stampOf(files, value)]).sort();
  return {
    kind: JSON.stringify([kind, theme, String(book.seed)]),
    level: String(options.level ?? menus.usual.level),
    lang: book.lang,
    page: String([book.landscape, book.large_print, book.binding === "fold", options.per_page]),
  };
}

export const newChoice = (grounds, isOpened = false) => ({ grounds, isOpened, packets: {}, notes: [] });
export const mazesOf = ({ packets }) => Object.values(packets).flat();

/** Those that were swapped in or came with a plan, and so would not be chosen again. */
export const ownMazes = (sections) =>
  sections
    .flatMap(({ choices }) => choices.flatMap(mazesOf))
    .filter((maze) => maze.isSwapped || maze.isOpened);

/** Puts the section's choice for these grounds first. That of an opened plan suits any page. */
export function turnTo(section, grounds) {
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
  const mazes = ids.map((pin, place) => ({ pin: pin.id ? pin : { id: pin }, level: levels[place] }));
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
export function atMost(packet, count) {
  const standing = ({ isSwapped, rank }) => (isSwapped ? -1 : rank);
  const staying = new Set([...packet].sort((one, other) => standing(one) - standing(other)).slice(0, count));
  return packet.filter((maze) => staying.has(maze));
}
