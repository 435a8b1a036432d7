// The three views, the choice between them, and the page's language.

import { bookView } from "./book/view.js";
import { h, hint } from "./common/dom.js";
import { menus } from "./common/menus.js";
import { forget, keep, kept, newTicket, ofTab } from "./common/store.js";
import { language, nameOfLanguage, say } from "./common/words.js";
import { keyView } from "./key/view.js";
import { sheetView } from "./sheet/view.js";

const VIEWS = { sheet: sheetView, book: bookView, key: keyView };
const FORMER_NAMES = { booklets: "book", keys: "key" }; // in links that people may have kept

const main = document.querySelector("main");
const links = Object.keys(VIEWS).map((name) => h("a", { href: `#${name}` }, say(`view.${name}`)));
const started = new Map(); // each view is made when it is first wanted

/** Each view's state, if the page has just reloaded in another language. */
async function savedState() {
  const ticket = ofTab.get("work");
  if (!ticket) return undefined;
  const work = await kept(ticket);
  ofTab.remove("work");
  forget(ticket);
  return work;
}

const saved = await savedState();

function wanted() {
  const name = FORMER_NAMES[location.hash.slice(1)] ?? location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? name : "sheet";
}

async function followAddress() {
  const name = wanted();
  if (!started.has(name)) {
    main.replaceChildren(hint(say("drawing"))); // a kept book can take a while to open
    started.set(name, VIEWS[name](saved?.[name]));
  }
  const view = await started.get(name);
  if (name !== wanted()) return;
  for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${say(`view.${name}`)} · mazeprint`;
  if (!main.contains(view.node)) main.replaceChildren(view.node);
  view.open();
}

/** Saves each view's state and reloads, since every view is built from the words. */
async function switchLanguage(other) {
  const [work, ticket] = [{ ...saved }, `work ${newTicket()}`];
  for (const [name, view] of started) work[name] = await (await view).saveState(other);
  await keep(ticket, work);
  ofTab.set("work", ticket);
  await keep("language", other);
  dispatchEvent(new Event("reloading"));
  location.reload();
}

const languages = h(
  "select",
  { ariaLabel: say("pageLanguage"), onchange: () => switchLanguage(languages.value) },
  menus.choices.lang.map((lang) => new Option(nameOfLanguage(lang), lang, false, lang === language)),
);
document.documentElement.lang = language;
document.querySelector("header").append(h("nav", {}, links), languages);
document.querySelector("footer").append(say("estimates"), " ", h("a", { href: "openapi.json" }, "API"));
if (saved) languages.focus();
addEventListener("popstate", followAddress);
followAddress();
