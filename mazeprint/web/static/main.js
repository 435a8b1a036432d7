// The three views, the choice between them, and the page's language.

import { bookView } from "./book/view.js";
import { h } from "./common/dom.js";
import { menus } from "./common/offer.js";
import { keep } from "./common/store.js";
import { language, nameOfLanguage, say } from "./common/words.js";
import { keyView } from "./key/view.js";
import { sheetView } from "./sheet/view.js";

const VIEWS = { sheet: sheetView, book: bookView, key: keyView };
const FORMER_NAMES = { booklets: "book", keys: "key" }; // in links that people may have kept

const main = document.querySelector("main");
const links = Object.keys(VIEWS).map((name) => h("a", { href: `#${name}` }, say(`view.${name}`)));
const started = new Map(); // each view is made when it is first wanted

function wanted() {
  const name = FORMER_NAMES[location.hash.slice(1)] ?? location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? name : "sheet";
}

async function followAddress() {
  const name = wanted();
  if (!started.has(name)) started.set(name, VIEWS[name]());
  const view = await started.get(name);
  if (name !== wanted()) return;
  for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${say(`view.${name}`)} · mazeprint`;
  if (!main.contains(view.node)) main.replaceChildren(view.node);
  view.open();
}

/** Every view is built from the words, so the page starts again. */
async function speak(other) {
  for (const view of started.values()) await (await view).speak?.(other);
  await keep("language", other);
  history.replaceState({ isChoosingLanguage: true }, "");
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
if (history.state?.isChoosingLanguage) languages.focus();
addEventListener("popstate", followAddress);
followAddress();
