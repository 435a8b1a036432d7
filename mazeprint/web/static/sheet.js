// The worksheet: its form, its live preview, and its place in the address bar.

import { askForMaze, filled, save, without } from "./api.js";
import { clearErrors, say, showError } from "./feedback.js";

const AGES = ["3–4", "4–5", "5–6", "6–7", "7–8", "8–9", "9–11", "11–13", "13 and up", "16 and up"];
// An ID stands for all of these.
const IN_THE_ID = ["level", "size", "seed", "grid", "shape", "outline", "algorithm", "entrance", "exit", "loops", "weave"];
const TYPING_PAUSE = 250;

const element = (id) => document.getElementById(id);
const form = element("sheet");
const fields = form.elements;
const [stage, preview, status, answer] = ["stage", "preview", "sheet-status", "answer"].map(element);
const pageRule = new CSSStyleSheet();

let shown = null; // the options that give exactly the maze in the preview
let latest = new AbortController();
let timer;

export const sheetOptions = () => filled(form);
const showsAnswer = () => answer.getAttribute("aria-pressed") === "true";

function newSeed() {
  fields.seed.value = Math.floor(Math.random() * 1e6);
}

function restore() {
  const local = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
  const state = new URLSearchParams(location.search);
  if (!state.has("paper")) state.set("paper", document.body.dataset.paper || local);
  if (![...fields.paper.options].some(({ value }) => value === state.get("paper"))) {
    fields.paper.add(new Option(state.get("paper"), state.get("paper")));
  }
  for (const control of fields) {
    const value = state.get(control.name);
    if (value === null || control.type === "file") continue;
    if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
    else control.value = value;
  }
  if (!fields.seed.value) newSeed();
  answer.setAttribute("aria-pressed", state.has("answer"));
}

/** A maze has one shape, and a level or a size: the choice just made replaces the others. */
function reconcile(changed) {
  const shapes = ["shape", "shape_text", "shape_file"];
  if (shapes.includes(changed)) {
    for (const name of ["shape_text", "shape_file"]) if (name !== changed) fields[name].value = "";
  }
  if (changed === "level") fields.size.value = "";
  if (fields.shape_text.value.trim() || fields.shape_file.value) {
    for (const radio of fields.shape) radio.checked = false;
  } else if (!fields.shape.value) {
    fields.shape.value = "rectangle";
  }
  element("outline").disabled = fields.grid.value === "circle";
  const level = `${fields.level.value} · ages ${AGES[fields.level.value - 1]}`;
  element("level-name").value = fields.size.value ? "follows the exact size" : level;
}

/** Whatever was asked for before is out of date from this moment. */
function refreshAfter(pause) {
  latest.abort();
  clearTimeout(timer);
  stage.setAttribute("aria-busy", true);
  timer = setTimeout(refresh, pause);
}

async function refresh() {
  const { signal } = (latest = new AbortController());
  if (!fields.seed.value.trim()) newSeed();
  const options = without(sheetOptions(), fields.size.value.trim() ? ["level"] : []);
  const state = { ...without(options, ["shape_file"]), ...(showsAnswer() && { answer: 1 }) };
  history.replaceState(null, "", `?${new URLSearchParams(state)}${location.hash}`);
  say(status, ["drawing…"]);
  try {
    const maze = await askForMaze("svg", { ...options, key: showsAnswer() ? "only" : "none" }, signal);
    const [, width, height] = (await maze.blob.text()).match(/viewBox="0 0 (\S+) (\S+?)"/);
    if (signal.aborted) return;
    URL.revokeObjectURL(preview.src);
    preview.src = URL.createObjectURL(maze.blob);
    preview.alt = `${showsAnswer() ? "The answer key" : "The worksheet"} of maze ${maze.id}`;
    pageRule.replaceSync(`@page { size: ${width}mm ${height}mm; margin: 0 }`);
    shown = { ...without(options, IN_THE_ID), id: maze.id, key: showsAnswer() ? "only" : "none" };
    clearErrors(form);
    const unshared = options.shape_file ? ["a link to this page will not carry your picture"] : [];
    say(status, [`maze ${maze.id} is ready`, ...maze.notes, ...unshared]);
  } catch (error) {
    if (signal.aborted) return;
    showError(form, status, error);
  }
  stage.setAttribute("aria-busy", false);
}

async function download(format) {
  if (!shown) return;
  stage.setAttribute("aria-busy", true);
  say(status, [`making the ${format.toUpperCase()}…`]);
  try {
    const file = await askForMaze(format, format === "pdf" ? { ...shown, key: "page" } : shown);
    save(file);
    say(status, [`saved as ${file.name}`]);
  } catch (error) {
    showError(form, status, error);
  }
  stage.setAttribute("aria-busy", false);
}

export function startSheet() {
  document.adoptedStyleSheets = [pageRule];
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    reconcile(target.name);
    refreshAfter(["text", "number", "range"].includes(target.type) ? TYPING_PAUSE : 0);
  });
  element("another").addEventListener("click", () => {
    newSeed();
    refreshAfter(0);
  });
  answer.addEventListener("click", () => {
    answer.setAttribute("aria-pressed", !showsAnswer());
    refreshAfter(0);
  });
  element("print").addEventListener("click", () => window.print());
  for (const button of document.querySelectorAll("[data-download]")) {
    button.addEventListener("click", () => download(button.dataset.download));
  }
  restore();
  reconcile();
  refreshAfter(0);
}
