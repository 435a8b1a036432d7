// The server's errors and notes, in the page's language.
//
// Each comes as a code (`type`) and its values (`ctx`). Its template is the word "said.CODE", or else
// the server's English sentence. docs/maintainers/web-page.md lists the blanks of a template.

import { ALIKE, PIECED, UNSAID } from "./codes.js";
import { menus, sentences } from "./menus.js";
import { canSay, capitalized, language, nameOf, say } from "./words.js";

const ABOUT_ENDS = /^(ends?_|start_|finish_|no_route_|maze_has_no_route|picture_no_plain_maze)/; // codes

/** Why something cannot be done. `field` is the option to change, in `section` if in a book. */
export class Refusal extends Error {
  constructor(message, field, section) {
    super(message);
    Object.assign(this, { field, section });
  }
}

export function refusalOf(problem) {
  const { loc, type, ctx, places = [] } = problem;
  const section = places.find((place) => place.type.endsWith("_section"))?.ctx.number;
  const cause = (ctx.causes?.[0].ctx ?? ctx).problem?.type ?? type; // that of a PDF's first page
  return Object.assign(new Refusal(textOf(problem), loc[1], section), {
    code: type,
    path: places.find((place) => place.type === "in_file")?.ctx.path,
    isAboutRequest: loc.length > 0, // and not about the server
    willRecur: loc.length > 0 && loc[1] !== "reroll", // a swap that failed is not asked for again
    isAboutEnds: ["start", "finish"].includes(loc[1]) || ABOUT_ENDS.test(cause),
  });
}

/** A note's text, or null if the page has no need of it. Books kept earlier have notes as text. */
export function explained(note) {
  if (typeof note === "string") return asSentence(withLabels(note));
  return UNSAID.includes(note.type) ? null : textOf(note);
}

/** The page's own use of a server's message. */
export const said = (type, ctx = {}) => textOf({ type, ctx });

function textOf({ places = [], hints = [], ...message }) {
  const areSaid = ({ type }) => !UNSAID.includes(type);
  const text = [message, ...hints.filter(areSaid)].map((part) => asSentence(worded(part))).join(" ");
  const named = (place) => (place.type === "in_file" ? place.ctx.path : capitalized(worded(place)));
  const about = (rest, place) => say("about", named(place), rest);
  return places.filter(areSaid).reduceRight(about, text).replaceAll("。 ", "。");
}

const asSentence = (text) => capitalized(text) + (/[.?…。？]( \(.*\))?$/.test(text) ? "" : ".");

export function translationOf({ type, ctx }) {
  const lender = Object.keys(ALIKE).find((code) => ALIKE[code].split(/\s+/).includes(type));
  const name = [`said.${type}.${ctx.option}`, `said.${type}`, `said.${lender}`].find(canSay);
  return name ? say(name) : language !== "en" && PIECED[type];
}

/** The messages within an untranslated one stay in English too, so that no sentence is mixed. */
function worded(message, mayTranslate = true) {
  const translation = mayTranslate && translationOf(message);
  const template = translation || sentences[message.type];
  if (!template) return message.msg ?? message.type; // the server is newer than this page
  return filled(template, message.ctx, Boolean(translation) || language === "en");
}

const BLANK = /\{\{|\}\}|\{(\w*)(!r)?(?::([^}]*))?\}/g;
const FLAG = /(?<![\w-])--([a-z-]+)(?: ([a-z][a-z-]*|\{\w+\}))?/g;

function filled(template, ctx, mayTranslate) {
  return withLabels(template, ctx).replace(BLANK, (brace, name, isRepr, format = "") => {
    if (name === undefined) return brace[0];
    if (!name) return filled(say(format), ctx, mayTranslate);
    const items = [ctx[name]].flat();
    if (format.includes("|")) return format.split("|")[(ctx[name].length ?? ctx[name]) === 1 ? 0 : 1];
    const itemFormat = isRepr
      ? "quoted"
      : /^options?$/.test(name)
        ? "flag"
        : format || (name in menus.choices ? name : "");
    const texts = items.map((item) => formatted(item.type ? worded(item, mayTranslate) : item, itemFormat));
    const last = ["and", "or"].includes(format) && texts.length > 1 ? ` ${format} ${texts.pop()}` : "";
    const list = texts.join(format.startsWith(" ") ? format : format === ";" ? "; " : ", ") + last;
    return canSay(format) && say(format).includes("{0}") && format !== "quoted" ? say(format, list) : list;
  });
}

function formatted(value, format) {
  if (format === "quoted") return say("quoted", value);
  if (format === "where")
    return value.replace(/^.*?(?:line (\d+).*)?$/s, (_, at) => (at ? ` (${say("line", at)})` : ""));
  if (format === "flag") return labelOf(value);
  if (format === "sentence") return asSentence(value);
  if (format in menus.choices) return nameOf(format, value);
  if (typeof value !== "number") return value;
  const [, digits, style] = format.match(/\.(\d)([fg])/) ?? [];
  const precision = style === "g" ? "maximumSignificantDigits" : "maximumFractionDigits";
  return value.toLocaleString(language, { useGrouping: format.includes(","), [precision]: digits });
}

const labelOf = (option) => (canSay(option) ? say("quoted", say(option)) : option.replaceAll("_", " "));

/** Puts the label of its control in place of each flag, and the name of any value that follows it. */
export function withLabels(text, ctx = {}) {
  return text.replace(FLAG, (_, flag, next = "") => {
    const option = flag.replaceAll("-", "_");
    const value = next.startsWith("{") ? ctx[next.slice(1, -1)] : canSay(`${option}.${next}`) && next;
    if (value && canSay(option)) return say("quoted", say("about", say(option), nameOf(option, value)));
    return labelOf(option) + (next && ` ${next}`);
  });
}
