// A lesson's controls: its file, or else a text such as count:3,6,9 as a menu and a blank or two.

import { h, row } from "../common/dom.js";
import { menus } from "../common/menus.js";
import { nameOf, say } from "../common/words.js";
import { file } from "./files.js";
import { showText } from "./plain.js";

const { examples } = menus.puzzles.lesson;
const lessonOf = (kind) => `${kind}:${examples[kind]}`;

export const lesson = {
  first: { lesson: lessonOf("find") },
  fields: (form) => [
    form.when(({ lesson_file }) => !lesson_file, form.field("lesson", typedLesson)),
    form.field("lesson_file", file({ label: say("lesson_file") }), { label: say("lesson"), isQuiet: true }),
  ],
};

const ONE_BLANK = { split: (terms) => [terms], join: ([terms]) => terms };
const NO_BLANK = { split: () => [] };
const BLANKS = {
  ...Object.fromEntries(Object.keys(examples).flatMap((kind) => (examples[kind] ? [] : [[kind, NO_BLANK]]))),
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
  const options = Object.keys(examples).map((kind) => new Option(nameOf("lesson", kind), kind));
  const kinds = h("select", { id, onchange }, options);
  const inputs = [0, 1].map(() => h("input", { autocomplete: "off", autocapitalize: "off", oninput }));
  const captions = inputs.map(() => h("span"));
  const blanks = inputs.map((input, place) => h("label", { className: "blank" }, captions[place], input));
  let typed;

  /** What was typed for one kind of lesson comes back with it. */
  function onchange() {
    const { [option]: former = "", formerLessons: earlier } = form.values;
    const formerLessons = { ...earlier, [former.split(":")[0]]: former };
    set(formerLessons[kinds.value] ?? lessonOf(kinds.value), { formerLessons });
  }

  function oninput() {
    const terms = inputs.map((input) => input.value.normalize("NFKC").trim());
    type((typed = `${kinds.value}:${(BLANKS[kinds.value] ?? ONE_BLANK).join(terms)}`));
  }

  function show(value = "") {
    if (value === typed) return;
    typed = undefined;
    const [, kind, terms] = value.match(/^([^:]*):?(.*)$/s);
    const parts = kind ? (BLANKS[kind] ?? ONE_BLANK).split(terms) : [];
    kinds.value = kind;
    blanks.forEach((blank, place) => {
      blank.hidden = place >= parts.length || !kinds.value;
      if (!blank.hidden) captions[place].textContent = say(`lesson.${kind}.${place + 1}`);
      showText(inputs[place], parts[place]);
    });
  }
  return { node: [kinds, row(blanks)], show };
}
