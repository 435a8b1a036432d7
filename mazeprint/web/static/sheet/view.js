// The worksheet: its preview, its buttons, and its address in the browser's history.

import { post, postForSheet } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { menus } from "../common/menus.js";
import { said } from "../common/messages.js";
import { Stage, paper } from "../common/stage.js";
import { amend, kept, newTicket } from "../common/store.js";
import { say } from "../common/words.js";
import { Editor } from "./editor.js";
import { sheetFields } from "./fields.js";

const editor = new Editor(edited);
const stage = new Stage(draw, ({ field }) => editor.form.fieldFor(field));
const sheet = paper();
const answer = button(say("showAnswer"), toggleAnswer);

let address = null; // the query that the view last read or wrote
let isEdited = false; // since the address was read, so that a new maze is a step in the history

const showsAnswer = () => answer.ariaPressed === "true";

function edited(pause) {
  isEdited = true;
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

  const settings = editor.settings();
  const onChoice = request.id ? formerNotes(id, settings, about) : file.notes.slice(0, about.notes);
  await writeAddress(id, settings, onChoice, signal);
  const hasFile = Object.values(settings).some((value) => value instanceof File);
  return {
    options: { ...editor.request(), key },
    status: say("sheetFacts", about.level, id),
    notes: [...onChoice, ...file.notes, editor.isOldLink && say("oldLink"), hasFile && say("fileStaysHere")],
  };
}

/** A maze drawn again by its ID comes without the notes on how it was chosen, which still hold. */
function formerNotes(id, asked, made) {
  if (history.state?.id === id) return history.state.notes;
  const isMissed = asked.level && Number(asked.level) !== made.level;
  return isMissed ? [said("level_missed", { asked: asked.level, got: made.level })] : [];
}

async function writeAddress(id, settings, notes, signal) {
  const query = await queryOf(id, settings, showsAnswer());
  signal.throwIfAborted();
  const former = new URLSearchParams(address).get("id");
  const isStep = isEdited && former && former !== id;
  history[isStep ? "pushState" : "replaceState"]({ id, notes }, "", query + location.hash);
  address = location.search;
}

function open() {
  sheet.claimPrinter();
  if (location.search === address) return;
  address = location.search;
  isEdited = false;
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
  const lesser = [answer, stage.printer(), stage.downloader("svg", ask), stage.downloader("png", ask)];
  const another = button(say("another"), () => editor.another());
  stage.node.append(
    sheet.node,
    h("div", { className: "actions lesser" }, lesser),
    stage.bar(another, stage.downloader("pdf", ask)),
  );
  const controls = h("div", { className: "card" }, sheetFields(editor.form));
  if (work) resume(work);
  return { node: h("section", { className: "view sheet-view" }, controls, stage.node), open, saveState };
}

// The address holds the sheet's ID and its settings. A file stays in this browser, under a ticket.
const MOST_FILES = 12;
const files = new Map(await kept("sheet files")); // by ticket, the newest last

async function ticketFor(file) {
  const known = [...files].find(([, other]) => other === file);
  if (known) return known[0];
  const ticket = newTicket();
  files.set(ticket, file);
  await amend("sheet files", (others = []) => [...others, [ticket, file]].slice(-MOST_FILES));
  return ticket;
}

async function queryOf(id, options, showsAnswer) {
  const query = new URLSearchParams({ id });
  for (const [name, value] of Object.entries({ ...options, id })) {
    query.set(name, menus.uploads.includes(name) ? await ticketFor(value) : value);
  }
  if (showsAnswer) query.set("answer", 1);
  return `?${query}`;
}

/** `lost` names the files that this browser does not have. */
function readAddress() {
  const query = new URLSearchParams(location.search);
  const options = Object.fromEntries([...query].filter(([name]) => menus.sheetOptions.includes(name)));
  const lost = menus.uploads.filter((name) => options[name] && !files.has(options[name]));
  for (const name of menus.uploads) options[name] = files.get(options[name]);
  return { options, lost, showsAnswer: query.has("answer") };
}
