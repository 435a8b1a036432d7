// The three views, the choice between them, and the page's language.

import { bookView } from "./book/view.js";
import { h, hint } from "./common/dom.js";
import { menus } from "./common/offer.js";
import { forget, keep, kept, newTicket, ofTab } from "./common/store.js";
import { language, nameOfLanguage, say } from "./common/words.js";
import { keyView } from "./key/view.js";
import { sheetView } from "./sheet/view.js";

const VIEWS = { sheet: sheetView, book: bookView, key: keyView };
const FORMER_NAMES = { booklets: "book", keys: "key" }; // in links that people may have kept

const main = document.querySelector("main");
const links = Object.keys(VIEWS).map((name) => h("a", { href: `#${name}` }, say(`view.${name}`)));
const started = new Map(); // each view is made when it is first wanted

/** By view: what each had in hand when the page started again in another language. */
async function handedOn() {
  const ticket = ofTab.get("work");
  if (!ticket) return undefined;
  const work = await kept(ticket);
  ofTab.remove("work");
  forget(ticket);
  return work;
}

const inHand = await handedOn();

function wanted() {
  const name = FORMER_NAMES[location.hash.slice(1)] ?? location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? name : "sheet";
}

async function followAddress() {
  const name = wanted();
  if (!started.has(name)) {
    main.replaceChildren(hint(say("drawing"))); // a kept book can take a while to open
    started.set(name, VIEWS[name](inHand?.[name]));
  }
  const view = await started.get(name);
  if (name !== wanted()) return;
  for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${say(`view.${name}`)} · mazeprint`;
  if (!main.contains(view.node)) main.replaceChildren(view.node);
  view.open();
}

/** Every view is built from the words, so the page starts again. */
async function speak(other) {
  const [work, ticket] = [{ ...inHand }, `work ${newTicket()}`];
  for (const [name, view] of started) work[name] = await (await view).handOn(other);
  await keep(ticket, work);
  ofTab.set("work", ticket);
  await keep("language", other);
  location.reload();
}

const languages = h(
  "select",
  { ariaLabel: say("pageLanguage"), onchange: () => speak(languages.value) },
  menus.choices.lang.map((lang) => new Option(nameOfLanguage(lang), lang, false, lang === language)),
);
document.documentElement.lang = language;
document.querySelector("header").append(h("nav", {}, links), languages);
document.querySelector("footer").append(say("estimates"), " ", h("a", { href: "openapi.json" }, "API"));
if (inHand) languages.focus();
addEventListener("popstate", followAddress);
followAddress();
