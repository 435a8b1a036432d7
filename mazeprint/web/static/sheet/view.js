// The worksheet: its preview, its buttons, and its address in the browser's history.

import { post, postForSheet } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { said } from "../common/messages.js";
import { Stage, paper } from "../common/stage.js";
import { say } from "../common/words.js";
import { isTyped } from "../controls/questions.js";
import { queryOf, readAddress } from "./address.js";
import { Editor } from "./editor.js";
import { sheetFields } from "./fields.js";

const editor = new Editor(edited);
const stage = new Stage(draw, ({ field }) => editor.form.fieldFor(field));
const sheet = paper();
const answer = button(say("showAnswer"), toggleAnswer);

let forOneSheet; // the buttons that a poster does not have
let address = null; // the query that the view last read or wrote
let isEdited = false; // since the address was read, so that a new maze is a step in the history
let typing = null; // the field of the last change, if that was typed
let typedStep = null; // and the one whose typing made the latest step, which its next letter replaces

const showsAnswer = () => answer.ariaPressed === "true";

function edited(pause, name) {
  isEdited = true;
  typing = pause ? name : null;
  stage.redraw(pause);
}

function toggleAnswer() {
  answer.ariaPressed = !showsAnswer();
  stage.redraw();
}

async function draw(signal) {
  const key = showsAnswer() ? "only" : "none";
  const request = editor.request();
  const file = await postForSheet({ ...request, key }, signal).catch((error) => {
    editor.refused(error);
    throw error;
  });
  const { id, about } = file;
  await sheet.show(file, say(showsAnswer() ? "keyOf" : "sheetOf", id), signal);
  editor.drawn(id, about, file.codes);
  sheet.cut(request.poster);
  for (const control of forOneSheet) control.hidden = Boolean(request.poster);

  const settings = editor.settings();
  const onChoice = request.id ? formerNotes(id, settings, about) : file.notes.slice(0, about.notes);
  await writeAddress(id, settings, onChoice, signal);
  return {
    options: { ...editor.request(), key },
    status: say("sheetFacts", about.level, id),
    notes: [
      ...onChoice,
      ...file.notes,
      editor.isOldLink && say("oldLink"),
      onFiles(settings),
      request.poster && say("howToPaste"),
    ],
  };
}

function onFiles(settings) {
  const own = Object.values(settings).filter((value) => value instanceof File);
  return own.length > 0 && say(own.some(isTyped) ? "questionsStayHere" : "fileStaysHere");
}

/** A maze drawn again by its ID comes without the notes on how it was chosen, which still hold. */
function formerNotes(id, asked, made) {
  if (history.state?.id === id) return history.state.notes;
  const isMissed = asked.level && Number(asked.level) !== made.level;
  return isMissed ? [said("level_missed", { asked: asked.level, got: made.level })] : [];
}

async function writeAddress(id, settings, notes, signal) {
  const former = new URLSearchParams(address);
  const isStep = isEdited && former.has("id") && former.get("id") !== id && !(typing && typing === typedStep);
  const query = await queryOf(
    id,
    { ...settings, questions: editor.form.values.questions },
    showsAnswer(),
    !isStep && former,
  );
  signal.throwIfAborted();
  if (isStep || !typing) typedStep = typing;
  history[isStep ? "pushState" : "replaceState"]({ id, notes }, "", query + location.hash);
  address = location.search;
}

function open() {
  sheet.claimPrinter();
  if (location.search === address) return;
  address = location.search;
  isEdited = false;
  typedStep = null;
  const { options, lost, showsAnswer } = readAddress();
  answer.ariaPressed = showsAnswer;
  editor.open(options, lost);
  if (lost.length) sheet.clear();
  stage.redraw();
}

const saveState = (lang) => ({ address, showsAnswer: showsAnswer(), editor: editor.saveState(lang) });

function resume(work) {
  address = work.address;
  answer.ariaPressed = work.showsAnswer;
  editor.resume(work.editor);
  stage.redraw();
}

export function sheetView(work) {
  const ask = ({ options }, format) => {
    return post(`maze.${format}`, format === "pdf" ? { ...options, key: "page" } : options);
  };
  const [printer, png] = (forOneSheet = [stage.printer(), stage.downloader("png", ask)]);
  const lesser = [answer, stage.downloader("svg", ask), png];
  const another = button(say("another"), () => editor.another());
  stage.node.append(
    sheet.node,
    h("div", { className: "actions lesser" }, lesser),
    stage.bar(another, printer, stage.downloader("pdf", ask)),
  );
  const controls = h("div", { className: "card" }, sheetFields(editor.form));
  if (work) resume(work);
  return { node: h("section", { className: "view sheet-view" }, controls, stage.node), open, saveState };
}
