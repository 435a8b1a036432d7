// The sheet in the address bar: its ID, and the settings that it was made and printed with.
// A file cannot go there. It stays in this browser, and the address has a ticket for it.

import { menus } from "../common/offer.js";
import { amend, kept, newTicket } from "../common/store.js";

const FILES = ["shape_file", "lesson_file", "start_picture", "finish_picture"];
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

export async function queryOf(id, options, showsAnswer) {
  const query = new URLSearchParams({ id });
  for (const [name, value] of Object.entries({ ...options, id })) {
    query.set(name, FILES.includes(name) ? await ticketFor(value) : value);
  }
  if (showsAnswer) query.set("answer", 1);
  return `?${query}`;
}

/** `lost` names the files that this browser does not have. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const options = Object.fromEntries([...query].filter(([name]) => menus.sheetOptions.includes(name)));
  const lost = FILES.filter((name) => options[name] && !files.has(options[name]));
  for (const name of FILES) options[name] = files.get(options[name]);
  return { options, lost, showsAnswer: query.has("answer") };
}
