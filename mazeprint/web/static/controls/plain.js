// Text, numbers, menus and ticks. Each function here makes a control for `Form.field`.

import { fill, h } from "../common/dom.js";
import { menus, takenOf } from "../common/menus.js";
import { nameOf, say } from "../common/words.js";

/** The value of a setting, which may be a function of the form's values. */
export const resolved = (setting, values) => (typeof setting === "function" ? setting(values) : setting);

const trimmed = (typed) => typed.trim();

/** Sets an input's text, without moving the caret of someone who is typing it. */
export function showText(input, value, tidy = trimmed) {
  if (tidy(input.value) !== String(value ?? "")) input.value = value ?? "";
}

export function text({ tag = "input", placeholder = "", tidy = trimmed, ...more } = {}) {
  return ({ id, type }) => {
    const node = h(tag, {
      id,
      autocomplete: "off",
      oninput: () => type(tidy(node.value) || undefined),
      ...more,
    });
    const show = (value, values) => {
      showText(node, value, tidy);
      node.placeholder = resolved(placeholder, values);
    };
    return { node, show };
  };
}

export const paragraphs = (more) => text({ tag: "textarea", rows: 3, ...more });

/** A whole number. It is a text input, since a number input hides what it cannot parse. */
export function whole(placeholder) {
  return text({ inputMode: "numeric", placeholder, tidy: (typed) => typed.normalize("NFKC").trim() });
}

/** Text that has a usual wording, and can be left out: its value is then "". */
export function caption(placeholder) {
  return (field) => {
    const { node: input, show } = text({ placeholder })(field);
    const ariaLabel = say("about", field.label, say("leaveOut"));
    let worded; // it comes back with the tick taken off
    const none = h("input", {
      type: "checkbox",
      ariaLabel,
      onchange: () => field.set(none.checked ? "" : worded),
    });
    return {
      node: [input, h("label", { className: "tick corner" }, none, say("leaveOut"))],
      show(value, values) {
        show(value, values);
        input.disabled = none.checked = value === "";
        if (none.checked) input.placeholder = "";
        else worded = value;
      },
    };
  };
}

/** `blank` names the choice of no value. A value from a link or a plan is added if it is not there. */
export function menu({ choices, blank, usual, words } = {}) {
  return ({ id, option, set }) => {
    const node = h("select", { id, onchange: () => set(node.value || undefined) });
    let listed;
    const show = (value, values) => {
      const shown = String(value ?? resolved(usual, values) ?? "");
      const known = resolved(choices, values) ?? takenOf(option, values) ?? menus.choices[option];
      const all = [...new Set([...(blank ? [""] : []), ...known.map(String), shown])];
      if (all.join() !== listed) {
        listed = all.join();
        fill(
          node,
          all.map((choice) => new Option(choice ? nameOf(words ?? option, choice) : blank, choice)),
        );
      }
      node.value = shown;
    };
    return { node, show };
  };
}

export function tick(usual = false) {
  return ({ id, label, set, form }) => {
    const onchange = () => set(box.checked === resolved(usual, form.values) ? undefined : box.checked);
    const box = h("input", { id, type: "checkbox", onchange });
    const show = (value, values) => {
      box.checked = /^(true|1|yes|on)$/i.test(value ?? resolved(usual, values));
    };
    return { node: h("label", { className: "tick" }, box, label), show, isLabelled: true };
  };
}
