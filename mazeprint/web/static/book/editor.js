// The draft of the book, and the forms that edit it: one for the whole, and one for each section.

import { button, fill, h } from "../common/dom.js";
import { Form, without } from "../common/form.js";
import { newSeed, usualLevel } from "../common/menus.js";
import { Refusal } from "../common/messages.js";
import { say } from "../common/words.js";
import { checkFilled, reconcile } from "../controls/maze.js";
import { draftOf, newSection } from "./draft.js";
import { bookFields, sectionFields } from "./fields.js";
import { handPicked, pinOpened } from "./mazes.js";
import { childrenOf } from "./names.js";

const VOLUME = /(?<=(?:\bvol\w*\.?|\bbook|\bband|\btome|第|#)\s*)\d+/i;

export class Editor {
  draft = null;
  #form = new Form((...change) => this.#bookChanged(...change));
  #sectionForms = [];
  #sections = h("div");
  #adder = button(say("addSection"), () => this.#resection([...this.draft.sections, newSection()]));
  #fileOf = (value) => this.draft.files[value] ?? value;
  #onEdit;

  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#adder.className = "link";
    this.#form.fileOf = this.#fileOf;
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

  /** Makes the draft the next volume of the book that has this plan: the same, with none of its mazes. */
  followOn(plan) {
    const { values } = this.draft;
    const numbered = ["subtitle", "title"].find((name) => VOLUME.test(values[name] ?? ""));
    const number = Number(values[numbered]?.match(VOLUME)[0] ?? 1);
    if (numbered) values[numbered] = values[numbered].replace(VOLUME, number + 1);
    else values.subtitle = [values.subtitle, say("volumeNumber", 2)].filter(Boolean).join(" · ");
    values.exclude = [...(values.exclude ?? []), new File([plan], `${say("volumeNumber", number)}.toml`)];
    this.chooseOtherMazes();
  }

  show() {
    for (const form of [this.#form, ...this.#sectionForms]) form.show();
  }

  /** What is wrong with the whole book's count is put down to its largest section. */
  fieldFor({ field, section, path }) {
    if (this.draft.values.pictures?.includes(path)) return this.#form.fieldFor("pictures");
    const countOf = (form) => Number(form.values[childrenOf(this.draft) ? "each" : "count"]) || 0;
    const largestFirst = this.#sectionForms.toSorted((one, other) => countOf(other) - countOf(one));
    const forms = [this.#sectionForms[section - 1], this.#form, ...largestFirst];
    return forms.map((form) => form?.fieldFor(field)).find(Boolean);
  }

  bookOptions() {
    const { name_column, sheet, ...options } = this.#form.options(); // those two are the class list's
    const { pictures = [] } = this.draft.values;
    const unusable = pictures.find(({ fault }) => fault);
    if (unusable) throw new Refusal(say("about", unusable.name, unusable.fault), "pictures");
    const theme = [options.theme, ...pictures].filter(Boolean).join() || undefined;
    return { seed: this.draft.seed, ...options, theme, names: childrenOf(this.draft) };
  }

  sectionOptions() {
    return this.#sectionForms.map((form, index) => {
      try {
        checkFilled(form.values);
        const options = form.options();
        const [first, last] = String(options.level).split("-").map(Number);
        if (last < first) throw new Refusal(say("levelsBackwards"), "level");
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
    Object.assign(form, { values, fileOf: this.#fileOf });
    this.#sectionForms.push(form);
    const remove = () => {
      if (handPicked([values]).length && !confirm(say("removeSectionSure"))) return;
      this.#resection(this.draft.sections.filter((other) => other !== values));
    };
    const fields = sectionFields(form, () => this.draft, remove);
    const ariaLabel = say("sectionNumber", index + 1);
    return h("div", { className: "section", role: "group", ariaLabel }, fields);
  }

  #bookChanged(changes, before, pause) {
    if ("theme" in changes) for (const section of this.draft.sections) section.theme = undefined;
    const { values, sections } = this.draft;
    const isCountOurs = [newSection().count, before.pictures?.length].includes(Number(sections[0].count));
    if (changes.pictures && !values.theme && sections.length === 1 && isCountOurs) {
      sections[0].count = changes.pictures.length; // a maze for each
      this.#sectionForms[0].show();
    }
    this.#changed(pause);
  }

  #changed(pause) {
    this.draft.isUnsaved = true;
    this.#onEdit(pause);
  }
}
