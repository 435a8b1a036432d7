// A lesson's controls: a text such as count:3,6,9 as a menu and a blank or two, or else the
// teacher's own questions, in a table or in a file.

import { button, dialog, fill, h, row } from "../common/dom.js";
import { Form, cleared } from "../common/form.js";
import { menus } from "../common/menus.js";
import { nameOf, say } from "../common/words.js";
import { file, sheetMenu } from "./files.js";
import { showText } from "./plain.js";
import { questionTable, withQuestions } from "./questions.js";

const { examples, joinable } = menus.puzzles.lesson;
const lessonOf = (kind) => `${kind}:${examples[kind]}`;
const kindOf = (text) => text.split(":")[0];

/** The lessons that are mixed in one. Only sums can be. */
const partsOf = (text = "") =>
  joinable.includes(text.split(/[:+ ]/)[0]) ? text.split(/ *[+ ] *(?=[a-z]{3})/) : [text];

export const lesson = { first: { lesson: lessonOf("find") }, fields };

function fields(form) {
  const own = { label: say("lesson"), isQuiet: true };
  const toTable = () => form.change(withQuestions(form.values.formerQuestions ?? []));
  const toMenu = () => {
    const { lesson = lessonOf("find"), questions: formerQuestions } = form.values;
    form.change({ ...cleared(["lesson_file", "questions"]), lesson, formerQuestions });
  };
  return [
    form.when(({ lesson_file }) => !lesson_file, form.field("lesson", typedLesson)),
    form.when(
      ({ questions }) => !questions,
      form.when(
        ({ lesson_file }) => !lesson_file,
        h("p", { className: "field upload" }, button(say("typeQuestions"), toTable)),
      ),
      form.field("lesson_file", file({ label: say("lesson_file"), clears: ["sheet"] }), own),
      form.field("sheet", sheetMenu("lesson_file")),
    ),
    form.when(
      ({ questions }) => questions,
      form.field("lesson_file", questionTable, { label: say("questions") }),
      button(say("otherLesson"), toMenu, { className: "link" }),
    ),
  ];
}

/** A lesson in a few words, such as "Addition 20". */
export const nameOfLesson = (text) =>
  partsOf(text)
    .map((part) => `${nameOf("lesson", kindOf(part))} ${part.slice(kindOf(part).length + 1)}`.trim())
    .join(" + ");

/** Asks for a lesson in a dialog, and gives it to `take` unless that is closed. */
export function askForLesson(title, first, take) {
  const form = new Form(() => {});
  const use = () => {
    box.close();
    take(form.values.lesson);
  };
  const box = dialog(
    title,
    [],
    form.field("lesson", typedLesson),
    button(say("use"), use, { className: "primary" }),
  );
  form.show({ lesson: first ?? lessonOf("add") });
}

const ONE_BLANK = { split: (terms) => [terms], join: ([terms]) => terms };
const NO_BLANK = { split: () => [], join: () => "" };
const BLANKS = {
  ...Object.fromEntries(Object.keys(examples).flatMap((kind) => (examples[kind] ? [] : [[kind, NO_BLANK]]))),
  find: {
    split: (terms) => terms.match(/^(.*?)(?:\s+wrong:(.*))?$/s).slice(1),
    join: ([right, wrong]) => (wrong ? `${right} wrong:${wrong}` : right),
  },
  alphabet: {
    split: (terms) => (terms || "a-z").match(/^([^-]*)-?(.*)$/).slice(1),
    join: ([first, last]) => `${first}-${last}`,
  },
  count: {
    split(terms) {
      const [first, second] = terms.split(",");
      return [first, Number.isNaN(second - first) ? second : second - first];
    },
    /** What is not a number is sent as it is, for the server to say so. */
    join(blanks) {
      if (blanks.includes("")) return "";
      const [first, step] = blanks.map((blank) => (/^-?\d+$/.test(blank) ? Number(blank) : NaN));
      return (Number.isNaN(first + step) ? blanks : [first, first + step]).join();
    },
  },
};

function typedLesson({ id, option, set, type, form }) {
  const parts = () => partsOf(form.values[option]);
  const mixed = (place, ...others) =>
    parts()
      .toSpliced(place, 1, ...others)
      .join("+");
  const editors = [];
  const list = h("div");
  const addPart = () =>
    set([...parts(), lessonOf(joinable.find((kind) => !parts().map(kindOf).includes(kind)))].join("+"));
  const adder = button(say("mixLesson"), addPart, { className: "link" });

  /** What was typed for one kind of lesson comes back with it. */
  function turnTo(place, kind) {
    const former = parts()[place];
    const formerLessons = { ...form.values.formerLessons, [kindOf(former)]: former };
    set(mixed(place, formerLessons[kind] ?? lessonOf(kind)), { formerLessons });
  }

  function show() {
    const all = parts();
    for (let place = editors.length; place < all.length; place++) {
      const about = place ? { ariaLabel: `${say("lesson")} ${place + 1}` } : { id };
      const changes = {
        turnTo: (kind) => turnTo(place, kind),
        type: (part) => type(mixed(place, part)),
        remove: () => set(mixed(place)),
      };
      editors.push(partEditor(about, changes));
      list.append(editors[place].node);
    }
    editors.forEach((editor, place) => editor.show(all[place], all.length > 1));
    adder.hidden = !joinable.includes(kindOf(all[0])) || all.length >= joinable.length;
  }
  return { node: [list, adder], show };
}

/** The menu and the blanks of one lesson. */
function partEditor(about, { turnTo, type, remove }) {
  const kinds = h("select", { ...about, onchange: () => turnTo(kinds.value) });
  fill(
    kinds,
    Object.keys(examples).map((kind) => new Option(nameOf("lesson", kind), kind)),
  );
  const cross = button("×", remove, { className: "cross" });
  const inputs = [0, 1].map(() => h("input", { autocomplete: "off", autocapitalize: "off", oninput }));
  const captions = inputs.map(() => h("span"));
  const blanks = inputs.map((input, place) => h("label", { className: "blank" }, captions[place], input));
  const node = h("div", { className: "lesson" }, h("div", { className: "span" }, kinds, cross), row(blanks));
  let typed;

  function oninput() {
    const terms = inputs.map((input) => input.value.normalize("NFKC").trim());
    type((typed = `${kinds.value}:${(BLANKS[kinds.value] ?? ONE_BLANK).join(terms)}`));
  }

  function show(value, isMixed) {
    [node.hidden, cross.hidden] = [value === undefined, !isMixed];
    for (const choice of kinds.options) choice.disabled = isMixed && !joinable.includes(choice.value);
    if (node.hidden || value === typed) return;
    typed = undefined;
    const [, kind, terms] = value.match(/^([^:]*):?(.*)$/s);
    const parts = kind ? (BLANKS[kind] ?? ONE_BLANK).split(terms) : [];
    kinds.value = kind;
    cross.ariaLabel = say("remove", nameOf("lesson", kind));
    blanks.forEach((blank, place) => {
      blank.hidden = place >= parts.length || !kinds.value;
      if (!blank.hidden) captions[place].textContent = say(`lesson.${kind}.${place + 1}`);
      showText(inputs[place], parts[place]);
    });
  }
  return { node, show };
}
