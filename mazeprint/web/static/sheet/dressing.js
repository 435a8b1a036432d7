// A picture from the gallery brings its title, icons and colour, unless the user has their own.

import { inGallery } from "../controls/gallery.js";

const BROUGHT = ["title", "instructions", "start_icon", "finish_icon", "color"];

function broughtBy(entry, lang) {
  if (!entry) return {};
  const { theme, title, instructions, ...rest } = entry;
  return { ...rest, color: theme.color, ...(theme.lang === lang && { title, instructions }) };
}

export function dress(values, changes, before) {
  const entries = ({ kind, shape_text }) => (kind === "picture" ? inGallery(shape_text) : []);
  const [worn, fitting] = [entries(before), entries(values)];
  if (!changes.entry && worn[0] === fitting[0] && !changes.lang) return;
  const entry = changes.entry ?? fitting[0];
  for (const name of BROUGHT) {
    const given = worn.map((one) => broughtBy(one, before.lang)[name]);
    // What was taken off the last picture stays off.
    const isOwn = given.length ? !given.includes(values[name]) : values[name] !== undefined;
    if (!isOwn) values[name] = broughtBy(entry, values.lang)[name];
  }
}
