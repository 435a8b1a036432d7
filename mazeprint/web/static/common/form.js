// A table of values and the controls that show it. A control holds no state: it only asks for
// a change, and is then shown the result.

import { h, newId } from "./dom.js";
import { fitted, impliedBy, isRefused, menus } from "./menus.js";
import { Refusal } from "./messages.js";
import { say } from "./words.js";

const TYPING_PAUSE = 100; // milliseconds

export const cleared = (names) => Object.fromEntries(names.map((name) => [name, undefined]));
export const only = (values, names) => Object.fromEntries(names.map((name) => [name, values[name]]));
export const without = (values, names) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));

export class Form {
  values = {};
  fileOf = (value) => value; // a book holds its files apart, and has their names as values
  #fields = [];
  #parts = [];
  #onChange;

  /** `onChange(changes, before, pause)` may adjust the values before they are shown. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * `control` is given the field, and returns its `node` and a function to `show` a value in it.
   * `option` is what the server calls the value, if that is not `name`.
   */
  field(name, control, { option = name, label = say(name), isQuiet = false } = {}) {
    const id = newId();
    const set = (value, more) => this.change({ [name]: value, ...more });
    const type = (value, more) => this.change({ [name]: value, ...more }, TYPING_PAUSE);
    const {
      node: inner,
      show,
      isGroup,
      isLabelled,
    } = control({ id, name, option, label, set, type, form: this });
    const className = isQuiet ? "unseen" : undefined;
    const caption = isGroup ? h("legend", { className }, label) : h("label", { htmlFor: id }, label);
    const error = h("p", { className: "error", id: `${id}-error`, hidden: true });
    const node = h(
      isGroup ? "fieldset" : "div",
      { className: "field" },
      !isLabelled && caption,
      inner,
      error,
    );
    this.#fields.push(new Field(name, option, label, node, error, show));
    return node;
  }

  /** Controls that are there only while `test` holds. Hidden, their values count for nothing. */
  when(test, ...children) {
    const node = h("div", { className: "part" }, children);
    this.#parts.push({ test, node });
    return node;
  }

  change(changes, pause = 0) {
    const before = { ...this.values };
    Object.assign(this.values, changes);
    this.#onChange(changes, before, pause);
    this.show();
  }

  show(values = this.values) {
    this.values = values;
    this.#showParts();
    for (const field of this.#fields) field.show(this.#valueOf(field), values);
  }

  /** What was chosen stays in `values`, and so comes back with a kind of puzzle that takes it. */
  #valueOf({ name, option }) {
    return fitted(option, this.values[name], this.values);
  }

  #showParts() {
    for (const { test, node } of this.#parts) node.hidden = !test(this.values);
    for (const { option, node } of this.#fields) node.hidden = isRefused(option, this.values);
  }

  /** The values of the controls in use, and any options that have no control. */
  options() {
    this.#showParts();
    const hasControl = (name) => this.#fields.some((field) => field.name === name);
    const given = Object.entries(this.values).filter(([name]) => !hasControl(name));
    given.push(...this.#inUse().map((field) => [field.option, this.#valueOf(field)]));
    const options = given.filter(([name, value]) => value !== undefined && isOption(name));
    for (const [name, value] of options) {
      const unusable = [value].flat().find((item) => item.fault);
      if (unusable) throw new Refusal(unusable.fault, name);
    }
    // The kind of puzzle is named only where the other options do not imply it.
    const { puzzle, ...others } = Object.fromEntries(options);
    return puzzle && puzzle !== impliedBy(others) ? { puzzle, ...others } : others;
  }

  #inUse() {
    return this.#fields.filter(({ node }) => !node.closest(":is(.part, .field)[hidden]"));
  }

  fieldFor(option) {
    return this.#inUse().find((field) => field.option === option);
  }
}

const isOption = (name) => name === "file" || menus.options.includes(name);

class Field {
  constructor(name, option, label, node, error, show) {
    Object.assign(this, { name, option, label, node, error, show });
  }

  get #control() {
    const controls = [...this.node.querySelectorAll("input, select, textarea, button")];
    const usable = controls.filter((control) => !control.disabled && !control.closest("[hidden]"));
    return usable.find((control) => control.type === "radio" && control.checked) ?? usable[0];
  }

  /** Shows an error under the control, or with no text removes it. */
  mark(text) {
    Object.assign(this.error, { textContent: text ?? "", hidden: !text });
    for (const control of this.node.querySelectorAll("[aria-invalid]")) {
      control.ariaInvalid = null;
      control.removeAttribute("aria-describedby");
    }
    if (!text) return;
    this.#control?.setAttribute("aria-invalid", true);
    this.#control?.setAttribute("aria-describedby", this.error.id);
    this.#unfold();
  }

  #unfold() {
    this.node.closest("details")?.setAttribute("open", "");
  }

  focus() {
    this.#unfold();
    this.#control?.focus({ preventScroll: true });
    this.node.scrollIntoView({ block: "nearest" });
  }
}
