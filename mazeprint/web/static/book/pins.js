// Which mazes a book has.
//
// Once a section's mazes are chosen, its `pins` hold them. They last until a setting changes that
// the choice depends on, so a new title, paper or cover keeps every maze.

import { postForJson } from "../common/api.js";
import { sent } from "./uploads.js";

const CHOOSING_BY = "theme names seed lang landscape large_print paper margin encoding".split(" ");

/** What the mazes of a section follow from. Those of an opened plan outlast more. */
function grounds(book, { title, per_page, ...options }, isOpened) {
  // A child's page has one title, and the user's replaces the one that a theme pinned.
  const hasOwnTitle = Boolean(book.names) && (book.title ?? title) !== undefined;
  const page = [book.lang, book.landscape, book.large_print, book.binding === "fold", per_page, hasOwnTitle];
  return JSON.stringify([options, book.theme, book.names, book.seed, isOpened || page]);
}

/** `planned` is the section as a plan has it. `notes` on the choice do not come up again. */
export function pin(section, book, options, { planned, notes = [], isOpened = false }) {
  section.pins = { planned, notes, isOpened, grounds: grounds(book, options, isOpened) };
  if (isOpened) section.opened = section.pins; // they come back if a change is taken back
}

function stillPinned(section, book, options) {
  const holds = (pins) => pins && pins.grounds === grounds(book, options, pins.isOpened);
  const pins = [section.opened, section.pins].find(holds);
  if (!pins) return null;
  section.pins = pins;
  return { ...pins.planned, title: options.title, per_page: options.per_page };
}

/** The least book that chooses these mazes. It cannot be refused for its number of pages. */
function orderOf(book, section) {
  const order = Object.fromEntries(CHOOSING_BY.map((name) => [name, book[name]]));
  if (book.binding === "fold") order.binding = "fold";
  if (book.names && book.title !== undefined) order.title = "";
  return { ...order, section, key: "none" };
}

let underWay = null;

/** Choosing can take long, so it goes on while the user changes what it does not depend on. */
function choose(order, files) {
  const request = JSON.stringify(order);
  if (request === underWay?.request) return underWay.outline;
  underWay?.controller.abort();
  const controller = new AbortController();
  const outline = postForJson("plan.json", sent(order, files), controller.signal).finally(() => {
    if (!controller.signal.aborted) underWay = null;
  });
  underWay = { request, controller, outline };
  return outline;
}

function withSwaps(planned, swaps) {
  const swapped = (one) => (one.id ? { ...one, id: swapped(one.id) } : (swaps[one] ?? one));
  return { ...planned, ids: planned.ids.map(swapped) };
}

/** Every section with its mazes pinned. `options` has each one's, as the forms give them. */
export async function pinnedSections(draft, book, options, signal, onChoosing) {
  const held = () => draft.sections.map((section, index) => stillPinned(section, book, options[index]));
  const known = held();
  if (known.every(Boolean)) return known;
  onChoosing();
  const asked = known.map((section, index) => section ?? options[index]);
  const { plan, choice_notes: notes } = await choose(orderOf(book, asked), draft.files);
  signal.throwIfAborted();
  draft.sections.forEach((section, index) => {
    const planned = withSwaps(plan.section[index], draft.swaps);
    if (!known[index]) pin(section, book, options[index], { planned, notes });
  });
  return held();
}

/** After the server has put other mazes in the place of some: two of its outlines. */
export function takeSwaps({ sections, swaps }, before, after) {
  sections.forEach((section, index) => (section.pins.planned = after.plan.section[index]));
  after.mazes.forEach(({ id }, place) => {
    const old = before.mazes[place].id;
    const first = Object.keys(swaps).find((chosen) => swaps[chosen] === old) ?? old;
    if (id !== old) swaps[first] = id;
  });
}
