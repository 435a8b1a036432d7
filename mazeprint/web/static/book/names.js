// A book's class: the list as it was read, with what the user changed in it.

import { postForJson } from "../common/api.js";
import { only, without } from "../common/form.js";
import { Refusal, explained, said } from "../common/messages.js";
import { newDraft, timestampOf } from "./draft.js";

const OWN_NAME = /\{(name|first)\}/;
export const NO_COLUMN = "0"; // all were clicked off, and another is yet to be clicked

/** A key for each child: the name, and a number that tells namesakes apart. */
export function keysOf(children) {
  const seen = new Map();
  return children.map(({ name }) => `${name} ${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}`);
}

/** Everyone, removed or not. Typed names join those of an opened plan, and a file replaces them. */
export function listed({ planNames, reading, values, added, edits, removed }) {
  const read = reading?.children ?? [];
  const isStill = ({ name }) => !values.list_file && !read.some((child) => child.name === name);
  const children = [...planNames.filter(isStill), ...read];
  return [...keysOf(children), ...added].map((key, place) => ({
    key,
    asRead: children[place],
    child: edited(children[place], edits[key]),
    isOut: removed.includes(key),
  }));
}

/** A preferred name outlasts a change to the rest of the name. */
function edited({ first, ...read } = { name: "" }, edit = {}) {
  const name = edit.name?.trim() || read.name;
  const keepsFirst = first && name.split(" ")[0] === read.name.split(" ")[0];
  return {
    ...read,
    ...("lesson" in edit && { lesson_file: undefined }),
    ...edit,
    name,
    ...(keepsFirst && { first }),
  };
}

const present = (draft) => listed(draft).filter(({ child, isOut }) => child.name && !isOut);

export function childrenOf(draft) {
  const children = present(draft).map(({ child }) => child);
  return children.length ? children : undefined;
}

/**
 * The owner of each packet of mazes: a child, or "" in a book that is not for a class.
 * A child who is renamed keeps their mazes, unless the name is in them.
 */
export function ownersOf(draft) {
  const texts = draft.sections.flatMap(({ shape_text, message, lesson }) => [shape_text, message, lesson]);
  const owners = present(draft).map(({ key, child, asRead }) => {
    const isInMaze = child.name !== asRead?.name && OWN_NAME.test([...texts, child.lesson]);
    return `${key} ${child.level ?? ""}${child.lesson ?? ""}${isInMaze ? child.name : ""}`;
  });
  return owners.length ? owners : [""];
}

/** The pasted list, or else its file's name and time, and its sheet. */
export const textOf = ({ values: { list = "", list_file, list_sheet }, files }) =>
  list_file
    ? [list_file, timestampOf(files, list_file)].map((line) => line + (list_sheet ?? "")).join("\n")
    : list;

function shareALine(one, other) {
  const lines = new Set(one.split("\n"));
  return other.split("\n").some((line) => line.trim() && lines.has(line));
}

/** The chosen columns and the children's groups outlast an edit of the list, but not another list. */
function followList(draft) {
  const text = textOf(draft);
  if (!text || text === draft.lastList.text) return;
  if (!shareALine(text, draft.lastList.text)) {
    draft.values.name_column = undefined;
    draft.edits = without(draft.edits, draft.lastList.keys);
  }
  draft.lastList = { text, keys: [] };
}

/** Choosing other columns renames the children, so what was done to them goes to their new keys. */
function followColumns(draft, keys) {
  const former = draft.lastList.keys;
  const renamed = (key) => (former.length === keys.length && keys[former.indexOf(key)]) || key;
  draft.removed = draft.removed.map(renamed);
  draft.edits = Object.fromEntries(Object.entries(draft.edits).map(([key, edit]) => [renamed(key), edit]));
  draft.lastList.keys = keys;
}

export const sourceOf = (draft) => JSON.stringify([textOf(draft), draft.values.name_column]);

/** Brings `draft.reading` up to date. Where the list is refused, it still has the columns. */
export async function readNames(draft, signal) {
  if (draft.values.list_file?.fault) throw new Refusal(draft.values.list_file.fault, "names");
  followList(draft);
  const [{ list, list_file, list_sheet: sheet, name_column, lang }, source] = [draft.values, sourceOf(draft)];
  if (!list && !list_file) return void (draft.reading = null);
  if (name_column === NO_COLUMN) throw new Refusal(said("names_headings_twice"), "name_column");
  if (source === draft.reading?.source && !draft.reading.isRefused) return;
  draft.reading = null;
  const fields = { names: draft.files[list_file] ?? list, sheet, name_column, lang };
  const { rows, name_columns: columns } = await postForJson("columns.json", fields, signal);
  signal.throwIfAborted();
  const reading = (draft.reading = { source, rows, columns, children: [], notes: [], isRefused: true });
  const { children, coded_notes: notes } = await postForJson("names.json", fields, signal);
  signal.throwIfAborted();
  reading.children = children.map(({ level, ...child }) => (level ? { ...child, level } : child));
  reading.notes = notes.map(explained).filter(Boolean);
  reading.isRefused = false;
  followColumns(draft, keysOf(children));
}

/** Removes every name from the draft, and so from the browser's storage. */
export function forgetNames(draft) {
  Object.assign(draft, only(newDraft(), ["planNames", "reading", "lastList", "added", "edits", "removed"]));
  for (const choice of draft.sections.flatMap(({ choices }) => choices))
    Object.assign(choice, { packets: { "": choice.packets[""] ?? [] }, notes: [] });
}
