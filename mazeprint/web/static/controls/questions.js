// A table into which questions are typed or pasted. The server gets it as a CSV file.

import { postForJson, save } from "../common/api.js";
import { button, fill, h, hint } from "../common/dom.js";
import { say } from "../common/words.js";
import { showText } from "./plain.js";

const HEADINGS = ["question", "answer", "wrong"]; // as the server reads them in any language
const FEWEST_ROWS = 6;
const [MOST_ROWS, MOST_COLUMNS] = [2000, 7];
const TYPED = "text/csv;charset=utf-8"; // a file from the disk has no charset

const range = (length) => [...Array(length).keys()];
const headingOf = (column) => HEADINGS[column] ?? HEADINGS.at(-1);
const widthOf = (rows) => Math.max(...rows.map((cells) => cells.findLastIndex((one) => one?.trim()) + 1), 0);

export const isTyped = (file) => file?.type === TYPED;

/** The change that puts these rows in a form. Empty ones stay, so that an error names the right line. */
export function withQuestions(questions) {
  const columns = range(Math.max(2, widthOf(questions)));
  const line = (cells) => columns.map((column) => `"${(cells[column] ?? "").replaceAll('"', '""')}"`).join();
  const text = `\ufeff${[columns.map(headingOf), ...questions].map(line).join("\r\n")}\r\n`;
  const file = new File([text], "questions.csv", { type: TYPED });
  const lesson_file = widthOf(questions) ? file : { fault: say("wanted.questions") };
  return { lesson_file, questions, sheet: undefined };
}

/** The cells that a spreadsheet copies. It puts one in quotation marks if it has a line break. */
function cellsIn(text) {
  const unquoted = (_, cell) => cell.replace(/\s+/g, " ").replaceAll('""', '"');
  return text
    .replace(/(?<=^|\t)"((?:[^"]|"")*)"(?=\t|\r?$)/gm, unquoted)
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
}

/** Whole questions are read as a file would be, with their headings, numbers or choices. */
async function questionsIn(text) {
  const { rows } = await postForJson("questions.json", { file: new File([`\ufeff${text}`], "pasted.txt") });
  const isWhole = text.includes("\t") || rows.every(([, answer]) => answer); // or some have a comma
  return rows.length && isWhole ? rows : cellsIn(text);
}

export function questionTable({ type, form }) {
  const nameOf = (column) => say(`heading.${headingOf(column)}`);
  const [heads, body] = [h("tr"), h("tbody")];
  const saver = button(say("saveTable"), () => save({ blob: current().lesson_file, name: "questions.csv" }), {
    className: "link",
  });
  const current = () => withQuestions(form.values.questions);

  /** Fills in cells from this one, to the right and down. */
  function put(top, left, block) {
    const rows = structuredClone(form.values.questions);
    block.slice(0, MOST_ROWS + 1 - top).forEach((cells, down) => {
      while (rows.length <= top + down) rows.push([]);
      cells.slice(0, MOST_COLUMNS - left).forEach((cell, across) => (rows[top + down][left + across] = cell));
    });
    const { lesson_file, ...more } = withQuestions(rows);
    type(lesson_file, more);
  }

  function cell(row, column) {
    const onpaste = async (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      try {
        put(row, column, column ? cellsIn(text) : await questionsIn(text));
      } catch ({ message }) {
        type({ fault: message });
      }
    };
    const oninput = () => put(row, column, [[input.value]]);
    const input = h("input", {
      ariaLabel: `${nameOf(column)} ${row + 2}`,
      autocomplete: "off",
      oninput,
      onpaste,
    });
    return h("td", {}, input);
  }

  function show(_, { questions }) {
    if (!questions) return;
    const width = Math.max(HEADINGS.length, widthOf(questions), heads.cells.length - 1);
    const names = [1, ...range(width).map(nameOf)].map((name) => h("th", {}, name));
    fill(heads, names);
    while (body.rows.length < Math.max(FEWEST_ROWS, questions.length + 1))
      body.append(h("tr", {}, h("th", {}, body.rows.length + 2)));
    for (const [row, line] of [...body.rows].entries()) {
      while (line.cells.length <= width) line.append(cell(row, line.cells.length - 1));
      line
        .querySelectorAll("input")
        .forEach((input, column) => showText(input, questions[row]?.[column], String));
    }
    saver.hidden = Boolean(current().lesson_file.fault);
  }
  const table = h("div", { className: "questions" }, h("table", {}, h("thead", {}, heads), body));
  return { node: [hint(say("questionsHint")), table, saver], show, isGroup: true };
}
