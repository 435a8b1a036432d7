// The worksheet being edited. Once drawn, its maze is held by its ID until a change needs another.

import { Form, cleared, only, without } from "../common/form.js";
import { OWN_OPTIONS, PUZZLES, hidesShape, menus, newSeed, optionsOf, puzzlesWith, usualPaper } from "../common/menus.js";
import { Refusal } from "../common/messages.js";
import { language, say } from "../common/words.js";
import { inGallery } from "../controls/gallery.js";
import { GIVEN_AGAIN, checkFilled, isPlainMaze, leaveKind, reconcile, tabOf, tabsFor } from "../controls/maze.js";

const IN_THE_ID = "puzzle scene level size seed grid shape outline algorithm entrance exit loops weave".split(
  " ",
);
const DECIDE_THE_MAZE = [...IN_THE_ID, ...GIVEN_AGAIN, "kind", "sheet", "landscape", "poster", "large_print"];
const ID_FIELDS = ["id", "typedId", "made", "awaited"]; // the last is an option to give for this ID
const OF_THE_MAZE = [...IN_THE_ID, "shape_text", "shape_file", "kind", ...ID_FIELDS];
const KIND_WITH = { shape_text: { kind: "word" }, shape_file: { kind: "picture" } };

const notOf = (puzzle = PUZZLES[0]) => OWN_OPTIONS.filter((name) => !optionsOf(puzzle).includes(name));

/** A message maze with no message takes one of ours, in the sheet's language. */
const hasOurMessage = ({ puzzle, message }) => puzzle === "message" && !message;

const tabsOf = (values) => `${values.puzzle ?? PUZZLES[0]} ${tabOf(values)}`;

export class Editor {
  form = new Form((...change) => this.#changed(...change));
  isOldLink = false; // it was opened with a seed and no ID
  #seed = newSeed(); // unless one is typed
  #isRecalling = false; // the ID waits for its word, picture or lesson
  #isNewKind = false; // the last change was of the kind of puzzle
  #former = new Map(); // the mazes that were let go, by the settings that they had
  #onEdit;

  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** `lost` names the files that the link could not bring. With no link, it opens on a scene. */
  open(given, lost) {
    const options = Object.keys(given).length || lost.length ? given : { scene: menus.usual.scene };
    const tabs = tabsFor({ ...options, ...Object.fromEntries(lost.map((name) => [name, true])) });
    const level = options.id ? undefined : menus.usual.level;
    const aside = only(this.form.values, ["aside", "formerLessons", ...notOf(tabs.puzzle)]);
    this.form.show({ level, paper: usualPaper(), lang: language, ...aside, ...options, ...tabs, lost });
    this.isOldLink = Boolean(options.seed && !options.id);
    this.#isRecalling = this.#isNewKind = false;
  }

  another() {
    this.#seed = newSeed();
    this.#release();
    this.form.change({ seed: undefined });
  }

  #changed(changes, before, pause) {
    const { values } = this.form;
    const [name] = Object.keys(changes);
    reconcile(values, changes, before);
    if (name === "level") values.size = undefined;
    this.#isNewKind = name === "puzzle";
    if (this.#isNewKind) values.size ??= values.unfitSize;
    if (["puzzle", "level", "size", "typedId"].includes(name)) values.unfitSize = undefined;
    if (name === "typedId") this.#recall(changes.typedId, before);
    applyPictureDefaults(values, changes, before);
    const isOtherMessage = name === "lang" && hasOurMessage(values) && !values.typedId && !values.awaited;
    if ((DECIDE_THE_MAZE.includes(name) || isOtherMessage) && !this.#isForTheId(name))
      this.#changeMaze(before);
    values.lost = values.lost.filter((file) => !(file in changes));
    this.#onEdit(pause, name);
  }

  #isForTheId(name) {
    const { kind, awaited, lost } = this.form.values;
    const isFilling =
      [...GIVEN_AGAIN, "sheet"].includes(name) || (name === "kind" && ["picture", "word"].includes(kind));
    return lost.includes(name) || name === awaited || (this.#isRecalling && isFilling);
  }

  /** Drops the ID. Undoing a change restores its maze, or a typed ID that still lacked an option. */
  #changeMaze(before) {
    const { values } = this.form;
    if (this.#isRecalling) values.waiting = { tabs: tabsOf(before), typedId: before.typedId ?? before.id };
    else if (before.id) this.#former.set(this.#settingsKey(before), only(before, ID_FIELDS));
    this.#release();
    if (values.waiting?.tabs === tabsOf(values) && tabsOf(values) !== tabsOf(before)) {
      const { puzzle, waiting } = values;
      Object.assign(values, cleared(IN_THE_ID), { puzzle, typedId: waiting.typedId, waiting: undefined });
      this.#isRecalling = true;
    } else Object.assign(values, this.#former.get(this.#settingsKey(values)));
  }

  #settingsKey(values) {
    const { puzzle = PUZZLES[0], grid = "square", shape = "rectangle" } = values;
    const settings = { ...without(values, notOf(puzzle)), puzzle, grid, shape };
    const lang = hasOurMessage(values) && values.lang;
    const asText = (value) => String(value instanceof File ? [value.name, value.lastModified] : value);
    return JSON.stringify([this.#seed, lang, DECIDE_THE_MAZE.map((name) => asText(settings[name]))]);
  }

  #release() {
    Object.assign(this.form.values, cleared(ID_FIELDS), { lost: [] });
    this.isOldLink = this.#isRecalling = false;
  }

  /** Shows the maze of a typed ID. Clearing that field restores the maze from before. */
  #recall(typedId, before) {
    const { values } = this.form;
    if (before.id || !before.typedId) {
      values.beforeId = only(before, OF_THE_MAZE);
      leaveKind(values, before);
    }
    this.#release();
    const restored = !typedId && values.beforeId;
    Object.assign(values, cleared(OF_THE_MAZE), { kind: "shape" }, restored, { typedId, waiting: undefined });
  }

  /** The options that the controls give, which also go in the address. */
  settings() {
    const { lost, size } = this.form.values;
    if (lost.length) throw new Refusal(say("fileNotInLink"), lost[0]);
    checkFilled(this.form.values);
    return without(this.form.options(), size ? ["level"] : []);
  }

  /** What to ask the server for. */
  request() {
    const settings = this.settings();
    return settings.id ? without(settings, IN_THE_ID) : { seed: this.#seed, ...settings };
  }

  /**
   * If the server says that the ID needs a word, a picture or an option, shows that control.
   * A size that the kind just chosen cannot have is put aside until the next kind.
   */
  refused({ field, code }) {
    const { id, typedId, puzzle, size } = this.form.values;
    if (field === "size" && size && this.#isNewKind) {
      this.form.show(Object.assign(this.form.values, { size: undefined, unfitSize: size }));
      return this.#onEdit();
    }
    if (!(id ?? typedId)) return;
    if (code === "match_has_its_own_ends" && puzzle !== "match") {
      this.#turnTo("match"); // which leaves out the icons of the maze before
      this.form.show(Object.assign(this.form.values, { awaited: "pairs" }));
      return this.#onEdit();
    }
    if (!GIVEN_AGAIN.includes(field) || this.#isRecalling) return;
    this.#isRecalling = true;
    if (notOf(puzzle).includes(field)) this.#turnTo(puzzlesWith(field)[0]);
    this.form.show({ ...this.form.values, ...KIND_WITH[field] });
  }

  /** Shows the kind of puzzle of an ID, without options that were typed for another maze. */
  #turnTo(puzzle) {
    const { values } = this.form;
    const unsent = optionsOf(puzzle).filter((name) => notOf(values.puzzle).includes(name));
    Object.assign(values, cleared(unsent), { puzzle });
  }

  /** Records the maze drawn. An ID that came alone sets the controls, so that the next is like it. */
  drawn(id, { puzzle, level, scene, grid, shape, emoji, loops, weave }, notes) {
    const { values } = this.form;
    if (!values.level && !values.size) {
      this.#turnTo(puzzle);
      Object.assign(values, { level, grid, loops: loops || undefined, weave: weave || undefined });
      if (scene) Object.assign(values, { kind: "scene", scene });
      if (emoji) Object.assign(values, { kind: tabsFor({ shape_text: emoji }).kind, shape_text: emoji });
      if (values.kind === "shape") values.shape = shape;
    }
    if (notes.includes("message_needed_again")) values.awaited = "message";
    else if (values.typedId) values.awaited ??= menus.puzzles[puzzle].itemsOption;
    this.#isRecalling = false;
    this.form.show({ ...values, id, made: level });
  }

  /** The state for `resume`. A sheet that was in the page's language changes with it. */
  saveState(lang) {
    const before = { ...this.form.values };
    if (before.lang === language)
      applyPictureDefaults(Object.assign(this.form.values, { lang }), { lang }, before);
    return { values: this.form.values, seed: this.#seed, isRecalling: this.#isRecalling };
  }

  resume({ values, seed, isRecalling }) {
    [this.#seed, this.#isRecalling] = [seed, isRecalling];
    this.form.show(values);
  }
}

const ICONS = ["start_icon", "finish_icon"];
const PICTURE_DEFAULTS = [...ICONS, "color", "title", "instructions"];

function defaultsOf(entry, values) {
  if (!entry) return {};
  const { theme, title, instructions, color = theme.color } = entry;
  if (hidesShape(values)) return { color }; // its words and icons would give it away
  const isWorded = theme.lang === values.lang && isPlainMaze(values); // another kind has its own rule
  const hasItsIcons = ICONS.every((name) => values[name] === entry[name]); // which its sentence names
  const words = isWorded && { title, instructions: hasItsIcons ? instructions : undefined };
  return { ...only(entry, ICONS), color, ...words };
}

/** A picture from the gallery brings its title, icons and colour, unless the user has their own. */
function applyPictureDefaults(values, changes, before) {
  const entries = (some) => (tabOf(some) === "picture" ? inGallery(some.shape_text) : []);
  const [former, current] = [entries(before), entries(values)];
  const isSame = !changes.entry && former[0] === current[0];
  const isOfIcon = ICONS.some((name) => name in changes);
  if (isSame && !changes.lang && !changes.puzzle && !isOfIcon) return;
  // A picture may be in several themes.
  const entry = changes.entry ?? current.find(({ title }) => title === before.title) ?? current[0];
  for (const name of isOfIcon ? ["instructions"] : PICTURE_DEFAULTS) {
    const given = former.map((one) => defaultsOf(one, before)[name]);
    // A default that the user changed or cleared on the last picture stays that way.
    const isOwn = given.length ? !given.includes(values[name]) : values[name] !== undefined;
    if (!isOwn) values[name] = defaultsOf(entry, values)[name];
  }
}
