// The book being edited, as plain data that the browser keeps.

import { menus, newSeed, themes, usualPaper } from "../common/offer.js";
import { language } from "../common/words.js";
import { kindOf } from "../controls/maze.js";

export const newSection = () => ({
  kind: "shape",
  count: menus.usual.count,
  each: 1,
  level: menus.usual.levels,
});

export function newDraft() {
  return {
    values: { paper: usualPaper(), trim: "8.5x11in", lang: language },
    sections: [newSection()],
    seed: newSeed(), // unless one is typed
    swaps: {}, // for the ID that was chosen, the one put in its place
    files: {}, // by the name that the book has for each
    reading: null, // of the class list
    isUnsaved: false, // it has changed since it was new, opened or saved
  };
}

/** A plan names no theme, but its mazes' pictures or titles show which one chose them. */
function themeOf(sections) {
  const looks = (maze) => [maze.shape_text, maze.start_icon, maze.finish_icon].join("") || maze.title;
  const dressed = sections.flatMap(({ ids }) => ids.map(looks)).filter(Boolean);
  const share = ({ maze }) => dressed.filter((pin) => maze.some((entry) => looks(entry) === pin)).length;
  const [likeliest] = [...themes].sort((one, other) => share(other) - share(one));
  return 2 * share(likeliest) > sections.flatMap(({ ids }) => ids).length ? likeliest.name : undefined;
}

/** The draft of a plan that was opened. Its sections are yet to be pinned. */
export function draftOf({ plan, mazes }, files) {
  const { section, names, format, ...values } = plan;
  const sections = section.map(({ ids, ...own }, index) => {
    const levels = mazes.filter((maze) => maze.section === index).map((maze) => maze.level);
    const level = [...new Set([Math.min(...levels), Math.max(...levels)])].join("-");
    const count = names
      ? { each: ids.length / names.length, one_level: Math.min(...levels) }
      : { count: ids.length };
    return { ...newSection(), ...own, ...count, level, kind: kindOf(own) };
  });
  const blank = newDraft();
  const paper = values.binding === "kdp" ? { trim: values.paper, paper: blank.values.paper } : {};
  const reading = names ? { source: null, children: names, notes: [], rows: [], columns: [] } : null;
  const theme = themeOf(section);
  const all = { ...blank.values, lang: "en", theme, ...values, ...paper };
  return { ...blank, values: all, sections, files, reading, themeOfPlan: theme };
}
