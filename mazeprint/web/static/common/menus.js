// What this server offers. Every menu on the page is made from it.

export const load = async (address) => (await fetch(address)).json();

const SOURCES = ["static/menus.json", "api/themes.json", "api/messages.json"];
export const [menus, themes, sentences] = await Promise.all(SOURCES.map(load));

export const PUZZLES = Object.keys(menus.puzzles); // the kinds of puzzle; the first is the default
export const optionsOf = (puzzle) => Object.keys(menus.puzzles[puzzle].options);

export const OWN_OPTIONS = [...new Set(PUZZLES.flatMap(optionsOf))];
export const puzzlesWith = (option) => PUZZLES.filter((puzzle) => optionsOf(puzzle).includes(option));

const takersOf = (options) => OWN_OPTIONS.filter((name) => options[name]).map(puzzlesWith);

/** The kind of puzzle that the server infers. An option that several kinds have implies none. */
export const impliedBy = (options) => takersOf(options).find(({ length }) => length === 1)?.[0] ?? PUZZLES[0];

/** The kind of puzzle that these options name, or else the first that has one of them. */
export const puzzleOf = (options) => options.puzzle ?? takersOf(options)[0]?.[0] ?? PUZZLES[0];

/** The values of an option that a form's kind of puzzle takes. Undefined if it takes them all. */
export function takenOf(option, { puzzle, kind }) {
  const { takes, takesInScene } = menus.puzzles[puzzle] ?? menus.puzzles[PUZZLES[0]];
  return (kind === "scene" && !takes.scene ? takesInScene : takes)[option];
}

/** Whether that kind leaves the user no choice of this option. */
export const isRefused = (option, values) => takenOf(option, values)?.length < 2;

/** Whether that kind's shape is its answer, which nothing on the puzzle may tell. */
export const hidesShape = ({ puzzle = PUZZLES[0] }) => Boolean(menus.puzzles[puzzle]?.hidesShape);

export const levelsOf = (values) => takenOf("level", values);

/** A value as a form's kind of puzzle can take it: the nearest levels, or else no value. */
export function fitted(option, value, values) {
  const taken = takenOf(option, values);
  if (!taken || value === undefined) return value;
  if (option !== "level") return taken.map(String).includes(String(value)) ? value : undefined;
  const nearest = (level) => Math.min(Math.max(level, taken[0]), taken.at(-1)) || level;
  return [...new Set(String(value).split("-").map(nearest))].join("-");
}

export const usualLevel = (values) => fitted("level", menus.usual.level, values);

export function usualPaper() {
  return menus.usual.paper ?? (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
}

export const newSeed = () => Math.floor(Math.random() * 1e6);
