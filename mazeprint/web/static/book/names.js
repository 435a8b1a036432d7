// A class list: pasted or uploaded, and shown as it was read.

import { postForJson } from "../common/api.js";
import { button, fill, h, hint } from "../common/dom.js";
import { only } from "../common/form.js";
import { Refusal, explained, said } from "../common/messages.js";
import { say } from "../common/words.js";
import { chip, file } from "../controls/files.js";
import { paragraphs } from "../controls/plain.js";
import { newDraft, timestampOf } from "./draft.js";

const NO_COLUMN = "0"; // all were clicked off, and another is yet to be clicked

/** A key for each child: the name, and a number that tells namesakes apart. */
export function keysOf(children) {
  const seen = new Map();
  return children.map(({ name }) => `${name} ${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}`);
}

/** Everyone, removed or not. Typed names join those of an opened plan, and a file replaces them. */
function listed({ planNames, reading, values, removed }) {
  const read = reading?.children ?? [];
  const isStill = ({ name }) => !values.list_file && !read.some((child) => child.name === name);
  const children = [...planNames.filter(isStill), ...read];
  return keysOf(children).map((key, place) => ({
    key,
    child: children[place],
    isOut: removed.includes(key),
  }));
}

const present = (draft) => listed(draft).filter(({ isOut }) => !isOut);

export function childrenOf(draft) {
  const children = present(draft).map(({ child }) => child);
  return children.length ? children : undefined;
}

/** The owner of each packet of mazes: a child, or "" in a book that is not for a class. */
export function ownersOf(draft) {
  const owners = present(draft).map(({ key, child }) => `${key} ${child.level ?? ""}${child.lesson ?? ""}`);
  return owners.length ? owners : [""];
}

/** The pasted list, or else its file's name and time. */
export const textOf = ({ values: { list = "", list_file }, files }) =>
  list_file ? `${list_file}\n${timestampOf(files, list_file)}` : list;

function shareALine(one, other) {
  const lines = new Set(one.split("\n"));
  return other.split("\n").some((line) => line.trim() && lines.has(line));
}

/** The chosen columns outlast an edit of the list, but not another list. */
function followList(draft) {
  const text = textOf(draft);
  if (!text || text === draft.lastList.text) return;
  if (!shareALine(text, draft.lastList.text)) draft.values.name_column = undefined;
  draft.lastList = { text, keys: [] };
}

/** Choosing other columns renames the children, so those who were removed get their new keys. */
function followColumns(draft, keys) {
  const former = draft.lastList.keys;
  if (former.length === keys.length)
    draft.removed = draft.removed.map((key) => keys[former.indexOf(key)] ?? key);
  draft.lastList.keys = keys;
}

export const sourceOf = (draft) => JSON.stringify([textOf(draft), draft.values.name_column]);

/** Brings `draft.reading` up to date. Where the list is refused, it still has the columns. */
export async function readNames(draft, signal) {
  if (draft.values.list_file?.fault) throw new Refusal(draft.values.list_file.fault, "names");
  followList(draft);
  const [{ list, list_file, name_column, lang }, source] = [draft.values, sourceOf(draft)];
  if (!list && !list_file) return void (draft.reading = null);
  if (name_column === NO_COLUMN) throw new Refusal(said("names_headings_twice"), "name_column");
  if (source === draft.reading?.source && !draft.reading.isRefused) return;
  draft.reading = null;
  const fields = { names: draft.files[list_file] ?? list, name_column, lang };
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

/** The top of the list, with a button over each column. Two are joined in the order of the clicks. */
function columns({ set }, draftNow) {
  const table = h("table");
  let shownRows, chosen;

  function toggle(column) {
    const toggled = chosen.includes(column)
      ? chosen.filter((other) => other !== column)
      : [...chosen, column];
    set(toggled.join("+") || NO_COLUMN);
  }

  function build(rows) {
    const width = Math.max(...rows.map((cells) => cells.length));
    const numbers = Array.from({ length: width }, (_, index) => index + 1);
    const line = (cell) => h("tr", {}, numbers.map(cell));
    const toggler = (column) => button("", () => toggle(column), { ariaLabel: say("column", column) });
    const cellOf = (cells) => (column) => h("td", { onclick: () => toggle(column) }, cells[column - 1]);
    const heads = line((column) => h("th", {}, toggler(column)));
    fill(table, heads, rows.map(cellOf).map(line));
  }

  function show(value) {
    const { reading } = draftNow();
    if (!reading) return;
    const rows = JSON.stringify(reading.rows);
    if (rows !== shownRows) build(reading.rows); // else the keyboard keeps its place
    shownRows = rows;
    chosen = value?.split("+").map(Number).filter(Boolean) ?? reading.columns;
    for (const cell of table.querySelectorAll("th, td")) {
      const turn = chosen.indexOf(cell.cellIndex + 1) + 1;
      const sign = chosen.length > 1 ? `✓ ${turn}` : "✓";
      cell.classList.toggle("chosen", turn > 0);
      if (cell.matches("th"))
        Object.assign(cell.firstChild, { ariaPressed: turn > 0, textContent: turn ? sign : "+" });
    }
  }
  return { node: [hint(say("columnsHint")), h("div", { className: "columns" }, table)], show, isGroup: true };
}

/** The names as they will be printed. Any can be taken out, and put back. */
function children({ set }, draftNow) {
  const list = h("ol", { className: "chips children" });
  const [count, notes] = [h("p", { className: "count" }), h("div")];
  let shown;

  function named({ key, child, isOut }, place) {
    const toggle = () => {
      const { removed } = draftNow();
      draftNow().removed = isOut ? removed.filter((other) => other !== key) : [...removed, key];
      set(undefined);
      list.children[place].querySelector("button").focus();
    };
    if (!isOut) return chip(child.name, toggle, child.level && say("levelNumber", child.level));
    const back = button("+", toggle, { ariaLabel: say("putBack", child.name) });
    return h("li", { className: "chip removed" }, h("s", {}, child.name), back);
  }

  function show() {
    const draft = draftNow();
    const [all, remarks] = [listed(draft), draft.reading?.notes ?? []];
    if (JSON.stringify([all, remarks]) === shown) return;
    shown = JSON.stringify([all, remarks]);
    count.textContent = `${say("children", present(draft).length)} · ${say("perChild")}`;
    fill(list, all.map(named));
    fill(notes, remarks.map(hint));
  }
  return { node: [count, list, notes], show, isGroup: true };
}

/** Removes every name from the draft, and so from the browser's storage. */
function forgetNames(draft) {
  Object.assign(draft, only(newDraft(), ["planNames", "reading", "lastList", "removed"]));
  for (const choice of draft.sections.flatMap(({ choices }) => choices))
    Object.assign(choice, { packets: { "": choice.packets[""] ?? [] }, notes: [] });
}

export function nameFields(form, draftNow) {
  const ofDraft = (control) => (field) => control(field, draftNow);
  const hasColumns = () => draftNow().reading?.rows.some((cells) => cells.length > 1);
  const forget = () => {
    forgetNames(draftNow());
    form.change({ list: undefined, list_file: undefined });
    form.fieldFor("names").focus();
  };
  const pasted = paragraphs({
    rows: 4,
    placeholder: say("namesHint"),
    spellcheck: false,
    tidy: (typed) => (typed.trim() ? typed : ""),
  });
  const names = { option: "names", label: say("names") };
  return [
    form.when(
      ({ list_file }) => !list_file,
      form.field("list", pasted, names),
      form.when(() => draftNow().planNames.length, hint(say("planNames"))),
    ),
    form.field("list_file", file({ label: say("uploadList") }), { ...names, isQuiet: true }),
    form.when(hasColumns, form.field("name_column", ofDraft(columns))),
    form.when(
      () => listed(draftNow()).length,
      form.field("asRead", ofDraft(children), { isQuiet: true }),
      button(say("removeNames"), forget, { className: "link" }),
    ),
    hint(say("namesPrivacy")),
  ];
}
