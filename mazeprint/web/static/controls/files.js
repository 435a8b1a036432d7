// Choosing a file. It is read at once, so what later happens to it on the disk changes nothing.

import { MOST_MEGABYTES } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { menus } from "../common/menus.js";
import { said } from "../common/messages.js";
import { say } from "../common/words.js";

export const PICTURES = "image/*,.heic,.heif";

/** A copy in memory, or else its name and its `fault`, which a form refuses. */
async function copyOf(file) {
  const { name, size, type } = file;
  if (size > menus.most.bytes) return { name, fault: say("fault.tooLarge", MOST_MEGABYTES) };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { name, fault: say("fault.unreadable") };
  return bytes.byteLength ? new File([bytes], name, { type }) : { name, fault: said("file_empty") };
}

/** A button that opens the device's files or camera. `take` is given a list. */
export function chooser(label, take, properties) {
  const input = h("input", { type: "file", className: "unseen", ...properties });
  input.onchange = async () => {
    const files = await Promise.all([...input.files].map(copyOf));
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  return h("label", { className: "button" }, input, label);
}

export function chip(name, remove, detail) {
  const cross = button("×", remove, { ariaLabel: say("remove", name) });
  return h("li", { className: "chip" }, h("span", {}, name), detail && h("small", {}, detail), cross);
}

/** A control for one file. Its value is a File, or the name under which a book holds one. */
export function file({ accept, label = say("chooseFile"), hasCamera = false } = {}) {
  return (field) => {
    const take = ([chosen]) => field.set(chosen);
    const choose = chooser(label, take, { accept, ariaLabel: say("about", field.label, label) });
    const camera =
      hasCamera && chooser(say("takePhoto"), take, { accept: "image/*", capture: "environment" });
    if (camera) camera.classList.add("camera");
    const chosen = h("ul", { className: "chips" });
    const remove = () => {
      field.set(undefined);
      choose.control.focus();
    };
    let shown;
    const show = (value) => {
      if (value !== shown) fill(chosen, value && chip(value.name ?? value, remove));
      shown = value;
    };
    return { node: h("div", { className: "upload" }, camera, choose, chosen), show, isGroup: true };
  };
}
