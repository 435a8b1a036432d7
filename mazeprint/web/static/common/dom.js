// Making elements. Children are nodes or text, and never markup.

import { say } from "./words.js";

export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-") || !(name in element)) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, label);
}

export const row = (...children) => h("div", { className: "row" }, children);
export const hint = (text) => h("p", { className: "hint" }, text);
export const folded = (title, ...children) => h("details", {}, h("summary", {}, title), children);

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let made = 0;
export const newId = () => `part-${++made}`;

/** Opens a dialog, which has these buttons and Close at its top, and is removed when it closes. */
export function dialog(title, buttons, ...children) {
  const id = newId();
  const close = button(say("close"), () => node.close());
  const head = [h("h2", { id }, title), h("div", { className: "actions" }, buttons, close)];
  const node = h("dialog", { "aria-labelledby": id, onclose: () => node.remove() }, head, children);
  document.body.append(node);
  node.showModal();
  return node;
}

/** Resolves once the picture can be painted, so that it never flickers. */
export async function showPicture(img, blob, signal) {
  const next = h("img", { src: URL.createObjectURL(blob) });
  await next.decode();
  URL.revokeObjectURL(signal.aborted ? next.src : img.src);
  signal.throwIfAborted();
  img.src = next.src;
}
