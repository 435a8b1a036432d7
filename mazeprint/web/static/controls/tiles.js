// Choices that are pictures. They are radio buttons, so that the arrow keys move among them.

import { h } from "../common/dom.js";
import { menus, takenOf, themes } from "../common/menus.js";
import { nameOf, say } from "../common/words.js";
import { resolved } from "./plain.js";

const CIRCLE = "M12 3a9 9 0 1 0 .01 0";
const PATHS = {
  automatic: "M10 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  swap: "M20 12a8 8 0 1 1-2.6-5.9M18 2v4.5h-4.5",
  none: `${CIRCLE}M5.6 18.4 18.4 5.6`,
  road: "M-2 24C6 24 8 14 14 15S22 20 28 12",
  "puzzle.maze": "M9 3h12v18M3 3v18h12M3 9h12M9 15h12",
  "puzzle.lesson":
    "M3 3h18v18H3zM12 3v18M3 12h18M5.5 7.5h4M7.5 5.5v4M14.5 7.5h4M6 15l3 3M9 15l-3 3M14.5 15.3h4M14.5 17.7h4",
  "puzzle.collect": "M12 7c-5-3-9 1-8 6s4 9 8 7.5c4 1.5 7-2.5 8-7.5s-3-9-8-6zM12 7c0-2 1-4 3-5",
  "puzzle.avoid": "M12 3 22 20H2zM12 9.5v5M12 17.2v.1",
  "puzzle.message": "M3 5h18v14H3zM3 6l9 7 9-7",
  "puzzle.match":
    "M4 4a2 2 0 1 0 .01 0M4 16a2 2 0 1 0 .01 0M18 4h4v4h-4zM18 16h4v4h-4zM6 6c7 0 5 12 12 12M6 18c7 0 5-12 12-12",
  "puzzle.arrows": "M3 7h17M16 3l4 4-4 4M21 17H4M8 13l-4 4 4 4",
  "puzzle.jumps": "M2 15h20v6H2zM8.7 15v6M15.3 15v6M5 12C7 2 17 2 19 12M15.5 10l3.5 2 1.7-3.6",
  "puzzle.reveal": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0",
  "cover_style.playful": "M5 3h14v18H5zM5 17c5-5 8 2 14-2M12 6a2.5 2.5 0 1 0 .01 0",
  "cover_style.classic": "M5 3h14v18H5zM8 7h8M8 11h8v7h-5M8 11v7M11 14.5h5",
  "grid.square": "M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18",
  "grid.hex":
    "M4.5 3h5L12 7.3l-2.5 4.4h-5L2 7.3zM4.5 11.7h5L12 16l-2.5 4.3h-5L2 16zM12 7.3h5l2.5 4.4L17 16h-5",
  "grid.triangle": "M12 3 22 20H2zM7 11.5h10L12 20z",
  "grid.circle": "M12 2a10 10 0 1 0 .01 0M12 7a5 5 0 1 0 .01 0M12 2v5M12 17v5M2 12h5M17 12h5",
  "shape.rectangle": "M5 3h14v18H5z",
  "shape.surprise": "M7.5 8a4.5 4.5 0 1 1 7 3.7c-1.6 1.1-2.5 2-2.5 4M12 19.6a.4.4 0 1 0 .01 0",
  "shape.circle": CIRCLE,
  "shape.triangle": "M12 3 22 20H2z",
  "shape.diamond": "M12 2 22 12 12 22 2 12z",
  "shape.hexagon": "M12 2l8.7 5v10L12 22l-8.7-5V7z",
  "shape.heart": "M12 21 4 12.5C0 7 7 0 12 7c5-7 12 0 8 5.5z",
  "shape.star": "m12 2 3 6.6 7 .8-5.2 4.9 1.4 7.2L12 18l-6.2 3.5 1.4-7.2L2 9.4l7-.8z",
  "style.walls": "M9 3h12v18M3 3v18h12M3 9h12M9 15h12",
  "style.rounded": "M9 3h7a5 5 0 0 1 5 5v13M3 3v13a5 5 0 0 0 5 5h7M3 9h8a4 4 0 0 1 4 4v2",
  "style.path": "M3 3v4a7 7 0 0 0 7 7h4a2 2 0 0 1 2 2v5M8 3v4a2 2 0 0 0 2 2h4a7 7 0 0 1 7 7v5",
  "binding.none": "M4 6h12v15H4zM8 6V3h12v15h-4",
  "binding.fold": "M12 6 3 4v14l9 2 9-2V4zM12 6v14",
  "binding.kdp": "M5 19V5a2 2 0 0 1 2-2h12v18H7a2 2 0 0 1 0-4h12M9 7h6",
};

export function drawing(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = true;
  path.setAttribute("d", PATHS[name] ?? CIRCLE);
  svg.append(path);
  return svg;
}

export const emoji = (text) => h("span", { className: "emoji", ariaHidden: true }, text);

export function tile(group, value, onchange, children, title) {
  const radio = h("input", { type: "radio", name: group, value: value ?? "", onchange, ariaLabel: title });
  return h("label", { className: "tile", title }, radio, children);
}

export function check(node, value) {
  for (const radio of node.querySelectorAll("[type=radio]")) radio.checked = radio.value === (value ?? "");
}

/**
 * A row of tiles. With no `usual` value, the first tile stands for no choice.
 * `called` gives some values the word and the drawing of another name.
 */
export function tiles({ choices, usual, blank = say("automatic"), face, look = "", called = {} } = {}) {
  return ({ id, option, set }) => {
    const all = [...(usual ? [] : [undefined]), ...(choices ?? menus.choices[option])];
    const pictured = (value) => (face ? face(value) : drawing(value ? `${option}.${value}` : "automatic"));
    const named = (value) => h("span", {}, value ? nameOf(option, value) : blank);
    const shown = (value) => [pictured, named].map((part) => part(called[value] ?? value));
    const made = all.map((value) => tile(id, value, () => set(value), shown(value)));
    const node = h("div", { className: `tiles ${look}`, "data-count": all.length }, made);
    const show = (value, values) => {
      const taken = takenOf(option, values) ?? all;
      all.forEach((one, place) => (made[place].hidden = Boolean(one) && !taken.includes(one)));
      check(node, value ?? resolved(usual, values));
    };
    return { node, show, isGroup: true };
  };
}

/** Tiles with only words, side by side. */
export const tabs = (choices, look = "", called = {}) =>
  tiles({ choices, usual: choices[0], face: () => null, look: `tabs ${look}`, called });

const EMBLEMS = { "brain-teasers": "🧩" }; // of themes that feature no picture

export function emblemOf(theme) {
  return (
    theme.maze.find((entry) => entry.featured && entry.shape_text)?.shape_text ?? EMBLEMS[theme.name] ?? "🌀"
  );
}

function asHex(color) {
  return Object.assign(document.createElement("canvas").getContext("2d"), { fillStyle: color }).fillStyle;
}

const PINK_TO_RED = 0.717; // radians

/** A colour's hue as an angle, from pink round to violet. */
function hueOf(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const fromRed = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return (fromRed + PINK_TO_RED + 2 * Math.PI) % (2 * Math.PI);
}

/** A control for a colour: one of the themes', or any other. */
export function swatches(blank) {
  return ({ id, set, type }) => {
    const rainbow = [...themes].sort((one, other) => hueOf(one.color) - hueOf(other.color));
    const named = (theme) => say("about", say("color"), nameOf("theme", theme.name));
    const offered = new Map(rainbow.map((theme) => [theme.color, named(theme)]));
    const swatch = (color, title) => {
      const node = tile(id, color, () => set(color), [], title);
      node.style.setProperty("--swatch", color ?? "");
      return node;
    };
    const other = h("input", {
      type: "color",
      ariaLabel: say("otherColor"),
      oninput: () => type(other.value),
    });
    const own = h("label", { className: "tile own", title: say("otherColor") }, other);
    const made = [swatch(undefined, blank), ...[...offered].map(([color, name]) => swatch(color, name))];
    const node = h("div", { className: "swatches" }, made, own);
    const show = (value) => {
      const color = value && asHex(value);
      check(node, color);
      other.value = color ?? "#000000";
      own.classList.toggle("chosen", Boolean(color) && !offered.has(color));
      own.style.setProperty("--swatch", color ?? "");
    };
    return { node, show, isGroup: true };
  };
}
