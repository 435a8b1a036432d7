// The book: its pages, its facts, its files and its plan.

import { post, postForJson } from "../common/api.js";
import { button, h, hint } from "../common/dom.js";
import { Refusal, explained } from "../common/messages.js";
import { Stage } from "../common/stage.js";
import { language, number, say } from "../common/words.js";
import { chooser } from "../controls/files.js";
import { fromTheme, newDraft, notOnDisk, sent, storeUploads, uploadsOf } from "./draft.js";
import { Editor } from "./editor.js";
import { firstFew, handPicked, pinnedSections, takeSwaps } from "./mazes.js";
import { readNames } from "./names.js";
import { claimBook, keepBook, lastBook, otherBooks, turnToNewBook } from "./storage.js";
import { Thumbnails } from "./thumbnails.js";

const TYPING_PAUSE = 400; // milliseconds; a book is more work than a sheet
const INCH = 25.4;

const editor = new Editor(edited);
const stage = new Stage(draw, (error) => editor.fieldFor(error));
const thumbnails = new Thumbnails(swap, (onCover) => stage.note([...notes, ...onCover]));
const coverButton = stage.saver(say("coverPdf"), ({ fields }) => post("cover.pdf", fields), { hidden: true });
const others = otherBooks(show);

let outline = null; // the server's, of the book on the screen
let swaps = []; // the numbers of its mazes that are yet to be swapped
let isEdited = true; // in another way than that, since it was drawn
let notes = [];

function show(draft) {
  editor.take(draft);
  redraw();
}

function edited(pause) {
  claimBook();
  redraw(pause);
}

function redraw(pause) {
  isEdited = true;
  keepBook(editor.draft).then(others.show);
  thumbnails.pause();
  stage.redraw(pause && TYPING_PAUSE);
}

function swap(maze) {
  claimBook();
  swaps.push(maze);
  editor.draft.isUnsaved = true;
  thumbnails.pause();
  stage.redraw();
}

async function draw(signal) {
  const { draft } = editor;
  await storeUploads(draft, signal);
  await readNames(draft, signal).finally(() => editor.show());
  const book = editor.bookOptions();
  await showFirstPages(book, signal).catch(() => signal.throwIfAborted()); // any fault is the whole book's too
  const section = await pinnedSections(draft, book, editor.sectionOptions(), signal, stage);
  const former = outline;
  const swapped = await plan({ ...withThemeOfPlan(book, fromTheme(draft)), section }, signal);

  const fields = sent(outline.plan, draft.files);
  coverButton.hidden = book.binding !== "kdp" || book.key === "only";
  thumbnails.show(outline, fields, !coverButton.hidden, swapped);
  editor.show();
  const onChoice = draft.sections.flatMap(({ choices }) => choices[0].notes);
  notes = [...onChoice, ...outline.coded_notes].map(explained);
  if (former && dropsHandPicked(former, outline)) notes.push(say("setAside"));
  if (book.binding === "fold") notes.push(say("howToFold"));
  if (!(await keepBook(draft))) notes.push(say("notKept"));
  return { fields, notes, status: facts(outline, book.names) };
}

async function showFirstPages(book, signal) {
  const few =
    book.binding !== "fold" && (await firstFew(editor.draft, book, editor.sectionOptions(), signal));
  if (!few) return;
  stage.tell(say("choosing"));
  // So few pages cannot be bound.
  const loose = {
    ...book,
    section: [few],
    key: "none",
    binding: undefined,
    stock: undefined,
    back: undefined,
  };
  const first = await postForJson(
    "plan.json",
    sent({ ...loose, mono: book.mono ?? isBlackInk(book) }, editor.draft.files),
    signal,
  );
  signal.throwIfAborted();
  await thumbnails.showFirst(first, sent(first.plan, editor.draft.files));
  signal.throwIfAborted();
}

const isBlackInk = ({ binding, stock = "white" }) => binding === "kdp" && !stock.includes("color");

const withThemeOfPlan = (book, from_theme) =>
  from_theme ? { ...from_theme, ...book, theme: undefined, from_theme } : book;

/** Whether an edit left out a hand-picked maze. Removing a child does not count. */
function dropsHandPicked(before, after) {
  if (after.plan.names?.length < before.plan.names?.length) return false;
  const has = ({ mazes }, id) => mazes.some((maze) => maze.id === id);
  const isGone = ({ pin }) => has(before, pin.id) && !has(after, pin.id);
  return handPicked(editor.draft.sections).some(isGone);
}

/** Renews the outline. Returns the mazes that were swapped, if nothing else has changed. */
async function plan(book, signal) {
  const idsIn = ({ section }) => JSON.stringify(section.map(({ ids }) => ids.map((pin) => pin.id ?? pin)));
  const reroll = outline && idsIn(book) === idsIn(outline.plan) ? [...swaps] : [];
  const fresh = await postForJson("plan.json", sent({ ...book, reroll }, editor.draft.files), signal).catch(
    (error) => {
      if (!signal.aborted && error.isAboutRequest) swaps = []; // otherwise they wait for the server
      throw error;
    },
  );
  signal.throwIfAborted();
  swaps = [];
  if (reroll.length) takeSwaps(editor.draft, outline, fresh);
  const isAlike = !isEdited && JSON.stringify(fresh.pages) === JSON.stringify(outline.pages);
  outline = fresh;
  isEdited = false;
  return isAlike ? reroll : null;
}

function facts({ mazes, pages, spine }, children) {
  const inAll = say("mazes", mazes.length);
  const perChild =
    children && `${say("children", children.length)} × ${mazes.length / children.length} = ${inAll}`;
  const known = [perChild ?? inAll, say("pageCount", pages.length)];
  if (spine) known.push(say("spine", number(spine / INCH, 3), number(spine, 1)));
  return known.join(" · ");
}

/** A file that was typed here or had to be renamed is saved too, since the user has none of that name. */
async function savePlan({ fields }) {
  const [{ draft }, hasFiles] = [editor, Object.keys(fields).length > 1];
  const lacking = notOnDisk(outline.plan, draft.files);
  const file = await post("book.toml", fields);
  draft.isUnsaved = false;
  keepBook(editor.draft);
  const alongside = lacking.map(([name, blob]) => ({ name, blob }));
  return { ...file, alongside, advice: hasFiles && say("keepFiles") };
}

/** Opens a plan or any book file, which is chosen together with the pictures that it names. */
async function openPlan(chosen) {
  const book = chosen.find(({ name }) => /\.(toml|json)$/i.test(name)) ?? chosen[0];
  const pictures = chosen.filter((file) => file !== book);
  const unusable = chosen.find((file) => file.fault);
  try {
    if (unusable) throw new Refusal(say("about", unusable.name, unusable.fault));
    stage.tell(say("opening"));
    const opened = await postForJson("plan.json", { book, ...uploadsOf(pictures) });
    if (editor.draft.isUnsaved && !confirm(say("openPlanSure"))) return stage.redraw();
    editor.open(opened, Object.fromEntries(pictures.map((file) => [file.name.normalize("NFC"), file])));
  } catch (error) {
    stage.fail(new Refusal(say("about", say("notOpened"), faultInPlan(error))));
  }
}

/** Why a plan did not open. A setting has its name in the file, where it must be corrected. */
function faultInPlan({ code, field, message }) {
  if (code === "encoding_unknown") return say("notAPlan");
  return field && field !== "book" && !code.startsWith("upload_")
    ? say("about", say("quoted", field), message)
    : message;
}

function chooseOtherMazes() {
  if (!handPicked(editor.draft.sections).length || confirm(say("otherMazesSure"))) editor.chooseOtherMazes();
}

/** This volume stays among the browser's books. */
async function nextVolume({ fields }) {
  const { blob } = await post("book.toml", fields);
  claimBook();
  await keepBook(editor.draft);
  turnToNewBook();
  editor.take(structuredClone(editor.draft));
  editor.followOn(blob);
}

function startAgain() {
  if (!confirm(say("startAgainSure"))) return;
  claimBook();
  show(newDraft());
}

/** A book that was in the page's language changes with it, unless it has hand-picked mazes. */
async function saveState(lang) {
  const { values, sections } = editor.draft;
  if (values.lang === language && !handPicked(sections).length) values.lang = lang;
  await keepBook(editor.draft);
}

export async function bookView() {
  const ask = ({ fields }, format) => post(`book.${format}`, fields, undefined, stage.showProgress);
  const pack = stage.saver(say("shopPack"), (shown) => ask(shown, "zip"), { title: say("pack") });
  const lesser = [
    button(say("otherMazes"), chooseOtherMazes),
    stage.saver(say("savePlan"), savePlan),
    chooser(say("openPlan"), openPlan, { multiple: true }),
    stage.action(say("nextVolume"), nextVolume, { title: say("nextVolumeHint") }),
    button(say("startAgain"), startAgain),
  ];
  stage.node.append(
    h("div", { className: "actions lesser" }, lesser),
    h("div", { className: "keeping" }, hint(say("onlyAPlanLasts")), others.node),
    h("p", { className: "for-print" }, say("printThePdf")),
    stage.bar(pack, coverButton, stage.downloader("pdf", ask)),
    thumbnails.node,
  );
  show((await lastBook()) ?? newDraft());
  const node = h("section", { className: "view book-view" }, editor.node, stage.node);
  return { node, open: others.show, saveState };
}
