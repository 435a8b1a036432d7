// The books that this browser keeps. A tab changes only a book that it holds, and no two hold the same.
// A second tab shows the first one's book, and makes a copy of its own at the first edit.

import { postForJson } from "../common/api.js";
import { button, fill, h, hint } from "../common/dom.js";
import { only } from "../common/form.js";
import { optionsOf } from "../common/menus.js";
import { forget, keep, kept, keptNames, newTicket, ofBrowser, ofTab } from "../common/store.js";
import { language, nameOf, say } from "../common/words.js";
import { chip } from "../controls/files.js";
import { apartFromTheme, newDraft, sent } from "./draft.js";
import { mazesOf, newChoice, settingsKey, takeMazes } from "./mazes.js";
import { keysOf, ownersOf, readNames, sourceOf, textOf } from "./names.js";
import { themesIn } from "./themes.js";

let current = null; // the name of this tab's book
let isHeld = false;

function release() {
  if (isHeld) ofBrowser.remove(current);
  isHeld = false;
}

function turnTo(name) {
  release();
  current = name;
  ofTab.set("book", name);
  isHeld = !ofBrowser.get(name);
  if (isHeld) ofBrowser.set(name, "held");
}

// After a reload the tab holds its book again, whichever view it shows.
if (ofTab.get("book")) turnTo(ofTab.get("book"));
addEventListener("pagehide", release);

/** Leaves this tab's book as it is stored, and starts another. */
export const turnToNewBook = () => turnTo(`book ${newTicket()}`);

export function claimBook() {
  if (!isHeld) turnToNewBook();
}

/** Stores the draft if this tab holds it. Returns false if the browser would not store it. */
export const keepBook = async (draft) => !isHeld || keep(current, { ...draft, keptAt: Date.now() });

/** The stored books as [name, draft], the latest first. */
async function keptBooks() {
  const books = await Promise.all((await keptNames("book")).map(async (name) => [name, await kept(name)]));
  return books
    .filter(([, draft]) => draft)
    .sort(([, one], [, other]) => (other.keptAt ?? 0) - (one.keptAt ?? 0));
}

/** This tab's own draft, or else the latest, if there is any. */
export async function lastBook() {
  const books = await keptBooks();
  const [name, draft] = books.find(([other]) => other === current) ?? books[0] ?? [`book ${newTicket()}`];
  turnTo(name);
  return draft && upgraded(draft);
}

/** A list of the books of other tabs, open or closed. `take` gets the draft that is clicked. */
export function otherBooks(take) {
  const list = h("ul", { className: "chips" });
  const node = h("div", { hidden: true }, hint(say("otherBooks")), list);

  async function open(name) {
    const stored = await kept(name);
    if (!stored) return show();
    const draft = await upgraded(stored);
    turnTo(name);
    take(draft);
  }

  async function remove(name) {
    if (!confirm(say("removeBookSure"))) return;
    await forget(name);
    show();
  }

  function named([name, { values, keptAt }]) {
    const ofThemes = themesIn(values.theme)
      .map((theme) => nameOf("theme", theme))
      .join(" + ");
    const title = [values.title || ofThemes || say("view.book"), values.exclude && values.subtitle]
      .filter(Boolean)
      .join(" · ");
    const time =
      keptAt && new Date(keptAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const item = chip(title, () => remove(name), time);
    item.firstChild.replaceWith(button(title, () => open(name), { className: "link" }));
    return item;
  }

  async function show() {
    const books = (await keptBooks()).filter(([name]) => name !== current);
    fill(list, books.map(named));
    node.hidden = !books.length;
  }
  return { node, show };
}

const FROM_A_THEME = ["title", "subtitle", "blurb", "color", "cover_color"];

/** A draft that any release kept, in today's format and with the same mazes. */
async function upgraded(stored) {
  const draft = { ...newDraft(), ...(stored.format ? stored : await fromFormat1(stored)), format: 3 };
  return stored.format === 3 ? draft : { ...draft, sections: draft.sections.map(withPuzzle).map(withItsTab) };
}

/** Until format 3, a section whose word or picture had been removed had plain mazes. */
function withItsTab(section) {
  return section.shape_text || section.shape_file ? section : { ...section, kind: "shape" };
}

/** Until format 3, a lesson was a `kind`, whose options were put aside like those of the others. */
function withPuzzle(section) {
  if (section.kind === "lesson") return { ...section, puzzle: "lesson", kind: "shape" };
  return { ...section, ...only(section.aside?.lesson ?? section, optionsOf("lesson")) };
}

async function fromFormat1({ themeOfPlan, ...stored }) {
  const draft = { ...newDraft(), ...stored, sections: [] };
  await upgradeNames(draft);
  let fromTheme;
  for (const { pins, opened, ...section } of stored.sections) {
    const choices = [];
    for (const one of new Set([pins, opened].filter(Boolean))) {
      const outline = await outlineOf(one, draft);
      const { level, size, theme, ...asked } = (one.isOpened && outline?.plan.section[0].asked) || {};
      if (one === pins) Object.assign(section, { ...asked, ...section });
      choices.push(choiceOf(one, asked, outline?.mazes ?? [], draft));
      fromTheme ??= outline?.plan.from_theme;
    }
    draft.sections.push({ ...section, choices });
  }
  const hasPlansTheme = themeOfPlan && themeOfPlan === draft.values.theme;
  return hasPlansTheme ? { ...draft, ...apartFromTheme(draft.values, fromTheme) } : draft;
}

/** In format 1, `reading` held a plan's children, or else those who had not been removed. */
async function upgradeNames(draft) {
  const { reading, values } = draft;
  draft.lastList.text = textOf(draft);
  draft.reading = null;
  if (reading?.source === null) draft.planNames = reading.children;
  const isCurrent = reading?.source === JSON.stringify([values.list_file ?? values.list, values.name_column]);
  if (!isCurrent || reading.isRefused) return;
  await readNames(draft, new AbortController().signal).catch(() => {});
  const [all, left] = [draft.reading?.children ?? [], reading.children];
  const [everyone, staying] = [keysOf(all), keysOf(left)];
  draft.removed = everyone.filter((key) => !staying.includes(key));
  // If the list is read otherwise today, the children are still those that the user saw.
  if (JSON.stringify(all.filter((_, place) => staying.includes(everyone[place]))) !== JSON.stringify(left))
    draft.reading = { ...reading, source: sourceOf(draft) };
}

/** Asks the server for the mazes' levels, and the options that their IDs imply. */
function outlineOf({ planned, grounds }, { values, files }) {
  const [, , names] = JSON.parse(grounds);
  const book = {
    ...only(values, [...FROM_A_THEME, "lang", "large_print", "encoding"]),
    names,
    section: [planned],
  };
  return postForJson("plan.json", sent(book, files)).catch(() => null);
}

function choiceOf({ planned, notes, isOpened, grounds }, asked, mazes, draft) {
  const [options, theme, names, seed, page] = JSON.parse(grounds);
  const [lang, landscape, large_print, isFolded, per_page] = isOpened ? [] : page;
  const book = { theme, seed, lang, landscape, large_print, binding: isFolded && "fold" };
  const choice = newChoice(settingsKey(book, { ...asked, ...options, per_page }, draft.files), isOpened);
  const owners = ownersOf({ ...newDraft(), planNames: names ?? [] });
  const levels = mazes.map(({ level }) => level);
  takeMazes(choice, owners, planned.ids, levels, isOpened);
  for (const maze of mazesOf(choice)) maze.isSwapped = Object.values(draft.swaps).includes(maze.pin.id);
  return { ...choice, notes, titleOfPlan: draft.values.title ?? planned.title };
}
