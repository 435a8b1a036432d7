// A table into which questions are typed or pasted. The server gets it as a CSV file.

import { save } from "../common/api.js";
import { button, h, hint } from "../common/dom.js";
import { say } from "../common/words.js";
import { showText } from "./plain.js";

const HEADINGS = ["question", "answer", "wrong"]; // as the server reads them in any language
const FEWEST_ROWS = 6;
const MOST_ROWS = 2000;
const TYPED = "text/csv;charset=utf-8"; // a file from the disk has no charset
const SEPARATORS = ["\t", " = ", " - ", " – ", ";", ","];

export const isTyped = (file) => file?.type === TYPED;

/** The change that puts these rows in a form. Empty ones stay, so that an error names the right line. */
export function withQuestions(questions) {
  const isUsed = (column) => questions.some((cells) => cells[column]?.trim());
  const columns = isUsed(2) ? [0, 1, 2] : [0, 1];
  const line = (cells) => columns.map((column) => `"${(cells[column] ?? "").replaceAll('"', '""')}"`).join();
  const text = `\ufeff${[HEADINGS, ...questions].map(line).join("\r\n")}\r\n`;
  const file = new File([text], "questions.csv", { type: TYPED });
  const lesson_file = columns.some(isUsed) ? file : { fault: say("wanted.questions") };
  return { lesson_file, questions, sheet: undefined };
}

/** What a spreadsheet copies, or lines such as "perro - dog", without any row of headings. */
function cellsIn(text) {
  // A spreadsheet puts a cell in quotation marks if it has a line break.
  const unquoted = (_, cell) => cell.replace(/\s+/g, " ").replaceAll('""', '"');
  const lines = text
    .replace(/(?<=^|\t)"((?:[^"]|"")*)"(?=\t|\r?$)/gm, unquoted)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim());
  const separator = SEPARATORS.find(
    (one) => lines.filter((line) => line.includes(one)).length > lines.length / 2,
  );
  const rows = lines.map((line) => (separator ? line.split(separator) : [line]).map((cell) => cell.trim()));
  const isHeading = (cell, column) => {
    const names = [HEADINGS[column], say(`heading.${HEADINGS[column]}`)];
    return names.some((name) => [name, `${name}s`].some((one) => one.toLowerCase() === cell.toLowerCase()));
  };
  return rows.slice(rows[0]?.slice(0, 2).every(isHeading) ? 1 : 0);
}

export function questionTable({ type, form }) {
  const names = HEADINGS.map((name) => say(`heading.${name}`));
  const body = h("tbody");
  const heads = h(
    "tr",
    {},
    [1, ...names].map((name) => h("th", {}, name)),
  );
  const saver = button(say("saveTable"), () => save({ blob: current().lesson_file, name: "questions.csv" }), {
    className: "link",
  });
  const current = () => withQuestions(form.values.questions);

  /** Fills in cells from this one, to the right and down. */
  function put(top, left, block) {
    const rows = structuredClone(form.values.questions);
    block.slice(0, MOST_ROWS + 1 - top).forEach((cells, down) => {
      while (rows.length <= top + down) rows.push([]);
      cells
        .slice(0, HEADINGS.length - left)
        .forEach((cell, across) => (rows[top + down][left + across] = cell));
    });
    const { lesson_file, ...more } = withQuestions(rows);
    type(lesson_file, more);
  }

  function cell(row, column) {
    const onpaste = (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      put(row, column, cellsIn(text));
    };
    const oninput = () => put(row, column, [[input.value]]);
    const input = h("input", {
      ariaLabel: `${names[column]} ${row + 2}`,
      autocomplete: "off",
      oninput,
      onpaste,
    });
    return h("td", {}, input);
  }

  function show(_, { questions }) {
    if (!questions) return;
    while (body.rows.length < Math.max(FEWEST_ROWS, questions.length + 1)) {
      const row = body.rows.length;
      body.append(
        h(
          "tr",
          {},
          h("th", {}, row + 2),
          HEADINGS.map((_, column) => cell(row, column)),
        ),
      );
    }
    body.querySelectorAll("input").forEach((input, place) => {
      showText(input, questions[Math.floor(place / HEADINGS.length)]?.[place % HEADINGS.length], String);
    });
    saver.hidden = Boolean(current().lesson_file.fault);
  }
  const table = h("div", { className: "questions" }, h("table", {}, h("thead", {}, heads), body));
  return { node: [hint(say("questionsHint")), table, saver], show, isGroup: true };
}
