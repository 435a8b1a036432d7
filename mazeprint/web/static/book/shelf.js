// The books that this browser keeps. A tab changes only a book that it holds, and no two hold the same.
// A second tab shows the first one's book, and makes a copy of its own at the first edit.

import { button, fill, h, hint } from "../common/dom.js";
import { forget, keep, kept, keptNames, newTicket, ofBrowser, ofTab } from "../common/store.js";
import { language, nameOf, say } from "../common/words.js";
import { chip } from "../controls/files.js";
import { upgraded } from "./upgrade.js";

let current = null; // the name of this tab's book
let isHeld = false;

function letGo() {
  if (isHeld) ofBrowser.remove(current);
  isHeld = false;
}

function turnTo(name) {
  letGo();
  current = name;
  ofTab.set("book", name);
  isHeld = !ofBrowser.get(name);
  if (isHeld) ofBrowser.set(name, "held");
}

// After a reload the tab holds its book again, whichever view it shows.
if (ofTab.get("book")) turnTo(ofTab.get("book"));
addEventListener("pagehide", letGo);

export function ownTheBook() {
  if (!isHeld) turnTo(`book ${newTicket()}`);
}

/** Whether it is kept, by this tab or by the one that holds it. */
export const keepBook = async (draft) => !isHeld || keep(current, { ...draft, keptAt: Date.now() });

/** The latest first. */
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

/** Those of other tabs, open or closed. `take` is given the draft of the one that is clicked. */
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
    const title = values.title || (values.theme ? nameOf("theme", values.theme) : say("view.book"));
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
