// What this server offers. Every menu on the page is made from it.

export const load = async (address) => (await fetch(address)).json();

const SOURCES = ["static/menus.json", "api/themes.json", "api/messages.json"];
export const [menus, themes, sentences] = await Promise.all(SOURCES.map(load));

export const LEVELS = Array.from({ length: menus.most.level }, (_, index) => index + 1);

export const PUZZLES = Object.keys(menus.puzzles); // the kinds of puzzle; the first is the default
export const optionsOf = (puzzle) => Object.keys(menus.puzzles[puzzle].options);

/** The kind of puzzle that these options name, or else imply by having one of its own. */
export const puzzleOf = (options) =>
  options.puzzle ?? PUZZLES.find((one) => optionsOf(one).some((name) => options[name])) ?? PUZZLES[0];

/** The values of an option that a form's kind of puzzle takes. Undefined if it takes them all. */
export const takenOf = (option, { puzzle = PUZZLES[0] }) => menus.puzzles[puzzle]?.takes[option];

/** Whether that kind leaves the user no choice of this option. */
export const isRefused = (option, values) => takenOf(option, values)?.length < 2;

export function usualPaper() {
  return menus.usual.paper ?? (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
}

export const newSeed = () => Math.floor(Math.random() * 1e6);
