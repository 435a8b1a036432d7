// The book's controls, and those of each section.

import { button, fill, folded, h, hint, row } from "../common/dom.js";
import { levelsOf, menus, themes, usualLevel } from "../common/menus.js";
import { nameOf, say } from "../common/words.js";
import { PICTURES, file, files } from "../controls/files.js";
import { finerFields, hasListedPaper, hintOn, mazeFields, pageFields, usualWords } from "../controls/maze.js";
import { caption, menu, paragraphs, text, tick, whole } from "../controls/plain.js";
import { swatches, tiles } from "../controls/tiles.js";
import { nameFields } from "./class-fields.js";
import { fromTheme } from "./draft.js";
import { childrenOf } from "./names.js";
import { ownPictures, themeNamed, themeTiles, themesIn } from "./themes.js";

const isPaperback = ({ binding }) => binding === "kdp";

/** What the theme has for an option, if the book is in its language. */
function themed(draft, name) {
  const [theme, mixed] = themesIn(draft.values.theme).map(themeNamed);
  if (mixed && name === "title" && !fromTheme(draft)) return say("automatic");
  return (fromTheme(draft) ?? (theme?.lang === draft.values.lang ? theme : {}))[name] ?? "";
}

/** The built-in pages to tick, and the user's own. They are printed in the order of choosing. */
function pages(field) {
  const [builtIn, now] = [menus.choices[field.option], () => field.form.values[field.option] ?? []];
  const own = files(say("addPage"), `.pdf,${PICTURES}`, (item) => !builtIn.includes(item))(field);
  const boxes = builtIn.map((value) => {
    const onchange = () => {
      const items = box.checked ? [...now(), value] : now().filter((other) => other !== value);
      field.set(items.length ? items : undefined);
    };
    const box = h("input", { type: "checkbox", value, onchange });
    return box;
  });
  const show = (value) => {
    for (const box of boxes) box.checked = now().includes(box.value);
    own.show(value);
  };
  const ticks = boxes.map((box) => h("label", { className: "tick" }, box, nameOf("extra", box.value)));
  return { node: [h("div", { className: "ticks" }, ticks), own.node], show, isGroup: true };
}

export function bookFields(form, draftNow, sections) {
  const field = form.field.bind(form);
  const usualTitle = (values) => themed(draftNow(), "title") || usualWords("mazes")(values);
  const seed = whole(() => draftNow().seed);
  const keyPlaces = menus.choices.key.filter((place) => place !== "file"); // an answer is one file
  return [
    field("theme", themeTiles),
    themes.map(({ name }) => form.when(({ theme }) => theme === name, hintOn(`theme.${name}`))),
    folded(say("pictures"), field("pictures", ownPictures, { isQuiet: true })),
    field("title", caption(usualTitle)),
    sections,
    field("binding", tiles({ usual: "none" })),
    form.when((values) => !isPaperback(values) && hasListedPaper(values), field("paper", menu())),
    form.when(
      isPaperback,
      row(
        form.when(hasListedPaper, field("trim", menu({ choices: menus.choices.trim }), { option: "paper" })),
        field("stock", menu({ usual: "white" })),
      ),
    ),
    folded(say("classSet"), nameFields(form, draftNow)),
    folded(
      say("frontAndBack"),
      row(
        field(
          "title_page",
          tick(() => !childrenOf(draftNow())),
        ),
        field("section_pages", tick()),
      ),
      field("subtitle", text({ placeholder: () => themed(draftNow(), "subtitle") })),
      field("author", text()),
      field("front", pages),
      field("back", pages),
      field("copyright", paragraphs()),
      field("intro", paragraphs()),
    ),
    form.when(
      ({ binding = "none" }) => binding !== "none",
      folded(
        say("cover"),
        field(
          "blurb",
          paragraphs({ placeholder: (values) => (isPaperback(values) ? themed(draftNow(), "blurb") : "") }),
        ),
        form.when(
          isPaperback,
          field("cover_style", tiles()),
          field("cover_picture", file({ accept: PICTURES })),
          field("cover_color", swatches(say("automatic"))),
        ),
      ),
    ),
    folded(
      say("more"),
      field("color", swatches(say("automatic"))),
      row(
        field("key", menu({ choices: keyPlaces, usual: "page" })),
        field("keys_per_page", menu({ blank: say("automatic") })),
      ),
      row(field("lang", menu()), field("seed", seed)),
      pageFields(form),
      row(field("name_line", tick()), field("footer", tick(true))),
      row(field("large_print", tick()), field("mono", tick())),
      field("single_sided", tick()),
      field("exclude", files(say("addPlan"), ".toml")),
      hint(say("excludeHint")),
    ),
  ];
}

/** From one level to another. The last rises with the first, which is how a range is moved up. */
function levels({ set }) {
  const limits = ["levelFrom", "levelTo"].map((name, moved) => {
    const onchange = () => {
      const [first, last] = limits.map((limit) => Number(limit.value));
      set(first === last || (first > last && !moved) ? String(first) : `${first}-${last}`);
    };
    return h("select", { ariaLabel: say(name), onchange });
  });
  let listed;
  const show = (value, values) => {
    const options = () => listed.map((level) => new Option(level));
    if (listed !== levelsOf(values)) {
      listed = levelsOf(values);
      for (const limit of limits) fill(limit, options());
    }
    const [first, last = first] = value.split("-");
    [limits[0].value, limits[1].value] = [first, last];
  };
  return { node: h("div", { className: "span" }, limits[0], "–", limits[1]), show, isGroup: true };
}

export function sectionFields(form, draftNow, remove) {
  const field = form.field.bind(form);
  const isClass = () => childrenOf(draftNow());
  const hasOneEach = ({ each = 1 }) => isClass() && Number(each) === 1;
  const isOneOfSeveral = () => draftNow().sections.length > 1;
  const ownName = button(say("childsName"), () => form.change({ shape_text: "{name}" }), {
    className: "link",
  });
  const under = {
    word: form.when(isClass, ownName),
    message: form.when(isClass, hint(say("nameInMessage"))),
  };
  return [
    form.when(
      ({ title }) => isOneOfSeveral() || title !== undefined,
      field("title", text(), { label: say("sectionTitle") }),
    ),
    form.when(isOneOfSeveral, button(say("removeSection"), remove, { className: "link corner" })),
    row(
      // Two values, so that a book's count is never taken for each child's.
      form.when(() => !isClass(), field("count", whole(String(menus.usual.count)))),
      form.when(isClass, field("each", whole("1"), { option: "count" })),
      form.when((values) => !hasOneEach(values), field("level", levels, { label: say("levels") })),
      form.when(
        hasOneEach,
        field("one_level", menu({ choices: levelsOf, usual: usualLevel }), {
          option: "level",
          label: say("level"),
        }),
      ),
    ),
    form.when(({ choices }) => choices[0]?.isOpened, hint(say("fromPlan"))),
    folded(
      say("kind"),
      mazeFields(form, { isOpen: true, under }),
      finerFields(form),
      field("per_page", menu({ usual: 1 })),
    ),
  ];
}
