// The answer key's controls.

import { folded, hint, row } from "../common/dom.js";
import { PUZZLES } from "../common/menus.js";
import { say } from "../common/words.js";
import { PICTURES, file, sheetMenu } from "../controls/files.js";
import { idField, puzzleFields } from "../controls/maze.js";
import { caption, menu, text, tick, whole } from "../controls/plain.js";
import { tabs } from "../controls/tiles.js";

export const isPdf = ({ file }) => file?.type === "application/pdf";

export function keyFields(form) {
  const field = form.field.bind(form);
  const needing = (names, ...children) => form.when(({ needs }) => names.includes(needs), children);
  const pages = ({ picture }) => [...Array.from({ length: picture?.pages ?? 1 }, (_, n) => n + 1), "all"];
  const found = { placeholder: say("automatic") };
  return [
    field("source", tabs(["ours", "other"]), { isQuiet: true }),
    form.when(
      ({ source }) => source === "ours",
      field("id", idField("2DK2-642T-CDGV-M3H8")),
      hint(say("idHint")),
      needing(["shape_text"], field("shape_text", text()), field("theme", menu({ blank: say("none") }))),
      needing(["shape_file"], field("shape_file", file({ accept: PICTURES }))),
      PUZZLES.map((puzzle) => form.when(({ ofPuzzle }) => ofPuzzle === puzzle, puzzleFields(form, puzzle))),
      form.when(({ isOptional }) => isOptional, hint(say("ownAgain"))),
    ),
    form.when(
      ({ source }) => source === "other",
      field("file", file({ hasCamera: true })),
      hint(say("fileHint")),
      field("sheet", sheetMenu("file")),
      form.when(({ picture }) => picture?.pages > 1, field("page", menu({ choices: pages, usual: 1 }))),
      form.when(
        ({ file }) => file,
        folded(
          say("reading"),
          row(field("start", text(found)), field("finish", text(found))),
          hint(say("endsHint")),
          form.when(({ picture }) => !picture, field("wall", text(found))),
          form.when(
            ({ picture }) => picture,
            field("wall", menu({ choices: ["dark", "light"], blank: say("automatic") })),
          ),
          form.when(isPdf, field("dpi", whole("300"))),
        ),
      ),
    ),
    folded(
      say("more"),
      field("title", caption(say("automatic"))),
      row(field("paper", menu({ blank: say("automatic") })), field("lang", menu())),
      field("mono", tick()),
    ),
  ];
}
