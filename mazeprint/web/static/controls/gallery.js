// The themes' pictures: to choose the maze's shape from.

import { fill, h } from "../common/dom.js";
import { themes } from "../common/menus.js";
import { language, nameOf, say } from "../common/words.js";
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
