// The worksheet's controls.

import { folded, h, row } from "../common/dom.js";
import { levelsOf, menus } from "../common/menus.js";
import { canSay, say } from "../common/words.js";
import { finerFields, hasListedPaper, idField, isPlainMaze, mazeFields, pageFields, usualWords } from "../controls/maze.js";
import { caption, menu, text, tick, whole } from "../controls/plain.js";
import { swatches } from "../controls/tiles.js";

const POSTERS = ["2x2", "3x2", "2x3", "3x3", "4x4"];
const AGES = ["3–4", "4–5", "5–6", "6–7", "7–8", "8–9", "9–11", "11–13", "13+", "16+"];

const exampleSize = ({ puzzle }) =>
  canSay(`exampleSize.${puzzle}`) ? say(`exampleSize.${puzzle}`) : "20x30";

/** The slider is the level asked for. The words beside it are about the maze on the screen. */
function level({ id, type }) {
  const slider = h("input", { id, type: "range", oninput: () => type(slider.value) });
  const output = h("output", { for: id, ariaLive: "off" });
  const show = (value, values) => {
    const { made, size } = values;
    [slider.min, slider.max] = [levelsOf(values)[0], levelsOf(values).at(-1)];
    slider.value = (size ? made : value) ?? made ?? menus.usual.level;
    const shown = made ?? slider.value;
    output.value = isPlainMaze(values) ? `${shown} · ${say("ages", AGES[shown - 1])}` : shown;
    slider.ariaValueText = output.value;
  };
  return { node: [output, slider], show };
}

export function sheetFields(form) {
  const field = form.field.bind(form);
  return [
    field("level", level),
    mazeFields(form),
    field("color", swatches(say("none"))),
    field("title", caption(usualWords("maze"))),
    row(form.when(hasListedPaper, field("paper", menu())), field("lang", menu())),
    folded(
      say("more"),
      field("poster", menu({ choices: POSTERS, blank: say("oneSheet") })),
      field("instructions", caption(usualWords("instructions"))),
      row(field("size", text({ placeholder: exampleSize })), field("seed", whole(say("automatic")))),
      field(
        "typedId",
        idField(({ id }) => id ?? ""),
        { option: "id", label: say("recall") },
      ),
      finerFields(form),
      pageFields(form),
      field("wall_color", swatches(say("automatic"))),
      field("route_color", swatches(say("automatic"))),
      row(field("name_line", tick(true)), field("footer", tick(true))),
      row(field("large_print", tick()), field("mono", tick())),
      row(field("bare", tick()), field("transparent", tick())),
    ),
  ];
}
