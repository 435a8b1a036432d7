// A draft with no `format`, as the first release kept it, in today's form and with the same mazes.

import { postForJson } from "../common/api.js";
import { only } from "../common/form.js";
import { groundsOf, mazesOf, newChoice, takeMazes } from "./choices.js";
import { apartFromTheme, newDraft } from "./draft.js";
import { keysOf, ownersOf, readNames, sourceOf, textOf } from "./names.js";
import { sent } from "./uploads.js";

const FROM_A_THEME = ["title", "subtitle", "blurb", "color", "cover_color"];

export async function upgraded({ themeOfPlan, ...stored }) {
  if (stored.format) return stored;
  const draft = { ...newDraft(), ...stored, sections: [] };
  await upgradeNames(draft);
  let fromTheme;
  for (const { pins, opened, ...section } of stored.sections) {
    const choices = [];
    for (const one of new Set([pins, opened].filter(Boolean))) {
      const outline = await outlineOf(one, draft);
      const { level, size, theme, ...asked } = (one.isOpened && outline?.plan.section[0].asked) || {};
      if (one === pins) Object.assign(section, { ...asked, ...section });
      choices.push(choiceOf(one, asked, outline?.mazes ?? [], draft));
      fromTheme ??= outline?.plan.from_theme;
    }
    draft.sections.push({ ...section, choices });
  }
  const hasPlansTheme = themeOfPlan && themeOfPlan === draft.values.theme;
  return hasPlansTheme ? { ...draft, ...apartFromTheme(draft.values, fromTheme) } : draft;
}

/** Its reading held a plan's children, or else those of the list who had not been removed. */
async function upgradeNames(draft) {
  const { reading, values } = draft;
  draft.lastList.text = textOf(draft);
  draft.reading = null;
  if (reading?.source === null) draft.planNames = reading.children;
  const isCurrent = reading?.source === JSON.stringify([values.list_file ?? values.list, values.name_column]);
  if (!isCurrent || reading.isRefused) return;
  await readNames(draft, new AbortController().signal).catch(() => {});
  const [all, left] = [draft.reading?.children ?? [], reading.children];
  const [everyone, staying] = [keysOf(all), keysOf(left)];
  draft.removed = everyone.filter((key) => !staying.includes(key));
  // If the list is read otherwise today, the children are still those that the user saw.
  if (JSON.stringify(all.filter((_, place) => staying.includes(everyone[place]))) !== JSON.stringify(left))
    draft.reading = { ...reading, source: sourceOf(draft) };
}

/** The server knows the levels of the mazes, and what can be told of how they were asked for. */
function outlineOf({ planned, grounds }, { values, files }) {
  const [, , names] = JSON.parse(grounds);
  const book = {
    ...only(values, [...FROM_A_THEME, "lang", "large_print", "encoding"]),
    names,
    section: [planned],
  };
  return postForJson("plan.json", sent(book, files)).catch(() => null);
}

function choiceOf({ planned, notes, isOpened, grounds }, asked, mazes, draft) {
  const [options, theme, names, seed, page] = JSON.parse(grounds);
  const [lang, landscape, large_print, isFolded, per_page] = isOpened ? [] : page;
  const book = { theme, seed, lang, landscape, large_print, binding: isFolded && "fold" };
  const choice = newChoice(groundsOf(book, { ...asked, ...options, per_page }, draft.files), isOpened);
  const owners = ownersOf({ ...newDraft(), planNames: names ?? [] });
  const levels = mazes.map(({ level }) => level);
  takeMazes(choice, owners, planned.ids, levels, isOpened);
  for (const maze of mazesOf(choice)) maze.isSwapped = Object.values(draft.swaps).includes(maze.pin.id);
  return { ...choice, notes, titleOfPlan: draft.values.title ?? planned.title };
}
