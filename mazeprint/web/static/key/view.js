// The answer key: of a sheet of ours by its ID, or of any maze from its file or photo.

import { post, postForSheet } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { Form, only, without } from "../common/form.js";
import { optionsOf, puzzlesWith, usualPaper } from "../common/menus.js";
import { Stage, paper } from "../common/stage.js";
import { language, say } from "../common/words.js";
import { GIVEN_AGAIN } from "../controls/maze.js";
import { isPdf, keyFields } from "./fields.js";
import { picker } from "./picker.js";

const LASTING = ["source", "paper", "lang", "mono"]; // all else is about one maze
const RIVALS = { theme: "shape_text", shape_text: "theme" }; // a wrong guess at one would block the other
const SHORTEST_ID = 16;
const TYPING_PAUSE = 300; // milliseconds

const form = new Form(changed);
const stage = new Stage(draw, ({ field }) => form.fieldFor(field));
const sheet = paper();
const marker = picker(mark);
const markButton = button(say("markEnds"), () => startMarking(!isMarking()), { ariaPressed: false });

let aside = {}; // the values of the source that is not in use

const bare = (id = "") => id.replace(/[\s-]/g, "").toUpperCase();
const isMarking = () => markButton.ariaPressed === "true";

function changed(changes, before, pause) {
  const [name] = Object.keys(changes);
  const isOtherId = name === "id" && bare(changes.id) !== bare(before.id);
  if (isOtherId || ["source", "file"].includes(name)) {
    form.values = { ...(name === "source" && aside), ...only(form.values, LASTING), ...changes };
    if (name === "source") aside = before;
    sheet.clear();
    stage.clearMessages();
  }
  if (name in RIVALS) form.values[RIVALS[name]] = undefined;
  if (["page", "dpi", "sheet"].includes(name))
    Object.assign(form.values, { start: undefined, finish: undefined });
  if (!["start", "finish"].includes(name)) showMarking(false);
  showPicker();
  stage.redraw(pause && TYPING_PAUSE);
}

function showPicker() {
  markButton.hidden = !form.values.picture || form.values.page === "all";
  marker.showEnds(form.values);
}

function showMarking(isOn) {
  markButton.ariaPressed = isOn;
  [marker.node.hidden, sheet.node.hidden] = [!isOn, isOn];
}

function startMarking(isOn) {
  showMarking(isOn);
  form.change({ start: undefined, finish: undefined });
  if (isOn) marker.focus();
}

/** The first tap is the start and the second the finish. A third begins again. */
function mark(position) {
  const { start, finish } = form.values;
  form.change(start && !finish ? { finish: position } : { start: position, finish: undefined });
}

/** Brings `values.picture` up to date. It is null for a maze that is text. */
async function lookAt({ file, page, dpi }, signal) {
  const { values } = form;
  if (values.lookedAt === `${page} ${dpi}`) return;
  const seen = await post("picture.jpg", { file, page, dpi }, signal);
  const picture = seen && JSON.parse(seen.header("X-Picture"));
  if (seen) await marker.show(seen.blob, picture, signal);
  signal.throwIfAborted();
  form.show(Object.assign(values, { picture, lookedAt: `${page} ${dpi}` }));
  showPicker();
}

async function drawOurs(options, signal) {
  if (bare(options.id).length < SHORTEST_ID) return { wanting: say("wanted.id") };
  try {
    const file = await postForSheet(options, signal);
    await sheet.show(file, say("keyOf", file.id), signal);
    // A key that came without its kind's options may still show them, if they are given.
    const { puzzle: ofPuzzle } = file.about;
    if (!form.values.ofPuzzle)
      form.show(Object.assign(form.values, { ofPuzzle, isOptional: optionsOf(ofPuzzle).length > 0 }));
    return {
      route: "maze",
      options,
      notes: file.notes,
      status: say("sheetFacts", file.about.level, file.id),
    };
  } catch (error) {
    if (!signal.aborted && GIVEN_AGAIN.includes(error.field)) askFor(error.field);
    throw error;
  }
}

/** A shape and a kind's options are kept apart, since one ID may need both. */
function askFor(option) {
  const [{ values }, [puzzle]] = [form, puzzlesWith(option)];
  if (puzzle) values.ofPuzzle ??= puzzle;
  else values.needs = option;
  form.show();
}

/** Solves every page of a PDF. The preview, the SVG and the PNG are of the first that has a key. */
async function drawBooklet(options, signal) {
  stage.tell(say("solving"));
  const routes = await post("solve.json", options, signal);
  const { page } = JSON.parse(await routes.blob.text()).pages[0];
  const shown = { ...options, page };
  await sheet.show(await post("solve.svg", shown, signal), say("keyOf", options.file.name), signal);
  const status = say("firstOfAll", page);
  return { route: "solve", options: shown, ofPdf: options, notes: routes.notes, status };
}

async function drawOther(options, signal) {
  if (!options.file) return { wanting: say("wanted.file") };
  await lookAt(options, signal);
  if (options.page === "all") return drawBooklet(options, signal);
  if (isMarking() && !options.finish)
    return { wanting: say(options.start ? "wanted.finish" : "wanted.start") };
  stage.tell(say("solving"));
  try {
    const file = await post("solve.svg", options, signal);
    await sheet.show(file, say("keyOf", options.file.name), signal);
    if (marker.node.contains(document.activeElement)) markButton.focus({ preventScroll: true });
    showMarking(false);
    return { route: "solve", options, notes: file.notes, status: say("checkTheKey") };
  } catch (error) {
    if (signal.aborted || !form.values.picture) throw error;
    showMarking(true); // there is no key to show, and other ends may be the cure
    if (!error.isAboutEnds) throw error;
    // With both ends on its floor, the fault is the maze's, and the same taps would not help.
    const isBlocked = options.start && options.finish && error.code.startsWith("no_route");
    throw Object.assign(error, { field: undefined, advice: say(isBlocked ? "isBlocked" : "tapTheEnds") });
  }
}

function draw(signal) {
  const usual = isPdf(form.values) ? undefined : usualPaper(); // a PDF's page keeps its own
  const options = { paper: usual, ...form.options(), key: "only" };
  return (form.values.source === "ours" ? drawOurs : drawOther)(options, signal);
}

/** Fetches a download. The key of an uploaded maze is named after its file. */
async function ask({ route, options, ofPdf = options }, format) {
  const file = await post(`${route}.${format}`, format === "pdf" ? ofPdf : options);
  return options.file ? { ...file, name: `${options.file.name.replace(/\.\w+$/, "")}-key.${format}` } : file;
}

/** The state to restore after a change of language. The picture is then fetched again. */
function saveState(other) {
  const lang = form.values.lang === language ? other : form.values.lang;
  return { values: { ...without(form.values, ["lookedAt"]), lang }, aside: without(aside, ["lookedAt"]) };
}

export function keyView(work = { values: { source: "ours", lang: language }, aside }) {
  const lesser = [markButton, stage.downloader("svg", ask), stage.downloader("png", ask)];
  stage.node.append(
    sheet.node,
    marker.node,
    h("div", { className: "actions lesser" }, lesser),
    stage.bar(stage.printer(), stage.downloader("pdf", ask)),
  );
  const controls = h("div", { className: "card" }, keyFields(form));
  [form.values, aside] = [work.values, work.aside];
  form.change({});
  return {
    node: h("section", { className: "view key-view" }, controls, stage.node),
    open: sheet.claimPrinter,
    saveState,
  };
}
