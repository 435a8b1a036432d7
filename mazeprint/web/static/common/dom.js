// Making elements. Children are nodes or text, and never markup.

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

let made = 0;
export const newId = () => `part-${++made}`;

/** Resolves once the picture can be painted, so that it never flickers. */
export async function showPicture(img, blob, signal) {
  const next = h("img", { src: URL.createObjectURL(blob) });
  await next.decode();
  URL.revokeObjectURL(signal.aborted ? next.src : img.src);
  signal.throwIfAborted();
  img.src = next.src;
}
