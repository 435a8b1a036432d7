// Choices that are pictures: radio buttons, so that the arrow keys move among them.

import { h } from "../common/dom.js";
import { menus, themes } from "../common/offer.js";
import { nameOf, say } from "../common/words.js";
import { drawing } from "./drawings.js";
import { resolved } from "./plain.js";

export const emoji = (text) => h("span", { className: "emoji", ariaHidden: true }, text);

export function tile(group, value, onchange, children, title) {
  const radio = h("input", { type: "radio", name: group, value: value ?? "", onchange, ariaLabel: title });
  return h("label", { className: "tile", title }, radio, children);
}

export function check(node, value) {
  for (const radio of node.querySelectorAll("[type=radio]")) radio.checked = radio.value === (value ?? "");
}

/** With no `usual` value, the first tile leaves the choice open. */
export function tiles({ choices, usual, blank = say("automatic"), face, look = "" } = {}) {
  return ({ id, option, set }) => {
    const all = [...(usual ? [] : [undefined]), ...(choices ?? menus.choices[option])];
    const pictured = (value) => (face ? face(value) : drawing(value ? `${option}.${value}` : "automatic"));
    const named = (value) => h("span", {}, value ? nameOf(option, value) : blank);
    const made = all.map((value) => tile(id, value, () => set(value), [pictured(value), named(value)]));
    const node = h("div", { className: `tiles ${look}`, "data-count": all.length }, made);
    return { node, isGroup: true, show: (value, values) => check(node, value ?? resolved(usual, values)) };
  };
}

/** Words alone, side by side. */
export const tabs = (choices) => tiles({ choices, usual: choices[0], face: () => null, look: "tabs" });

export function emblemOf(theme) {
  return theme.maze.find((entry) => entry.featured)?.shape_text ?? "🌀";
}

function asHex(color) {
  return Object.assign(document.createElement("canvas").getContext("2d"), { fillStyle: color }).fillStyle;
}

const PINK_TO_RED = 0.717; // radians

/** As an angle, from pink round to violet. */
function hueOf(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const fromRed = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return (fromRed + PINK_TO_RED + 2 * Math.PI) % (2 * Math.PI);
}

/** The themes' colours, or any other. */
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
