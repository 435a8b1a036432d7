// The server's errors and notes, in the page's language.
//
// Each comes as a code (`type`) and its values (`ctx`). Its template is the word "said.CODE", or else
// the server's English sentence. docs/maintainers/web-page.md lists the blanks of a template.

import { menus, sentences } from "./menus.js";
import { canSay, capitalized, language, nameOf, say } from "./words.js";

/** Each code here lends its translation to the codes beside it. */
export const ALIKE = {
  encoding_unknown: "encoding_not_given encoding_mismatch",
  end_in_wall_pixel: "end_in_wall_square end_not_in_corridor",
  ends_give_both: "ends_give_one",
  ends_no_opening: "start_unmarked_no_gap finish_unmarked_no_gap",
  ends_unclear_marks: `ends_unknown_marks ends_unclear_openings ends_several_starts
    start_unmarked_open_edge finish_unmarked_open_edge`,
  font_lacks_character: "font_needed",
  grid_empty: "grid_all_alike grid_too_many_values",
  id_mistyped: "id_too_new",
  no_route_in_picture: "no_route_in_grid",
  page_is_a_key: "route_already_drawn",
  pages_use_id: `id_not_on_page solve_is_a_lesson solve_has_a_rule solve_id_has_a_rule
    picture_has_a_rule json_unknown_puzzle`,
  picture_doubtful_gap: "picture_blank_streak",
  picture_no_maze: "picture_no_plain_maze",
  picture_pen_ignored: "picture_pale_lines_ignored",
  read_dark_walls: "read_dark_bitmap",
  read_light_walls: "read_light_bitmap",
  read_sheet_values: "read_sheet_fills read_sheet_borders",
  read_walls_as_asked: "read_walls_from_border",
  server_busy: "server_stopping server_worker_stopped",
  shape_picture_not_of_id: "lesson_not_the_same id_not_in_theme",
  solve_unread_kind: "solve_binary_file",
};

/** Templates that are pieced together from other words, and so serve every language but English. */
export const PIECED = {
  all_of: "{items:;}",
  at_child: "{name}",
  at_childs_maze: "{number:mazeNumber} ({name})",
  at_cover: "{:cover}",
  at_many_mazes: "{numbers:mazeNumber}…",
  at_maze: "{number:mazeNumber}",
  at_mazes: "{numbers:mazeNumber}",
  grid_blank: "␣",
  kdp_thin_lines: "{:said.kdp_thin_line} {cure:sentence}",
  lesson_at_line: "{line:line}",
  mazes_at_level: "{mazes} ({got:levelNumber})",
  mazes_at_other_level: "{mazes} ({asked:levelNumber} → {got})",
  names_surname_first_several: "{:said.names_surname_first} (+{more})",
  no_route_from_found_end: "{:said.maze_has_no_route} ({positions}) {cure:sentence}",
  no_route_from_given_end: "{:said.maze_has_no_route} {cure:sentence}",
  numbers_for_child: "{numbers} ({name})",
  numbers_from_to: "{first}–{last}",
  one_of: "{items: / }",
  option_misspelled: "{:said.option_unknown} {nearest:didYouMean}",
  pages_none_solved: "{causes: }",
  pages_place: "{page:pageNumber}",
  positions_cut_short: "{positions}… (+{more})",
  read_walls_and_floor: "{:said.read_walls_as_asked} {:said.read_only_floor}",
  request_not_json: "{:notAPlan} ({reason})",
  request_too_large: "{megabytes:fault.tooLarge}",
  table_row: "{line:line} ({text:quoted})",
  value_misspelled: "{:said.value_not_one_of} {nearest:didYouMean}",
};

/** Notes, hints and places that only put into words what the page shows. */
export const UNSAID = `names_read_without_headings names_read_with_headings names_read_with_levels
  names_one_child names_two_children names_many_children
  kdp_cover_size pages_read_chosen pages_read_first svg_read_at_size read_dark_walls read_dark_bitmap
  read_floor_at_ends read_as_drawing read_as_cell_list route_in_squares route_in_cells route_in_pixels route_between_pixels
  positions_how_to_count in_section in_titled_section in_theme in_theme_entry`.split(/\s+/);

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
  const about = (rest, place) => say("about", capitalized(worded(place)), rest);
  return places.filter(areSaid).reduceRight(about, text).replaceAll("。 ", "。");
}

const asSentence = (text) => capitalized(text) + (/[.?…。？]( \(.*\))?$/.test(text) ? "" : ".");

function translationOf({ type, ctx }) {
  const lender = Object.keys(ALIKE).find((code) => ALIKE[code].split(/\s+/).includes(type));
  const name = [`said.${type}.${ctx.option}`, `said.${lender ?? type}`].find(canSay);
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
    const itemFormat = isRepr ? "quoted" : /^options?$/.test(name) ? "flag" : format;
    const texts = items.map((item) => formatted(item.type ? worded(item, mayTranslate) : item, itemFormat));
    const last = ["and", "or"].includes(format) && texts.length > 1 ? ` ${format} ${texts.pop()}` : "";
    const list = texts.join(format.startsWith(" ") ? format : format === ";" ? "; " : ", ") + last;
    return canSay(format) && say(format).includes("{0}") && format !== "quoted" ? say(format, list) : list;
  });
}

function formatted(value, format) {
  if (format === "quoted") return say("quoted", value);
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
