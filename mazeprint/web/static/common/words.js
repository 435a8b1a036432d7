// The page's own words. Each language has a file in `words`.

import { load, menus } from "./menus.js";
import { kept } from "./store.js";

function preferred() {
  const spoken = navigator.languages.map((tag) => {
    if (!tag.startsWith("zh")) return tag.split("-")[0];
    return /^zh-(Hant|TW|HK|MO)/.test(tag) ? "zh-TW" : "zh-CN";
  });
  return spoken.find((lang) => menus.choices.lang.includes(lang)) ?? "en";
}

export const language = (await kept("language")) ?? preferred();
const words = await load(`static/words/${language}.json`);

export const canSay = (name) => Object.hasOwn(words, name);

/** A word with its blanks filled. NAME.one, if there is one, is used when the first is 1. */
export function say(name, ...fillings) {
  const text = (String(fillings[0]) === "1" && words[`${name}.one`]) || words[name];
  return text.replace(/\{(\d)\}/g, (blank, place) => fillings[place] ?? blank);
}

export const capitalized = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** A name from the server that has no word yet, as it reads best. */
export const spelledOut = (name) => capitalized(String(name).replaceAll("_", " "));

export function nameOfLanguage(lang) {
  const tag = { "zh-TW": "zh-Hant", "zh-CN": "zh-Hans" }[lang] ?? lang;
  return capitalized(new Intl.DisplayNames(tag, { type: "language" }).of(tag));
}

/** What an option's value is called. */
export function nameOf(option, value) {
  if (option === "lang" && menus.choices.lang.includes(value)) return nameOfLanguage(value);
  if (canSay(`${option}.${value}`)) return say(`${option}.${value}`);
  if (["puzzle", "kind"].includes(option) && canSay(value)) return say(value); // as its option is called
  if (option === "poster") return say("sheets", value.replace("x", " × "));
  if (option !== "paper") return spelledOut(value);
  const [, width, height, unit] = value.match(/^([\d.]+)x([\d.]+)([a-z]+)$/) ?? [];
  return unit ? `${number(width)} × ${number(height)} ${unit}` : capitalized(value);
}

export function number(value, decimals) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return Number(value).toLocaleString(language, digits);
}
