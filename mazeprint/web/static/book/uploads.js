// The user's files in a book, which has a name for each.

import { menus } from "../common/offer.js";

/** A value with its files put among the draft's, and their names in their place. */
export function filed(draft, value) {
  if (Array.isArray(value)) return value.map((item) => filed(draft, item));
  if (!(value instanceof File)) return value;
  const plain = value.name
    .replace(/[\\/:"\0-\x1f]/g, "-")
    .normalize("NFC")
    .trim();
  const taken = [...Object.keys(draft.files), ...menus.choices.front].map((name) => name.toLowerCase());
  let name = plain;
  for (let copy = 2; taken.includes(name.toLowerCase()); copy++)
    name = plain.replace(/(\.[^.]*)?$/, `-${copy}$1`);
  draft.files[name] = value;
  return name;
}

function filesNamedIn(files, data) {
  const text = JSON.stringify(data);
  return Object.entries(files).filter(([name]) => text.includes(JSON.stringify(name)));
}

export function dropUnusedFiles(draft) {
  draft.files = Object.fromEntries(filesNamedIn(draft.files, [draft.values, draft.sections]));
}

/** The server finds each by the name of its file. */
export const uploadsOf = (files) => Object.fromEntries(files.map((file, place) => [`upload${place}`, file]));

/** The form that the book routes take. */
export function sent(book, files) {
  const named = filesNamedIn(files, book).map(([name, file]) => new File([file], name));
  return { book: new Blob([JSON.stringify(book)]), ...uploadsOf(named) };
}
