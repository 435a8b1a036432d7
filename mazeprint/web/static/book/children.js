// The class as it will be printed. A child can be added, renamed, taken out, or given a level and a lesson.

import { button, fill, h, hint } from "../common/dom.js";
import { levelsOf } from "../common/menus.js";
import { newTicket } from "../common/store.js";
import { say } from "../common/words.js";
import { askForLesson, nameOfLesson } from "../controls/lesson.js";
import { showText } from "../controls/plain.js";
import { childrenOf, listed } from "./names.js";

const ANOTHER = "…"; // in the menu of lessons

export function children({ set, type }, draftNow) {
  const list = h("ol", { className: "children" });
  const heads = h(
    "div",
    { className: "child heads", ariaHidden: true },
    ["name", "level", "lesson"].map((word) => h("span", {}, say(word))),
  );
  const [count, notes] = [h("p", { className: "count" }), h("div")];
  const adder = button(say("addChild"), add, { className: "link" });
  const rows = new Map(); // by key, so that the keyboard keeps its place

  function add() {
    draftNow().added.push(newTicket());
    set(undefined);
    list.lastChild.querySelector("input").focus();
  }

  function rowFor(key) {
    const edit = (changes, report = set) => {
      const { edits } = draftNow();
      edits[key] = { ...edits[key], ...changes };
      report(undefined);
    };
    const toggle = () => {
      const draft = draftNow();
      if (draft.added.includes(key)) {
        draft.added = draft.added.filter((other) => other !== key);
        delete draft.edits[key];
        adder.focus();
      } else if (draft.removed.includes(key)) draft.removed = draft.removed.filter((other) => other !== key);
      else draft.removed.push(key);
      set(undefined);
    };
    return childRow((name) => edit({ name }, type), edit, toggle);
  }

  function show() {
    const draft = draftNow();
    const all = listed(draft);
    const lessons = [...new Set(all.map(({ child }) => child.lesson).filter(Boolean))];
    for (const key of rows.keys()) if (!all.some((one) => one.key === key)) rows.delete(key);
    for (const one of all) {
      if (!rows.has(one.key)) rows.set(one.key, rowFor(one.key));
      rows.get(one.key).show(one, draft.edits[one.key]?.name, lessons);
    }
    const nodes = all.map(({ key }) => rows.get(key).node);
    if (nodes.length !== list.children.length || nodes.some((node, place) => node !== list.children[place]))
      fill(list, nodes);
    count.textContent = `${say("children", childrenOf(draft)?.length ?? 0)} · ${say("perChild")}`;
    count.hidden = heads.hidden = !all.length;
    fill(notes, (draft.reading?.notes ?? []).map(hint));
  }
  return { node: [count, heads, list, adder, notes], show, isGroup: true };
}

function childRow(rename, edit, toggle) {
  const name = h("input", { autocomplete: "off", maxLength: 100, oninput: () => rename(name.value) });
  const level = h("select", { onchange: () => edit({ level: Number(level.value) || undefined }) });
  const lesson = h("select", { onchange: chooseLesson });
  const cross = button("", toggle, { className: "cross" });
  const node = h("li", { className: "child" }, name, level, lesson, cross);
  fill(
    level,
    new Option("–", ""),
    levelsOf({}).map((one) => new Option(one)),
  );
  let child, offered;

  function chooseLesson() {
    if (lesson.value !== ANOTHER) return edit({ lesson: lesson.value || undefined });
    lesson.value = child.lesson ?? "";
    askForLesson(lesson.ariaLabel, child.lesson, (other) => edit({ lesson: other }));
  }

  /** The lessons that other children have are offered, since a group shares one. */
  function show({ child: now, asRead, isOut }, typed, lessons) {
    child = now;
    showText(name, typed ?? child.name, String);
    name.placeholder = asRead?.name ?? "";
    if (String(lessons) !== offered) {
      const own = lessons.map((one) => new Option(nameOfLesson(one), one));
      fill(lesson, new Option("–", ""), own, new Option(say("chooseLesson"), ANOTHER));
    }
    offered = String(lessons);
    [level.value, lesson.value] = [child.level ?? "", child.lesson ?? ""];
    for (const [control, word] of [
      [name, "name"],
      [level, "level"],
      [lesson, "lesson"],
    ])
      Object.assign(control, {
        disabled: isOut,
        ariaLabel: say("about", asRead?.name ?? say("newChild"), say(word)),
      });
    node.classList.toggle("removed", isOut);
    cross.textContent = isOut ? "+" : "×";
    cross.ariaLabel = say(isOut ? "putBack" : "remove", child.name || say("newChild"));
  }
  return { node, show };
}
