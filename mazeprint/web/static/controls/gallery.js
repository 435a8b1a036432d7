// The themes' pictures: as the maze's shape, and as the icons at its ends.

import { button, fill, h, newId } from "../common/dom.js";
import { themes } from "../common/menus.js";
import { language, nameOf, say } from "../common/words.js";
import { PICTURES, chooser } from "./files.js";
import { text } from "./plain.js";
import { check, emoji, tile } from "./tiles.js";

/** Every entry that is a picture, with its theme. */
export const GALLERY = themes.flatMap((theme) =>
  theme.maze.filter((entry) => entry.shape_text).map((entry) => ({ ...entry, theme })),
);

export const inGallery = (picture) => GALLERY.filter((entry) => entry.shape_text === picture);

/** A control for picking a theme's picture. Its change also holds the theme's `entry`. */
export function gallery() {
  return ({ id, set, form }) => {
    const names = [...new Set(GALLERY.map(({ theme }) => theme.name))];
    const options = names.map((name) => new Option(nameOf("theme", name), name));
    const themeMenu = h("select", { ariaLabel: say("theme"), onchange: showTheme }, options);
    const pictures = h("div", { className: "gallery" });
    let shown;

    function showTheme() {
      const picture = (entry) => {
        const title = entry.theme.lang === language ? entry.title : entry.shape_text;
        return tile(
          id,
          entry.shape_text,
          () => set(entry.shape_text, { entry }),
          emoji(entry.shape_text),
          title,
        );
      };
      fill(pictures, GALLERY.filter(({ theme }) => theme.name === themeMenu.value).map(picture));
      check(pictures, form.values.shape_text);
    }

    function show(value) {
      const homes = inGallery(value).map(({ theme }) => theme.name);
      const isElsewhere = value !== shown && homes.length && !homes.includes(themeMenu.value);
      shown = value;
      if (isElsewhere) themeMenu.value = homes[0];
      if (isElsewhere || !pictures.firstChild) showTheme();
      check(pictures, value);
    }
    return { node: [themeMenu, pictures], show, isGroup: true };
  };
}

/** An emoji, typed or picked, or else a picture, which goes in the field `pictureName`. */
export function icon(pictureName) {
  return (field) => {
    const { node: input, show } = text()(field);
    const take = (changes) => field.set(changes.icon, { [pictureName]: changes.picture });
    const open = button(say("pick"), () => pickIcon(field.label, take), {
      ariaLabel: say("about", field.label, say("pick")),
    });
    return { node: h("div", { className: "joined" }, input, open), show };
  };
}

function pickIcon(title, take) {
  const pick = (changes) => {
    dialog.close();
    take(changes);
  };
  const seen = new Set([undefined]);
  const groups = themes.map((theme) => {
    const ends = theme.maze.flatMap((entry) => [entry.start_icon, entry.finish_icon]);
    const icons = ends.filter((one) => !seen.has(one) && seen.add(one));
    const buttons = icons.map((one) => button(emoji(one), () => pick({ icon: one }), { ariaLabel: one }));
    return (
      icons.length > 0 && [
        h("h3", {}, nameOf("theme", theme.name)),
        h("div", { className: "icons" }, buttons),
      ]
    );
  });
  const id = newId();
  const actions = [
    button(say("none"), () => pick({})),
    chooser(say("shape_file"), ([picture]) => pick({ picture }), { accept: PICTURES }),
    button(say("close"), () => dialog.close()),
  ];
  const head = [h("h2", { id }, title), h("div", { className: "actions" }, actions)];
  const dialog = h("dialog", { "aria-labelledby": id, onclose: () => dialog.remove() }, head, groups);
  document.body.append(dialog);
  dialog.showModal();
}
