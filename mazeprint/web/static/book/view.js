// The book: its pages, its facts, its files and its plan.

import { post, postForJson } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { Refusal, explained } from "../common/messages.js";
import { Stage } from "../common/stage.js";
import { keep, kept } from "../common/store.js";
import { language, number, say } from "../common/words.js";
import { chooser } from "../controls/files.js";
import { newDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { readNames } from "./names.js";
import { pinnedSections, takeSwaps } from "./pins.js";
import { Thumbnails } from "./thumbnails.js";
import { dropUnusedFiles, sent, uploadsOf } from "./uploads.js";

const TYPING_PAUSE = 400; // milliseconds; a book is more work than a sheet
const INCH = 25.4;

const editor = new Editor(edited);
const stage = new Stage(draw, (error) => editor.fieldFor(error));
const thumbnails = new Thumbnails(swap, (onCover) => stage.note([...notes, ...onCover]));
const coverButton = stage.saver(say("coverPdf"), ({ fields }) => post("cover.pdf", fields), { hidden: true });

let outline = null; // the server's, of the book on the screen
let swaps = []; // the numbers of its mazes that are yet to be swapped
let isEdited = true; // in another way than that, since it was drawn
let notes = [];

function edited(pause) {
  isEdited = true;
  dropUnusedFiles(editor.draft);
  keep("book", editor.draft);
  thumbnails.pause();
  stage.redraw(pause && TYPING_PAUSE);
}

function swap(maze) {
  swaps.push(maze);
  editor.draft.isUnsaved = true;
  thumbnails.pause();
  stage.redraw();
}

async function draw(signal) {
  const { draft } = editor;
  await readNames(draft, signal).finally(() => editor.show());
  const book = editor.bookOptions();
  const section = await pinnedSections(draft, book, editor.sectionOptions(), signal, () => {
    stage.tell(say("choosing"));
  });
  // An opened plan has all that it took from its theme, which now only chooses new mazes.
  const theme = book.theme === draft.themeOfPlan ? undefined : book.theme;
  const swapped = await plan({ ...book, theme, section }, signal);

  const fields = sent(outline.plan, draft.files);
  coverButton.hidden = book.binding !== "kdp" || book.key === "only";
  thumbnails.show(outline, fields, !coverButton.hidden, swapped);
  editor.show();
  notes = [...draft.sections.flatMap(({ pins }) => pins.notes), ...outline.notes].map(explained);
  if (book.binding === "fold") notes.push(say("howToFold"));
  if (!(await keep("book", draft))) notes.push(say("notKept"));
  return { fields, notes, status: facts(outline, book.names) };
}

/** Renews the outline. Returns the mazes that were swapped, if nothing else has changed. */
async function plan(book, signal) {
  const idsIn = ({ section }) => JSON.stringify(section.map(({ ids }) => ids));
  const reroll = outline && idsIn(book) === idsIn(outline.plan) ? [...swaps] : [];
  const fresh = await postForJson("plan.json", sent({ ...book, reroll }, editor.draft.files), signal).finally(
    () => {
      if (!signal.aborted) swaps = [];
    },
  );
  signal.throwIfAborted();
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

async function savePlan({ fields }) {
  const hasFiles = Object.keys(fields).length > 1;
  const file = await post("book.toml", fields);
  editor.draft.isUnsaved = false;
  return { ...file, advice: hasFiles && say("keepFiles") };
}

/** A plan, or any book file, chosen together with the pictures that it names. */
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

/** A setting is called as the file has it, since that is where it must be put right. */
function faultInPlan({ field, message }) {
  if (message === say("said.notText")) return say("said.notAPlan");
  return field && field !== "book" ? say("about", say("quoted", field), message) : message;
}

function chooseOtherMazes() {
  const { swaps: swapped, sections } = editor.draft;
  const hasOwn = Object.keys(swapped).length > 0 || sections.some(({ pins }) => pins?.isOpened);
  if (!hasOwn || confirm(say("otherMazesSure"))) editor.chooseOtherMazes();
}

/** A book in the page's language follows it into another, unless its words came with a plan. */
async function handOn(lang) {
  const { values, sections } = editor.draft;
  if (values.lang === language && !sections.some(({ pins }) => pins?.isOpened)) values.lang = lang;
  await keep("book", editor.draft);
}

export async function bookView() {
  const ask = ({ fields }, format) => post(`book.${format}`, fields);
  const lesser = [
    button(say("otherMazes"), chooseOtherMazes),
    stage.saver(say("savePlan"), savePlan),
    chooser(say("openPlan"), openPlan, { multiple: true }),
    button(say("startAgain"), () => confirm(say("startAgainSure")) && editor.edit(newDraft())),
  ];
  stage.node.append(
    h("div", { className: "actions lesser" }, lesser),
    h("p", { className: "for-print" }, say("printThePdf")),
    stage.bar(stage.downloader("zip", ask, say("pack")), coverButton, stage.downloader("pdf", ask)),
    thumbnails.node,
  );
  editor.edit((await kept("book")) ?? newDraft());
  return { node: h("section", { className: "view book-view" }, editor.node, stage.node), open() {}, handOn };
}
