// The address holds the sheet's ID and its settings. A file stays in this browser, under a ticket.

import { menus } from "../common/menus.js";
import { amend, kept, newTicket } from "../common/store.js";
import { isTyped } from "../controls/questions.js";

const MOST_FILES = 12;
const files = (await kept("sheet files")) ?? []; // [ticket, file, any questions typed into it], the newest last

const entryOf = (ticket) => files.find(([other]) => other === ticket) ?? [];

/** Each letter typed makes another file, which takes the place of the `outdated` one. */
async function ticketFor(file, questions, outdated) {
  const known = files.find(([, other]) => other === file);
  if (known) return known[0];
  const entry = [newTicket(), file, isTyped(file) ? questions : undefined];
  const stays = ([ticket, other]) => !(ticket === outdated && isTyped(other) && isTyped(file));
  files.push(entry);
  await amend("sheet files", (others = []) => [...others.filter(stays), entry].slice(-MOST_FILES));
  return entry[0];
}

/** `replaced` is the former query, unless that stays in the history. */
export async function queryOf(id, { questions, ...options }, showsAnswer, replaced) {
  const query = new URLSearchParams({ id });
  for (const [name, value] of Object.entries({ ...options, id })) {
    const isFile = menus.uploads.includes(name);
    query.set(name, isFile ? await ticketFor(value, questions, replaced && replaced.get(name)) : value);
  }
  if (showsAnswer) query.set("answer", 1);
  return `?${query}`;
}

/** `lost` names the files that this browser does not have. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const options = Object.fromEntries([...query].filter(([name]) => menus.sheetOptions.includes(name)));
  const named = menus.uploads.filter((name) => options[name]);
  for (const name of named) {
    const [, file, questions] = entryOf(options[name]);
    Object.assign(options, { [name]: file }, questions && { questions });
  }
  return { options, lost: named.filter((name) => !options[name]), showsAnswer: query.has("answer") };
}
