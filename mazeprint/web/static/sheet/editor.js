// The worksheet being edited. Once drawn, its maze is held by its ID until a change needs another.

import { Form, cleared } from "../common/form.js";
import { Refusal } from "../common/messages.js";
import { menus, newSeed, usualPaper } from "../common/offer.js";
import { language, say } from "../common/words.js";
import { GIVEN_AGAIN, kindOf, reconcile } from "../controls/maze.js";
import { dress } from "./dressing.js";

const IN_THE_ID = "level size seed grid shape outline algorithm entrance exit loops weave".split(" ");
const DECIDING = [...IN_THE_ID, ...Object.keys(GIVEN_AGAIN), "kind", "landscape", "large_print"];

export class Editor {
  form = new Form((...change) => this.#changed(...change));
  isOldLink = false; // it was opened with a seed and no ID
  #seed = newSeed(); // unless one is typed
  #lost = []; // the files that the link could not bring
  #isRecalling = false; // the ID waits for its word, picture or lesson
  #onEdit;

  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  open(options, lost) {
    const kind = kindOf({ ...options, ...Object.fromEntries(lost.map((name) => [name, true])) });
    const level = options.id ? undefined : menus.usual.level;
    this.form.show({ level, paper: usualPaper(), lang: language, ...options, kind });
    this.isOldLink = Boolean(options.seed && !options.id);
    this.#lost = lost;
    this.#isRecalling = false;
  }

  another() {
    this.#seed = newSeed();
    this.form.change({ seed: undefined });
  }

  #changed(changes, before, pause) {
    const { values } = this.form;
    const [name] = Object.keys(changes);
    reconcile(values, changes);
    dress(values, changes, before);
    if (name === "level") values.size = undefined;
    if (name === "typedId") this.#recall(changes.typedId);
    if (DECIDING.includes(name) && !this.#isForTheId(name)) this.#letGo();
    this.#lost = this.#lost.filter((file) => file !== name);
    this.#onEdit(pause);
  }

  #isForTheId(name) {
    const isFilling = name in GIVEN_AGAIN || (name === "kind" && this.form.values.kind !== "shape");
    return this.#lost.includes(name) || (this.#isRecalling && isFilling);
  }

  #letGo() {
    Object.assign(this.form.values, cleared(["id", "typedId", "made"]));
    this.isOldLink = this.#isRecalling = false;
    this.#lost = [];
  }

  #recall(typedId) {
    this.#letGo();
    const settings = cleared([...IN_THE_ID, ...Object.keys(GIVEN_AGAIN)]);
    Object.assign(this.form.values, settings, { typedId, kind: "shape" });
  }

  /** All that the controls say, as the address has it. */
  settings() {
    const { kind, shape_text, shape_file, size } = this.form.values;
    if (this.#lost.length) throw new Refusal(say("fileNotInLink"), this.#lost[0]);
    if (["word", "picture"].includes(kind) && !shape_text && !shape_file) {
      throw new Refusal(say(`wanted.${kind}`), "shape_text");
    }
    return without(this.form.options(), size ? ["level"] : []);
  }

  /** What to ask the server for. */
  request() {
    const settings = this.settings();
    return settings.id ? without(settings, IN_THE_ID) : { seed: this.#seed, ...settings };
  }

  /** An ID that needs more opens the controls for it. */
  refused({ field }) {
    const { id, typedId } = this.form.values;
    if (!(id ?? typedId) || !(field in GIVEN_AGAIN) || this.#isRecalling) return;
    this.#isRecalling = true;
    this.form.show({ ...this.form.values, kind: GIVEN_AGAIN[field] });
  }

  /** An ID that came alone sets the controls, so that the next maze is of its kind. */
  drawn(id, { level, grid, shape, loops, weave }) {
    const { values } = this.form;
    if (!values.level && !values.size) {
      Object.assign(values, { level, grid, loops: loops || undefined, weave: weave || undefined });
      if (values.kind === "shape") values.shape = shape;
    }
    this.#isRecalling = false;
    this.form.show({ ...values, id, made: level });
  }

  /** A sheet in the page's language follows it into another. */
  translate(lang) {
    const before = { ...this.form.values };
    if (before.lang === language) dress(Object.assign(this.form.values, { lang }), { lang }, before);
  }
}

function without(options, names) {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}
