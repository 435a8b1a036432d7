// Choosing a file. It is read at once, so what later happens to it on the disk changes nothing.

import { MOST_MEGABYTES, postForJson } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { cleared } from "../common/form.js";
import { menus } from "../common/menus.js";
import { said } from "../common/messages.js";
import { say } from "../common/words.js";

export const PICTURES = "image/*,.heic,.heif";

/** A copy in memory, or else its name and its `fault`, which a form refuses. */
export async function copyOf(file) {
  const { name, size, type } = file;
  if (size > menus.most.bytes) return { name, fault: say("fault.tooLarge", MOST_MEGABYTES) };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { name, fault: say("fault.unreadable") };
  return bytes.byteLength ? new File([bytes], name, { type }) : { name, fault: said("file_empty") };
}

/** A button that opens the device's files or camera. `take` is given a list, of copies unless it makes them. */
export function chooser(label, take, properties, isCopied = true) {
  const input = h("input", { type: "file", className: "unseen", ...properties });
  input.onchange = async () => {
    const files = isCopied ? await Promise.all([...input.files].map(copyOf)) : [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  return h("label", { className: "button" }, input, label);
}

export function chip(name, remove, detail) {
  const cross = button("×", remove, { ariaLabel: say("remove", name), className: "cross" });
  return h("li", { className: "chip" }, h("span", {}, name), detail && h("small", {}, detail), cross);
}

/** A list of files, each of which can be removed. `set` is given those that are left. */
export function chips(set, onRemove, isShown = () => true) {
  const node = h("ul", { className: "chips" });
  let shown;
  const show = (items) => {
    if (items === shown) return;
    shown = items;
    const remove = (place) => {
      set(items.length > 1 ? items.toSpliced(place, 1) : undefined);
      onRemove();
    };
    fill(
      node,
      items?.map((item, place) => isShown(item) && chip(item.name ?? item, () => remove(place))),
    );
  };
  return { node, show };
}

/** A control for several files, which keep the order in which they were chosen. */
export function files(words, accept, isShown) {
  return ({ name, label, set, form }) => {
    const take = (chosen) => set([...(form.values[name] ?? []), ...chosen]);
    const add = chooser(words, take, { accept, multiple: true, ariaLabel: say("about", label, words) });
    const list = chips(set, () => add.control.focus(), isShown);
    return { node: h("div", { className: "upload" }, add, list.node), show: list.show, isGroup: true };
  };
}

/**
 * A control for one file. Its value is a File, or the name under which a book holds one.
 * It `clears` the values that are about the former file.
 */
export function file({ accept, label = say("chooseFile"), hasCamera = false, clears = [] } = {}) {
  return (field) => {
    const take = ([chosen]) => field.set(chosen, cleared(clears));
    const choose = chooser(label, take, { accept, ariaLabel: say("about", field.label, label) });
    const camera =
      hasCamera && chooser(say("takePhoto"), take, { accept: "image/*", capture: "environment" });
    if (camera) camera.classList.add("camera");
    const chosen = h("ul", { className: "chips" });
    const remove = () => {
      take([]);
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

const WORKBOOK = /\.(xls[xm]?|ods)$/i;

/** A control for the sheet of the workbook in the field `source`. It shows if there are several. */
export function sheetMenu(source) {
  return ({ id, name, label, set, form }) => {
    const caption = h("label", { htmlFor: id, hidden: true }, label);
    const select = h("select", { id, hidden: true, onchange: () => set(select.value || undefined) });
    let shown;

    async function offer(file) {
      // Whatever is wrong with the file is said when it is read.
      const asked =
        WORKBOOK.test(file?.name) && file.size && postForJson("sheets.json", { file }).catch(() => {});
      const { sheets = [] } = (await asked) || {};
      if (file !== shown) return;
      fill(
        select,
        new Option(say("automatic"), ""),
        sheets.map((sheet) => new Option(sheet)),
      );
      caption.hidden = select.hidden = sheets.length < 2;
      select.value = form.values[name] ?? "";
    }

    function show(value, values) {
      const file = form.fileOf(values[source]);
      if (file !== shown) offer((shown = file));
      select.value = value ?? "";
    }
    return { node: [caption, select], show, isLabelled: true };
  };
}
