// The fields that a worksheet and a book share: which maze, and how its page is printed.

import { row } from "../common/dom.js";
import { cleared, only } from "../common/form.js";
import { menus } from "../common/offer.js";
import { say } from "../common/words.js";
import { PICTURES, file } from "./files.js";
import { GALLERY, gallery, icon, inGallery } from "./gallery.js";
import { lesson, lessonOf } from "./lesson.js";
import { menu, text, whole } from "./plain.js";
import { tabs, tiles } from "./tiles.js";

/** What an ID cannot hold, each with the kind of maze that has it. */
export const GIVEN_AGAIN = {
  shape_text: "word",
  shape_file: "picture",
  lesson: "lesson",
  lesson_file: "lesson",
};
export const idField = (placeholder) =>
  text({ placeholder, autocapitalize: "characters", spellcheck: false });

const KINDS = ["shape", "picture", "word", "lesson"];
const FILLINGS = cleared(["shape", ...Object.keys(GIVEN_AGAIN)]);
const hasWalls = ({ kind }) => kind !== "lesson";

export function kindOf(options) {
  if (options.lesson || options.lesson_file) return "lesson";
  if (options.shape_file || inGallery(options.shape_text).length) return "picture";
  return options.shape_text ? "word" : "shape";
}

/** With `isOpen`, what is not chosen is left to a theme. `underWord` is shown with the word. */
export function mazeFields(form, { isOpen = false, underWord } = {}) {
  const ofKind = (name, ...children) => form.when(({ kind = "shape" }) => kind === name, children);
  const usual = (value) => (isOpen ? {} : { usual: value });
  return [
    form.field("kind", tabs(KINDS), { isQuiet: true }),
    ofKind(
      "shape",
      form.field("shape", tiles(usual(({ grid }) => (grid === "circle" ? grid : "rectangle"))), {
        isQuiet: true,
      }),
    ),
    ofKind(
      "picture",
      form.field("shape_text", gallery(), { label: say("kind.picture"), isQuiet: true }),
      form.field("shape_file", file({ accept: PICTURES, label: say("shape_file") }), {
        label: say("kind.picture"),
        isQuiet: true,
      }),
    ),
    ofKind("word", form.field("shape_text", text()), underWord),
    ofKind("lesson", lessonFields(form)),
    form.when(
      hasWalls,
      form.field("grid", tiles(usual("square"))),
      form.field("style", tiles(usual(({ weave }) => (weave > 0 ? "path" : "walls")))),
    ),
  ];
}

export function lessonFields(form) {
  return [
    form.when(({ lesson_file }) => !lesson_file, form.field("lesson", lesson())),
    form.field("lesson_file", file({ label: say("lesson_file") }), { label: say("lesson"), isQuiet: true }),
  ];
}

export function iconFields(form) {
  const end = (iconName, pictureName) => [
    form.when((values) => !values[pictureName], form.field(iconName, icon(pictureName))),
    form.when((values) => values[pictureName], form.field(pictureName, file({ accept: PICTURES }))),
  ];
  return row(end("start_icon", "start_picture"), end("finish_icon", "finish_picture"));
}

export function finerFields(form) {
  const open = { blank: say("automatic") };
  const side = (name) => form.field(name, menu({ ...open, words: "side" }));
  return [
    row(side("entrance"), side("exit")),
    form.when(
      hasWalls,
      row(form.field("loops", whole("0")), form.field("weave", whole("0"))),
      row(form.field("algorithm", menu(open)), form.field("outline", menu(open))),
    ),
  ];
}

const FIRST_FILLINGS = {
  picture: { shape_text: GALLERY[0].shape_text },
  word: { shape_text: "ABC" },
  lesson: { lesson: lessonOf("find") },
};

/** What one kind of maze was filled with is put aside, and comes back with that kind. */
export function leaveKind(values, before) {
  const aside = { ...values.aside, [before.kind]: only(before, Object.keys(FILLINGS)) };
  Object.assign(values, FILLINGS, { aside });
}

/** The choice just made replaces those that cannot stand beside it. */
export function reconcile(values, changes, before) {
  if (changes.kind) {
    leaveKind(values, before);
    Object.assign(values, values.aside[changes.kind] ?? FIRST_FILLINGS[changes.kind]);
  } else if (changes.grid === "circle") {
    leaveKind(values, before);
    Object.assign(values, {
      kind: "shape",
      beforeRings: { kind: before.kind, ...values.aside[before.kind] },
    });
  } else if ("grid" in changes) Object.assign(values, values.beforeRings);
  if (changes.shape_file) values.shape_text = undefined;
  if (changes.shape_text) values.shape_file = undefined;
  const isRound = values.kind === "shape" && (values.shape ?? "circle") === "circle";
  if (values.grid === "circle" && !isRound) values.grid = undefined;
  if (values.grid !== "circle") values.beforeRings = undefined;
  if ("weave" in changes) {
    const style = values.style ?? values.beforeWeave;
    [values.style, values.beforeWeave] = changes.weave > 0 ? [undefined, style] : [style, undefined];
  }
}

export const usualWords =
  (name) =>
  ({ lang, kind }) =>
    kind === "lesson" ? say("automatic") : (menus.words[lang]?.[name] ?? "");

export const hasListedPaper = ({ ownPaper }) => !ownPaper;

export function pageFields(form) {
  return [
    form.field("ownPaper", text({ placeholder: "150x200mm" }), { option: "paper" }),
    row(
      form.field("landscape", menu({ choices: [false, true], blank: say("automatic") })),
      form.field("margin", text({ placeholder: "15mm" })),
    ),
    row(form.field("wall_width", text({ placeholder: "1mm" })), form.field("footer_text", text())),
  ];
}
