// The controls of a class list.

import { button, fill, h, hint } from "../common/dom.js";
import { say } from "../common/words.js";
import { file, sheetMenu } from "../controls/files.js";
import { paragraphs } from "../controls/plain.js";
import { children } from "./children.js";
import { NO_COLUMN, forgetNames, listed } from "./names.js";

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

export function nameFields(form, draftNow) {
  const ofDraft = (control) => (field) => control(field, draftNow);
  const hasColumns = () => draftNow().reading?.rows.some((cells) => cells.length > 1);
  const forget = () => {
    forgetNames(draftNow());
    form.change({ list: undefined, list_file: undefined, list_sheet: undefined });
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
    form.field("list_file", file({ label: say("uploadList"), clears: ["list_sheet"] }), {
      ...names,
      isQuiet: true,
    }),
    form.field("list_sheet", sheetMenu("list_file"), { option: "sheet", label: say("sheet") }),
    form.when(hasColumns, form.field("name_column", ofDraft(columns))),
    form.field("asRead", ofDraft(children), { isQuiet: true }),
    form.when(() => listed(draftNow()).length, button(say("removeNames"), forget, { className: "link" })),
    hint(say("namesPrivacy")),
  ];
}
