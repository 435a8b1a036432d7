// A book's theme: one of ours, any that are mixed into it, and the user's own pictures.

import { fill, folded, h } from "../common/dom.js";
import { themes } from "../common/menus.js";
import { language, nameOf, say } from "../common/words.js";
import { PICTURES, chooser, chips, copyOf } from "../controls/files.js";
import { drawing, emblemOf, emoji, tiles } from "../controls/tiles.js";

const BITMAP = /^[^.].*\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf])$/i;
export const MOST_PICTURES = 150; // of the 200 files that a request may have

export const themeNamed = (name) => themes.find((theme) => theme.name === name);

/** The built-in themes in a text such as "animals,ocean". */
export const themesIn = (text) => (text ?? "").split(",").filter(themeNamed);

export function themeTiles(field) {
  const now = () => themesIn(field.form.values.theme);
  const take = (names) => field.set([...new Set(names)].join() || undefined);
  const face = (name) => (name ? emoji(emblemOf(themeNamed(name))) : drawing("style.walls"));
  const setFirst = (name) => take(name ? [name, ...now().slice(1)] : []);
  const first = tiles({ blank: say("none"), face, look: "themes" })({ ...field, set: setFirst });
  const boxes = themes.map(({ name }) => {
    const onchange = () => take(box.checked ? [...now(), name] : now().filter((other) => other !== name));
    const box = h("input", { type: "checkbox", value: name, onchange });
    return box;
  });
  const ticks = boxes.map((box) => h("label", { className: "tick" }, box, nameOf("theme", box.value)));
  const others = folded(say("mixThemes"), h("div", { className: "ticks" }, ticks));
  others.className = "mix";

  function show(_, values) {
    const [main, ...mixed] = now();
    first.show(main, values);
    others.hidden = !main;
    others.open ||= mixed.length > 0;
    for (const box of boxes)
      [box.checked, box.parentNode.hidden] = [mixed.includes(box.value), box.value === main];
  }
  return { node: [first.node, others], show, isGroup: true };
}

/** The files in what was dropped, and in its folders. */
async function droppedFiles(entries) {
  const filesOf = async (entry) => {
    if (entry.isFile) return new Promise((resolve) => entry.file(resolve, () => resolve([])));
    const [reader, all] = [entry.createReader(), []];
    const next = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    for (let some; (some = await next()).length;) all.push(...some); // a browser gives 100 at a time
    return droppedFiles(all.filter(({ isFile }) => isFile));
  };
  return (await Promise.all(entries.map(filesOf))).flat();
}

/** A control for many pictures, each of which is the shape of a maze. */
export function ownPictures({ set, form }) {
  const now = () => form.values.pictures ?? [];
  const unused = h("p", { className: "hint", role: "status" });
  const inOrder = (one, other) => one.name.localeCompare(other.name, language, { numeric: true });

  async function take(files) {
    const pictures = files.filter(({ name }) => BITMAP.test(name)).sort(inOrder);
    const others = files.filter(({ name }) => !BITMAP.test(name) && !name.startsWith("."));
    fill(
      unused,
      others.length > 0 &&
        say(
          "notPictures",
          others
            .slice(0, 5)
            .map(({ name }) => name)
            .join(", "),
        ),
    );
    const isTooMany = now().length + pictures.length > MOST_PICTURES;
    if (isTooMany) fill(unused, say("tooManyPictures", MOST_PICTURES));
    else if (pictures.length) set([...now(), ...(await Promise.all(pictures.map(copyOf)))]);
  }

  async function ondrop(event) {
    event.preventDefault();
    const entries = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry()).filter(Boolean);
    take(entries.length ? await droppedFiles(entries) : [...event.dataTransfer.files]);
  }

  const buttons = [
    chooser(say("choosePictures"), take, { accept: PICTURES, multiple: true }, false),
    chooser(say("chooseFolder"), take, { webkitdirectory: true }, false),
  ];
  const list = chips(set, () => buttons[0].control.focus());
  const zone = { className: "drop", ondrop, ondragover: (event) => event.preventDefault() };
  const parts = [
    h("p", { className: "hint" }, say("picturesHint")),
    h("div", { className: "upload" }, buttons),
  ];
  return { node: h("div", zone, parts, list.node, unused), show: list.show, isGroup: true };
}
