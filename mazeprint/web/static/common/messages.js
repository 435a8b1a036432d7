// The server's errors and notes, in the page's words.

import { KNOWN, SHOWN } from "./known-messages.js";
import { menus } from "./offer.js";
import { canSay, nameOf, number, say } from "./words.js";

/** Why something cannot be done. `field` is the option to change, in `section` if in a book. */
export class Refusal extends Error {
  constructor(message, field, section) {
    super(message);
    Object.assign(this, { field, section });
  }
}

// A message about a part of a book is "where: cause", or as an error "where: field: cause".
const SECTION = /^section (\d+)(?: \((?:'.*?'|".*?")\))?[,:] /;
const WHERE = /^((?:mazes? \d|the maze for |ID |theme )(?:\('.*?'\)|[^:])*|the cover): /;

const TYPED_LESSON = /,? (?:as in|such as) [a-z]+:\S+/; // the page has a menu and blanks for that
const COUNTED_ENDS = / \(positions are in pixels[^)]*\)/g; // here they are tapped

export function refusalOf({ loc: [, field], msg, type }) {
  const message = msg.replace(SECTION, "");
  const where = message.match(WHERE)?.[0] ?? "";
  const cause = message.slice(where.length);
  const text = located(where + (cause.startsWith(`${field}: `) ? cause.slice(field.length + 2) : cause));
  const refusal = new Refusal(text, field, Number(msg.match(SECTION)?.[1]));
  refusal.willRecur = field !== "reroll"; // a swap that failed is not asked for again
  refusal.isAboutEnds =
    type === "no_route" || ["start", "finish"].includes(field) || /--(start|finish)(?!-)/.test(msg);
  return refusal;
}

/** Null for a note that the page has no need of. */
export function explained(message) {
  return SHOWN.some((pattern) => pattern.test(message)) ? null : located(message);
}

/** With the maze or the child that it is about. */
function located(message) {
  const where = message.match(WHERE)?.[1] ?? "";
  const child = where.match(/^the maze for ([^,]+)/)?.[1];
  const numbers = where
    .match(/^mazes? (.*)/)?.[1]
    .replaceAll(" to ", "–")
    .replace(/ for ([^,]+)/g, " ($1)");
  const subject = child ?? (numbers && say("mazeNumber", numbers.replace(/ and others.*/, "…")));
  const text = inOurLanguage(message.replace(WHERE, ""));
  return subject ? say("about", subject, text) : text;
}

/** A cause that the page does not know stays in English, but names the page's controls. */
function inOurLanguage(cause) {
  for (const [name, pattern] of Object.entries(KNOWN)) {
    const caught = cause.match(pattern)?.slice(1);
    if (caught) return say(`said.${name}`, ...caught.map((part = "") => withControls(inOurWords(part))));
  }
  const text = withControls(cause.replace(TYPED_LESSON, "").replace(COUNTED_ENDS, ""));
  return text[0].toUpperCase() + text.slice(1) + (/[.?…]$/.test(text) ? "" : ".");
}

/** The small words of a list that a pattern has caught. */
function inOurWords(part) {
  if (/^\d+\.\d+$/.test(part)) return number(Number(part));
  return part.replace(/'[^']*'|\b(and|or)\b|\bline (\d+)/g, (quoted, link, line) => {
    if (line) return say("said.line", line);
    return link ? say(`said.${link}`) : quoted;
  });
}

// What is in quotation marks is the user's own, and is left alone.
const OPTION =
  /(?<!\w)'[^']*'|(?<![\w-])--([a-z-]+)(?: ([a-z\d][a-z\d.-]*[a-z\d]))?|\b([a-z]+(?:_[a-z]+)+)\b(?!\.)/g;

function withControls(text) {
  return text.replace(OPTION, (all, flag, next, bare) => {
    if (!flag && !bare) return say("quoted", all.slice(1, -1));
    const option = bare ?? flag.replaceAll("-", "_");
    if (!menus.options.includes(option)) return all;
    if (!canSay(option)) return all.replace(/^--/, "").replace(/[_-]/g, " ");
    const isValue = menus.choices[option]?.includes(next) || (option === "paper" && /\d/.test(next));
    if (isValue) return say("quoted", say("about", say(option), nameOf(option, next)));
    return say("quoted", say(option)) + (next ? ` ${next}` : "");
  });
}
