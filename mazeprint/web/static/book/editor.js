// The draft of the book, and the forms that edit it: one for the whole, and one for each section.

import { button, fill, h } from "../common/dom.js";
import { Form, without } from "../common/form.js";
import { newSeed, usualLevel } from "../common/menus.js";
import { say } from "../common/words.js";
import { reconcile } from "../controls/maze.js";
import { draftOf, newSection } from "./draft.js";
import { bookFields, sectionFields } from "./fields.js";
import { handPicked, pinOpened } from "./mazes.js";
import { childrenOf } from "./names.js";

export class Editor {
  draft = null;
  #form = new Form((changes, _before, pause) => this.#bookChanged(changes, pause));
  #sectionForms = [];
  #sections = h("div");
  #adder = button(say("addSection"), () => this.#resection([...this.draft.sections, newSection()]));
  #onEdit;

  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#adder.className = "link";
    const fields = bookFields(this.#form, () => this.draft, [this.#sections, this.#adder]);
    this.node = h("div", { className: "card" }, fields);
  }

  /** Shows a draft, without counting that as an edit. */
  take(draft) {
    this.draft = draft;
    this.#form.values = draft.values;
    this.#showSections();
  }

  /** Opens a plan, from the server's outline of it and the files that came with it. */
  open(outline, files) {
    this.take(draftOf(outline, files));
    pinOpened(this.draft, this.bookOptions(), this.sectionOptions(), outline);
    this.#onEdit();
  }

  chooseOtherMazes() {
    Object.assign(this.draft, { seed: newSeed(), swaps: {} });
    for (const section of this.draft.sections) Object.assign(section, { choices: [], seed: undefined });
    this.#form.change({ seed: undefined });
  }

  show() {
    for (const form of [this.#form, ...this.#sectionForms]) form.show();
  }

  fieldFor({ field, section }) {
    const forms = [this.#sectionForms[section - 1], this.#form, ...this.#sectionForms];
    return forms.map((form) => form?.fieldFor(field)).find(Boolean);
  }

  bookOptions() {
    const { name_column, ...options } = this.#form.options();
    return { seed: this.draft.seed, ...options, names: childrenOf(this.draft) };
  }

  sectionOptions() {
    return this.#sectionForms.map((form, index) => {
      try {
        const options = form.options();
        return options.size ? without(options, ["level"]) : { level: usualLevel(form.values), ...options };
      } catch (error) {
        throw Object.assign(error, { section: index + 1 });
      }
    });
  }

  #resection(sections) {
    Object.assign(this.draft, { sections, isUnsaved: true });
    this.#showSections();
    this.#adder.focus();
    this.#onEdit();
  }

  #showSections() {
    this.#sectionForms = [];
    fill(this.#sections, this.draft.sections.map(this.#section, this));
    this.show();
  }

  #section(values, index) {
    const form = new Form((changes, before, pause) => {
      reconcile(values, changes, before);
      if (changes.one_level) values.level = changes.one_level; // also for a second maze each
      if (changes.one_level || changes.level) values.size = undefined; // which only a plan can set
      this.#changed(pause);
    });
    form.values = values;
    this.#sectionForms.push(form);
    const remove = () => {
      if (handPicked([values]).length && !confirm(say("removeSectionSure"))) return;
      this.#resection(this.draft.sections.filter((other) => other !== values));
    };
    const fields = sectionFields(form, () => this.draft, remove);
    const ariaLabel = say("sectionNumber", index + 1);
    return h("div", { className: "section", role: "group", ariaLabel }, fields);
  }

  #bookChanged(changes, pause) {
    if ("theme" in changes) for (const section of this.draft.sections) section.theme = undefined;
    this.#changed(pause);
  }

  #changed(pause) {
    this.draft.isUnsaved = true;
    this.#onEdit(pause);
  }
}
