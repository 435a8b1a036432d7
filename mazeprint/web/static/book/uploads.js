// The user's files in a book, which has a name for each.

import { menus } from "../common/offer.js";

/** Puts each file that was just chosen among the draft's, and its name in its place. */
export async function fileUploads(draft, signal) {
  for (const values of [draft.values, ...draft.sections]) {
    for (const [option, value] of Object.entries(values)) {
      for (const file of [value].flat().filter((item) => item instanceof File)) {
        const [name, held] = await placeFor(draft, file);
        signal.throwIfAborted();
        draft.files[name] = held;
        const named = (item) => (item === file ? name : item);
        values[option] = Array.isArray(value) ? values[option].map(named) : name;
      }
    }
  }
  draft.files = Object.fromEntries(filesInUse(draft));
}

/** A file keeps its own name, unless the book still uses another file of that name. */
async function placeFor(draft, file) {
  const isCalled = (name) => (other) => other.toLowerCase() === name.toLowerCase();
  const taken = [...filesInUse(draft).map(([name]) => name), ...menus.choices.front];
  const plain = file.name
    .replace(/[\\/:"\0-\x1f]/g, "-")
    .normalize("NFC")
    .trim();
  for (let copy = 1; ; copy++) {
    const name = copy > 1 ? plain.replace(/(\.[^.]*)?$/, `-${copy}$1`) : plain;
    const held = Object.keys(draft.files).find(isCalled(name));
    if (held && (await areAlike(file, draft.files[held]))) return [held, draft.files[held]];
    if (!taken.some(isCalled(name))) return [name, file];
  }
}

async function areAlike(...files) {
  if (files[0].size !== files[1].size) return false;
  const [one, other] = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  return one.every((byte, place) => byte === other[place]);
}

function filesNamedIn(files, data) {
  const text = JSON.stringify(data);
  return Object.entries(files).filter(([name]) => text.includes(JSON.stringify(name)));
}

const filesInUse = ({ files, values, sections }) => filesNamedIn(files, [values, sections]);

/** If a value names a file, what tells that file from a later one of the same name. */
export const stampOf = (files, value) => files[value]?.lastModified;

/** Those that a plan calls by another name than the user does. */
export const renamedIn = (plan, files) =>
  filesNamedIn(files, plan).filter(([name, file]) => name !== file.name.normalize("NFC"));

/** The server finds each by the name of its file. */
export const uploadsOf = (files) => Object.fromEntries(files.map((file, place) => [`upload${place}`, file]));

/** The form that the book routes take. */
export function sent(book, files) {
  const named = filesNamedIn(files, book).map(([name, file]) => new File([file], name));
  return { book: new Blob([JSON.stringify(book)]), ...uploadsOf(named) };
}
