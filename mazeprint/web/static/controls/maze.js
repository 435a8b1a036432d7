// The fields that a worksheet and a book share: which maze, and how its page is printed.

import { h, hint, row } from "../common/dom.js";
import { cleared, only } from "../common/form.js";
import { OWN_OPTIONS, PUZZLES, fitted, hidesShape, isRefused, menus, optionsOf, puzzleOf } from "../common/menus.js";
import { Refusal, withLabels } from "../common/messages.js";
import { canSay, say, spelledOut } from "../common/words.js";
import { PICTURES, file } from "./files.js";
import { GALLERY, gallery, inGallery } from "./gallery.js";
import { lesson } from "./lesson.js";
import { onePicture, pairs, sceneFace, scenery } from "./pictures.js";
import { menu, text, tick, whole } from "./plain.js";
import { tabs, tiles } from "./tiles.js";

export const GIVEN_AGAIN = ["shape_text", "shape_file", ...OWN_OPTIONS]; // since an ID cannot hold them
export const idField = (placeholder) =>
  text({ placeholder, autocapitalize: "characters", spellcheck: false });

// A form's `puzzle` is its kind of puzzle. Its `kind` is what the maze fills: one of these tabs.
const KINDS = { scene: "scene", shape: "shape", picture: "shape_text", word: "shape_text" }; // with their options
const FILLINGS = cleared(["scene", "shape", "shape_text", "shape_file"]);
const RICHER = { lesson }; // the kinds of puzzle that have more than plain controls

export const isPlainMaze = ({ puzzle = PUZZLES[0] }) => puzzle === PUZZLES[0];
const tabsOf = ({ puzzle }) => Object.keys(KINDS).filter((tab) => !isRefused(KINDS[tab], { puzzle }));
export const tabOf = (values) => (tabsOf(values).includes(values.kind) ? values.kind : "shape");
const isScene = (values) => tabOf(values) === "scene";
const hasRings = (values) => fitted("grid", values.grid, values) === "circle";
const hasBridges = (values) => fitted("weave", values.weave, values) > 0;
const hasRoads = (values) =>
  hasBridges(values) || menus.puzzles[values.puzzle]?.roadsOn.includes(values.grid);

/** The `puzzle` and the `kind` that show these options. */
export function tabsFor(options) {
  const isPicture = options.shape_file || inGallery(options.shape_text).length;
  const shaped = isPicture ? "picture" : options.shape_text ? "word" : "shape";
  return { puzzle: puzzleOf(options), kind: options.scene in menus.scenes ? "scene" : shaped };
}

/** Refuses a form whose tab asks for a word or a picture that it lacks. */
export function checkFilled(values) {
  const kind = tabOf(values);
  if (KINDS[kind] === "shape_text" && !values.shape_text && !values.shape_file)
    throw new Refusal(say(`wanted.${kind}`), "shape_text");
}

/** The tabs that the kind of puzzle has. */
function fillingTabs(names, called) {
  return (field) => {
    const control = tabs(names, "minor", called)(field);
    return { ...control, show: (_, values) => control.show(tabOf(values), values) };
  };
}

/** The hint on a kind of puzzle or a theme, if it has one. */
export const hintOn = (name) => canSay(`hint.${name}`) && hint(say(`hint.${name}`));

/** With `isOpen`, what is not chosen is left to a theme. `under` has more to show with a tab. */
export function mazeFields(form, { isOpen = false, under = {} } = {}) {
  const ofKind = (name, ...children) => form.when((values) => tabOf(values) === name, children);
  const usual = (value) => (isOpen ? {} : { usual: value });
  const shapes = (called) =>
    tiles({ ...usual((values) => (hasRings(values) ? "circle" : "rectangle")), called });
  const showsShape = (values) => !hidesShape(values);
  const allTabs = fillingTabs(Object.keys(KINDS), isOpen ? {} : { shape: "plain" });
  const scenes = tiles({
    choices: Object.keys(menus.scenes),
    usual: menus.usual.scene,
    face: sceneFace,
    look: "scenes",
  });
  return [
    form.field("puzzle", tiles({ choices: PUZZLES, usual: PUZZLES[0], look: "puzzles" }), {
      label: say("kind"),
      isQuiet: true,
    }),
    PUZZLES.map((name) =>
      form.when(
        ({ puzzle = PUZZLES[0] }) => puzzle === name,
        puzzleFields(form, name),
        hintOn(name),
        under[name],
      ),
    ),
    form.when(
      (values) => tabsOf(values).length > 1,
      form.when(showsShape, form.field("kind", allTabs, { label: say("shape"), isQuiet: true })),
      form.when(
        hidesShape,
        form.field("kind", fillingTabs(Object.keys(KINDS).slice(1)), { label: say("hiddenShape") }),
      ),
    ),
    ofKind("scene", form.field("scene", scenes, { isQuiet: true })),
    ofKind(
      "shape",
      form.when(showsShape, form.field("shape", shapes(), { isQuiet: true })),
      form.when(hidesShape, form.field("shape", shapes({ rectangle: "surprise" }), { isQuiet: true })),
    ),
    ofKind(
      "picture",
      form.field("shape_text", gallery(), { label: say("kind.picture"), isQuiet: true }),
      form.field("shape_file", file({ accept: PICTURES, label: say("shape_file") }), {
        label: say("kind.picture"),
        isQuiet: true,
      }),
    ),
    ofKind("word", form.field("shape_text", text()), under.word),
    iconFields(form, isOpen),
    form.field("grid", tiles(usual("square"))),
    form.field("style", tiles(usual((values) => (hasRoads(values) ? "path" : "walls")))),
  ];
}

/** The controls for a kind of puzzle's own options. One that has no word yet shows its description. */
export function puzzleFields(form, puzzle) {
  if (puzzle in RICHER) return RICHER[puzzle].fields(form);
  return Object.entries(menus.puzzles[puzzle].options).map(([name, { type, usual, description }]) => {
    const plain = menus.choices[name]
      ? menu({ usual, blank: usual === null && say("automatic") })
      : ({ file: file(), boolean: tick(Boolean(usual)) }[type] ?? text({ placeholder: usual ?? "" }));
    const control = { item: onePicture(puzzle, "automatic"), pairs }[name] ?? plain;
    const word = [`${name}.${puzzle}`, name].find(canSay); // kinds that share an option may each name it
    if (word) return form.field(name, control, { label: say(word) });
    return [form.field(name, control, { label: spelledOut(name) }), hint(withLabels(description))];
  });
}

/** A file that a link could not bring is `lost`. Its field is shown, and so is the way to do without. */
function iconFields(form, isOpen) {
  const end = (icon, own, inScene) => [
    form.when(
      (values) => !values[own],
      form.when(isScene, form.field(icon, onePicture(icon, "automatic", own), { label: say(inScene) })),
      form.when(
        (values) => !isScene(values),
        form.field(icon, onePicture(icon, isOpen ? "automatic" : "none", own)),
      ),
    ),
    form.when(
      (values) => values[own] || values.lost?.includes(own),
      form.field(own, file({ accept: PICTURES })),
    ),
  ];
  const ends = [end("start_icon", "start_picture", "hero"), end("finish_icon", "finish_picture", "goal")];
  return row(ends.map((parts) => h("div", {}, parts)));
}

export function finerFields(form) {
  const open = { blank: say("automatic") };
  const side = (name) => form.field(name, menu({ ...open, words: "side" }));
  return [
    form.when(isScene, form.field("scenery", scenery)),
    row(side("entrance"), side("exit")),
    row(form.field("loops", whole("0")), form.field("weave", whole("0"))),
    row(form.field("algorithm", menu(open)), form.field("outline", menu(open))),
  ];
}

const FIRST_FILLINGS = {
  scene: { scene: menus.usual.scene },
  picture: { shape_text: GALLERY[0].shape_text },
  word: { shape_text: "ABC" },
};

/** Puts aside what the maze filled on the last tab, so that it comes back with that tab. */
export function leaveKind(values, before) {
  const aside = { ...values.aside, [before.kind]: only(before, Object.keys(FILLINGS)) };
  Object.assign(values, FILLINGS, { aside });
}

/** Clears or restores the values that conflict with the change just made. */
export function reconcile(values, changes, before) {
  if (changes.puzzle && !optionsOf(changes.puzzle).some((name) => values[name]))
    Object.assign(values, RICHER[changes.puzzle]?.first);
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
  if ("weave" in changes || hasBridges(values) !== hasBridges(before)) {
    const style = values.style ?? values.beforeWeave;
    [values.style, values.beforeWeave] = hasBridges(values) ? [undefined, style] : [style, undefined];
  }
}

export const usualWords = (name) => (values) =>
  isPlainMaze(values) && !isScene(values) ? (menus.words[values.lang]?.[name] ?? "") : say("automatic");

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
