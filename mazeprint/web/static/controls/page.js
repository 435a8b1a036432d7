// The fields that say how a page is printed, for a worksheet and for a book.

import { row } from "../common/dom.js";
import { menus } from "../common/offer.js";
import { say } from "../common/words.js";
import { menu, text } from "./plain.js";

export const usualWords =
  (name) =>
  ({ lang, kind }) =>
    kind === "lesson" ? say("automatic") : (menus.words[lang]?.[name] ?? "");

export const hasListedPaper = ({ ownPaper }) => !ownPaper;

export function pageFields(form) {
  return [
    form.field("ownPaper", text({ placeholder: "150x200mm" }), { option: "paper" }),
    row(
      form.field("landscape", menu({ choices: [false, true], blank: say("automatic") })),
      form.field("margin", text({ placeholder: "15mm" })),
    ),
    row(form.field("wall_width", text({ placeholder: "1mm" })), form.field("footer_text", text())),
  ];
}
