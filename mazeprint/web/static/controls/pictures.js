// Heroes, goals and the things in a maze. Each is chosen from pictures, drawn as a scene draws them.

import { button, dialog, fill, h } from "../common/dom.js";
import { menus, themes } from "../common/menus.js";
import { said } from "../common/messages.js";
import { nameOf, say } from "../common/words.js";
import { PICTURES, chooser } from "./files.js";
import { drawing, emoji } from "./tiles.js";

const [FEWEST_PAIRS, MOST_PAIRS] = [2, 4];
const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u; // a flag and a key are too
const SPARE_PAIRS = [..."🐇🥕🐕🦴🐁🧀🐒🍌🐝🌻🐧🐟"];

const plain = (one) => one.replaceAll("\ufe0f", "");
const DRAWN = new Map(menus.emoji.map((one) => [plain(one), one]));
const eachIn = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

export function picture(one) {
  const drawn = DRAWN.get(plain(one));
  if (!drawn) return emoji(one);
  return h("img", { className: "picture", loading: "lazy", alt: "", src: `static/emoji/${drawn}.svg` });
}

/** Headings with their pictures. `role` names a scene's list of those that suit, which come first. */
function groupsFor(role, { kind, scene }) {
  const scenes = kind === "scene" && scene ? [scene] : [];
  if (!role.endsWith("_icon")) scenes.push(...Object.keys(menus.scenes));
  const endsOf = ({ maze }) => maze.flatMap((entry) => [entry.start_icon, entry.finish_icon]).filter(Boolean);
  const suiting = scenes.flatMap((name) => menus.scenes[name][role]);
  const groups = [
    [say("suggested"), suiting],
    ...themes.map((one) => [nameOf("theme", one.name), endsOf(one)]),
  ];
  const seen = new Set();
  const isNew = (one) => !seen.has(plain(one)) && seen.add(plain(one));
  return groups.map(([name, all]) => [name, all.filter(isNew)]).filter(([, some]) => some.length);
}

/** `take` is given an emoji, a file if that `mayBeFile`, or nothing if there is a word for `none`. */
function pick(title, groups, take, { none, mayBeFile } = {}) {
  const picked = (one) => {
    box.close();
    take(one);
  };
  const other = h("input", { ariaLabel: say("otherEmoji"), placeholder: say("otherEmoji"), required: true });
  other.oninput = () => {
    const value = other.value.trim();
    const isOne = eachIn(value).length === 1 && EMOJI.test(value);
    other.setCustomValidity(isOne ? "" : said("value_not_one_emoji", { value }));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    picked(other.value.trim());
  };
  const choice = (one) => button(picture(one), () => picked(one), { ariaLabel: one });
  // The pictures of a folded group are not fetched.
  const group = ([name, some], place) =>
    h(
      "details",
      { open: place < 2 },
      h("summary", {}, name),
      h("div", { className: "icons" }, some.map(choice)),
    );
  const box = dialog(
    title,
    [
      none && button(say(none), () => picked(undefined)),
      mayBeFile && chooser(say("shape_file"), ([file]) => picked(file), { accept: PICTURES }),
    ],
    h("form", { className: "joined", onsubmit }, other, h("button", {}, say("use"))),
    groups.map(group),
  );
}

/** A control for one picture, or for the word `none`. With a `fileOption`, it may be the user's own, which goes there. */
export function onePicture(role, none, fileOption) {
  return ({ id, label, set, form }) => {
    const take = (one) => {
      const isFile = typeof one === "object";
      set(isFile ? undefined : one, fileOption && { [fileOption]: isFile ? one : undefined });
    };
    const open = () => pick(label, groupsFor(role, form.values), take, { none, mayBeFile: fileOption });
    const node = button("", open, { id, className: "choice" });
    const show = (value = "") => {
      if (node.value === value && node.firstChild) return;
      node.value = value;
      fill(node, value ? [picture(value), say("change")] : [drawing(none), say(none)]);
    };
    return { node, show };
  };
}

/** Shows a list anew only when it changes, and then leaves the keyboard on its last button. */
function listControl(parts) {
  const node = h("div", { className: "pictures" });
  let shown;
  const show = (value) => {
    if (String(value) === shown) return;
    shown = String(value);
    const hadFocus = node.contains(document.activeElement);
    fill(node, parts(value));
    if (hadFocus) [...node.querySelectorAll("button")].at(-1).focus();
  };
  return { node, show, isGroup: true };
}

/** A control for heroes and their goals. With none, the maze brings its own. */
export function pairs({ set, form }) {
  return listControl((value = "") => {
    const all = eachIn(value.replace(/[,\s]/g, ""));
    const take = (some) =>
      set(some.map((one, place) => (place && place % 2 === 0 ? `,${one}` : one)).join("") || undefined);
    const one = (place) => {
      const [word, role] = place % 2 ? ["goal", "finish_icon"] : ["hero", "start_icon"];
      const name = `${say(word)} ${Math.floor(place / 2) + 1}`;
      const open = () =>
        pick(name, groupsFor(role, form.values), (other) => other && take(all.with(place, other)));
      return button(picture(all[place] ?? "?"), open, { ariaLabel: name });
    };
    const remove = (place) => take(all.length > 2 * FEWEST_PAIRS ? all.toSpliced(place, 2) : []);
    const pair = (place) => {
      const cross = button("×", () => remove(place), {
        ariaLabel: say("remove", all[place]),
        className: "cross",
      });
      return h("div", { className: "pair" }, one(place), "→", one(place + 1), cross);
    };
    const spare = SPARE_PAIRS.filter(
      (_, place) => !SPARE_PAIRS.slice(place & ~1, (place | 1) + 1).some((own) => all.includes(own)),
    );
    const add = () => take([...all, ...spare.slice(0, all.length ? 2 : 2 * FEWEST_PAIRS)]);
    const adder = all.length < 2 * MOST_PAIRS && button(say(all.length ? "addPair" : "choosePairs"), add);
    return [all.map((_, place) => place % 2 === 0 && pair(place)), adder];
  });
}

/** A control for what stands beside a scene's roads. An opened plan may name files among it. */
export function scenery({ label, set, form }) {
  return listControl((value = []) => {
    const runs = [value].flat().flatMap((run) => (Array.isArray(value) ? run : run.split(",")));
    const all = runs.flatMap((run) => (run.includes(".") ? run : eachIn(run)));
    const take = (some) => set(some.length ? some : undefined);
    const thing = (one, place) =>
      button([one.includes(".") ? one : picture(one), "×"], () => take(all.toSpliced(place, 1)), {
        ariaLabel: say("remove", one),
      });
    const open = () => pick(label, groupsFor("scenery", form.values), (one) => one && take([...all, one]));
    return [all.map(thing), button(say("add"), open, { ariaLabel: say("about", label, say("add")) })];
  });
}

/** The face of a scene's tile: its sky, its ground, a road, and its first hero. */
export function sceneFace(name) {
  const { colors, start_icon } = menus.scenes[name];
  const face = h("span", { className: "scene" }, drawing("road"), picture(start_icon[0]));
  ["sky", "ground", "road"].forEach((part, place) => face.style.setProperty(`--${part}`, colors[place]));
  return face;
}
