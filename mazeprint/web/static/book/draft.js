// The book being edited, as plain data that the browser keeps, with the user's files.

import { keptField } from "../common/api.js";
import { without } from "../common/form.js";
import { menus, newSeed, usualPaper } from "../common/menus.js";
import { language } from "../common/words.js";
import { tabsFor } from "../controls/maze.js";
import { isTyped } from "../controls/questions.js";
import { themesIn } from "./themes.js";

export const newSection = () => ({
  kind: "shape",
  count: menus.usual.count,
  each: 1,
  level: menus.usual.levels,
  choices: [], // of its mazes
});

export function newDraft() {
  return {
    format: 3, // a change to what is here needs a step in `upgraded`, in storage.js
    values: { paper: usualPaper(), trim: "8.5x11in", lang: language },
    sections: [newSection()],
    seed: newSeed(), // unless one is typed
    swaps: {}, // for the ID that was chosen, the ID or the pin put in its place
    files: {}, // by the name that the book has for each
    fromTheme: null, // what an opened plan took from its theme
    planNames: [], // the children of an opened plan
    reading: null, // of the class list
    lastList: { text: "", keys: [] }, // the last that was not empty, and its children
    added: [], // a key for each child who is in no list
    edits: {}, // by a child's key: the name, level or lesson that was given here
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
    const tabs = tabsFor({ puzzle: asked.puzzle, ...own });
    return { ...newSection(), ...asked, ...own, ...count, level, theme: ownTheme, ...tabs };
  });
  const blank = newDraft();
  const paper = values.binding === "kdp" ? { trim: values.paper, paper: blank.values.paper } : {};
  const own = new Set(
    section.flatMap(({ asked }) => asked.theme?.split(",") ?? []).filter((name) => name in files),
  );
  const all = {
    ...blank.values,
    lang: "en",
    ...values,
    ...paper,
    theme,
    pictures: own.size ? [...own] : undefined,
  };
  return { ...blank, ...apartFromTheme(all, from_theme), sections, files, planNames: names };
}

/** A theme file, or a theme that is no longer offered, cannot give new mazes here. */
const themeOf = ({ asked }) => themesIn(asked.theme).join() || undefined;

/** What a theme gives a book depends on how the book is printed. */
const themeInUse = ({ theme, binding, stock }) => JSON.stringify(theme ? [theme, binding, stock] : null);

/** Splits a plan's values into the user's own and those that its theme gave. */
export const apartFromTheme = (values, options = {}) => ({
  values: without(values, Object.keys(options)),
  fromTheme: { options, grounds: themeInUse(values) },
});

/** The values that an opened plan took from its theme, unless the theme or binding has changed. */
export const fromTheme = ({ fromTheme: taken, values }) =>
  taken?.grounds === themeInUse(values) ? taken.options : undefined;

/** Moves each file that was just chosen to `draft.files`, and leaves its name as the value. */
export async function storeUploads(draft, signal) {
  for (const values of [draft.values, ...draft.sections]) {
    for (const [option, value] of Object.entries(values)) {
      for (const file of [value].flat().filter((item) => item instanceof File)) {
        const [name, held] = await placeFor(draft, file, option === "pictures");
        signal.throwIfAborted();
        draft.files[name] = held;
        const named = (item) => (item === file ? name : item);
        values[option] = Array.isArray(value) ? values[option].map(named) : name;
      }
    }
  }
  draft.files = Object.fromEntries(filesInUse(draft));
}

/** A file keeps its own name, unless the book still uses another of that name. A theme's has no comma. */
async function placeFor(draft, file, isInTheme) {
  const isCalled = (name) => (other) => other.toLowerCase() === name.toLowerCase();
  const taken = [...filesInUse(draft).map(([name]) => name), ...menus.choices.front];
  const plain = file.name
    .replace(/[\\/:"\0-\x1f]/g, "-")
    .replace(/,/g, isInTheme ? "-" : "$&")
    .normalize("NFC")
    .trim();
  for (let copy = 1; ; copy++) {
    const name = copy > 1 ? plain.replace(/(\.[^.]*)?$/, `-${copy}$1`) : plain;
    const held = Object.keys(draft.files).find(isCalled(name));
    if (held && (await areAlike(file, draft.files[held]))) return [held, draft.files[held]];
    if (!taken.some(isCalled(name))) return [name, file];
  }
}

async function areAlike(...files) {
  if (files[0].size !== files[1].size) return false;
  const [one, other] = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  return one.every((byte, place) => byte === other[place]);
}

function filesNamedIn(files, data) {
  const text = JSON.stringify(data);
  const listed = new Set(text.split(/[",]/)); // as a theme's pictures are
  return Object.entries(files).filter(([name]) => listed.has(name) || text.includes(JSON.stringify(name)));
}

const filesInUse = ({ files, values, sections }) => filesNamedIn(files, [values, sections]);

/** The time of the file that a value names, which tells it from a later one of that name. */
export const timestampOf = (files, value) => files[value]?.lastModified;

/** The files of a plan that are not on the user's disk under the name that it has for them. */
export const notOnDisk = (plan, files) =>
  filesNamedIn(files, plan).filter(([name, file]) => isTyped(file) || name !== file.name.normalize("NFC"));

/** Files as a form's fields. The server finds each by its file name, not its field. */
export const uploadsOf = (files) => Object.fromEntries(files.map((file, place) => [`upload${place}`, file]));

/** The form that the book routes take. The server does not keep a plan, which may list children. */
export function sent(book, files) {
  const upload = ([name, file], place) => [
    book.exclude?.includes(name) ? `plan${place}` : keptField(file),
    new File([file], name),
  ];
  return {
    book: new Blob([JSON.stringify(book)]),
    ...Object.fromEntries(filesNamedIn(files, book).map(upload)),
  };
}
