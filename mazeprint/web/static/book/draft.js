// The book being edited, as plain data that the browser keeps.

import { without } from "../common/form.js";
import { menus, newSeed, themes, usualPaper } from "../common/offer.js";
import { language } from "../common/words.js";
import { kindOf } from "../controls/maze.js";

export const newSection = () => ({
  kind: "shape",
  count: menus.usual.count,
  each: 1,
  level: menus.usual.levels,
  choices: [], // of its mazes
});

export function newDraft() {
  return {
    format: 2, // a change to what is here needs a step in upgrade.js
    values: { paper: usualPaper(), trim: "8.5x11in", lang: language },
    sections: [newSection()],
    seed: newSeed(), // unless one is typed
    swaps: {}, // for the ID that was chosen, the one put in its place
    files: {}, // by the name that the book has for each
    fromTheme: null, // what an opened plan took from its theme
    planNames: [], // the children of an opened plan
    reading: null, // of the class list
    lastList: { text: "", keys: [] }, // the last that was not empty, and its children
    removed: [], // the keys of the children who were taken out
    isUnsaved: false, // it has changed since it was new, opened or saved
  };
}

/** The draft of a plan that was opened. Its sections are yet to be given their mazes. */
export function draftOf({ plan, mazes }, files) {
  const { section, names = [], format, from_theme, ...values } = plan;
  const theme = section.map(themeOf).find(Boolean);
  const sections = section.map((planned, index) => {
    const { ids, asked, ...own } = planned;
    const levels = mazes.filter((maze) => maze.section === index).map((maze) => maze.level);
    const level = String(asked.level ?? `${Math.min(...levels)}-${Math.max(...levels)}`);
    const count = names.length
      ? { each: ids.length / names.length, one_level: level.split("-")[0] }
      : { count: ids.length };
    const ownTheme = themeOf(planned) === theme ? undefined : themeOf(planned);
    return { ...newSection(), ...asked, ...own, ...count, level, theme: ownTheme, kind: kindOf(own) };
  });
  const blank = newDraft();
  const paper = values.binding === "kdp" ? { trim: values.paper, paper: blank.values.paper } : {};
  const all = { ...blank.values, lang: "en", ...values, ...paper, theme };
  return { ...blank, ...apartFromTheme(all, from_theme), sections, files, planNames: names };
}

/** A theme file, or a theme that is no longer offered, cannot give new mazes here. */
const themeOf = ({ asked }) => themes.find(({ name }) => name === asked.theme)?.name;

/** What a theme gives a book depends on how the book is printed. */
const themeInUse = ({ theme, binding, stock }) => JSON.stringify(theme ? [theme, binding, stock] : null);

/** The user's own values, and those that go when their theme does. */
export const apartFromTheme = (values, options = {}) => ({
  values: without(values, Object.keys(options)),
  fromTheme: { options, grounds: themeInUse(values) },
});

/** While these hold, they stand in for the theme, which may have changed since the plan was saved. */
export const fromTheme = ({ fromTheme: taken, values }) =>
  taken?.grounds === themeInUse(values) ? taken.options : undefined;
