// A class list: pasted or uploaded, and shown as it was read.

import { postForJson } from "../common/api.js";
import { button, fill, h, hint } from "../common/dom.js";
import { Refusal, explained } from "../common/messages.js";
import { say } from "../common/words.js";
import { chip, file } from "../controls/files.js";
import { paragraphs } from "../controls/plain.js";

const NO_COLUMN = "0"; // all were clicked off, and another is yet to be clicked

export const childrenOf = ({ reading }) => (reading?.children.length ? reading.children : undefined);

/** Brings `draft.reading` up to date. Where the list is refused, it still has the columns. */
export async function readNames(draft, signal) {
  const { list, list_file, name_column, lang } = draft.values;
  if (list_file?.fault) throw new Refusal(list_file.fault, "names");
  if (name_column === NO_COLUMN) throw new Refusal(say("said.whichColumn"), "name_column");
  const source = list || list_file ? JSON.stringify([list_file ?? list, name_column]) : null;
  if (source === (draft.reading?.source ?? null) && !draft.reading?.isRefused) return;
  draft.reading = null;
  if (!source) return;
  const fields = { names: draft.files[list_file] ?? list, name_column, lang };
  const { rows, name_columns: columns } = await postForJson("columns.json", fields, signal);
  signal.throwIfAborted();
  const reading = (draft.reading = { source, rows, columns, children: [], notes: [], isRefused: true });
  const { children, notes } = await postForJson("names.json", fields, signal);
  signal.throwIfAborted();
  reading.children = children.map(({ name, level }) => (level ? { name, level } : { name }));
  reading.notes = notes.map(explained).filter(Boolean);
  reading.isRefused = false;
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

/** The names as they will be printed. Any can be taken out. */
function children({ set }, draftNow) {
  const list = h("ol", { className: "chips children", tabIndex: -1 });
  const [count, notes] = [h("p", { className: "count" }), h("div")];
  let shown;

  function remove(child) {
    draftNow().reading.children = shown.filter((other) => other !== child);
    set(undefined);
    list.focus();
  }

  function show() {
    const { reading } = draftNow();
    if (!reading || reading.children === shown) return;
    shown = reading.children;
    const named = (child) =>
      chip(child.name, () => remove(child), child.level && say("levelNumber", child.level));
    count.textContent = `${say("children", shown.length)} · ${say("perChild")}`;
    fill(list, shown.map(named));
    fill(notes, reading.notes.map(hint));
  }
  return { node: [count, list, notes], show, isGroup: true };
}

export function nameFields(form, draftNow) {
  const ofDraft = (control) => (field) => control(field, draftNow);
  const hasColumns = () => draftNow().reading?.rows.some((cells) => cells.length > 1);
  const forget = () => {
    draftNow().reading = null;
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
    form.when(({ list_file }) => !list_file, form.field("list", pasted, names)),
    form.field("list_file", file({ label: say("uploadList") }), { ...names, isQuiet: true }),
    form.when(hasColumns, form.field("name_column", ofDraft(columns))),
    form.when(
      () => childrenOf(draftNow()),
      form.field("asRead", ofDraft(children), { isQuiet: true }),
      button(say("removeNames"), forget, { className: "link" }),
    ),
    hint(say("namesPrivacy")),
  ];
}
