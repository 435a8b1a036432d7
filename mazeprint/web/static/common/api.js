// Talking to the server. Addresses are relative, so that the page works under any path prefix.

import { h, sleep } from "./dom.js";
import { load, menus } from "./menus.js";
import { Refusal, explained, refusalOf } from "./messages.js";
import { newSecret } from "./store.js";
import { number, say } from "./words.js";

export const MOST_MEGABYTES = number(menus.most.bytes / 1e6);

const POLL_EVERY = 400; // milliseconds

const keptFields = new WeakMap();
const delivered = new Set(); // the fields whose files the server has kept

/** The field in which to send a file that will be needed again. After that its name will do. */
export function keptField(file) {
  if (!keptFields.has(file)) keptFields.set(file, `keep-${newSecret()}`);
  return keptFields.get(file);
}

/** `fields` is a table of text and files. `onProgress` is told how far a book has come. */
export async function post(route, fields, signal, onProgress) {
  const job = newSecret();
  let isOver = !onProgress;
  const poll = async () => {
    await sleep(POLL_EVERY);
    const progress = !isOver && (await load(`api/progress/${job}.json`).catch(() => null));
    if (isOver) return;
    if (progress?.total) onProgress(progress);
    poll();
  };
  if (onProgress) poll();
  try {
    return await answerTo(route, fields, signal, job);
  } catch (error) {
    if (error.code !== "upload_not_kept") throw error;
    delivered.clear();
    return await answerTo(route, fields, signal, job);
  } finally {
    isOver = true;
  }
}

/** Always by POST, so that no log holds what was typed. */
async function answerTo(route, fields, signal, job) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const body = new FormData();
  for (const [name, value] of given) body.append(name, delivered.has(name) ? value.name : value);
  // A server that stops reading looks to a browser like one that is down.
  const bytes = given.reduce((sum, [, value]) => sum + (value.size ?? 0), 0);
  if (bytes > menus.most.bytes) throw new Refusal(say("fault.tooLarge", MOST_MEGABYTES));

  const request = { method: "POST", headers: { "X-Maze-Codes": "yes", "X-Maze-Job": job }, body, signal };
  const response = await fetch(`api/${route}`, request).catch(unreachable);
  const blob = await response.blob().catch(unreachable);
  for (const [name] of given) if (response.ok && name.startsWith("keep-")) delivered.add(name);
  const header = (name) => response.headers.get(name);
  if (response.status === 204) return null;
  if (!response.ok) throw await refusalIn(response, blob);
  const name = header("Content-Disposition")?.split("''")[1];
  if (!name) throw intercepted(response);
  const notes = JSON.parse(header("X-Maze-Coded-Notes") ?? "[]");
  const codes = notes.map(({ type }) => type);
  return { blob, header, notes: notes.map(explained), codes, name: decodeURIComponent(name) };
}

/** A worksheet as SVG, with its maze's `id` and what else the server says `about` it. */
export async function postForSheet(options, signal) {
  const file = await post("maze.svg", options, signal);
  return { ...file, id: file.header("X-Maze-Id"), about: JSON.parse(file.header("X-Maze")) };
}

export async function postForJson(...request) {
  return JSON.parse(await (await post(...request)).blob.text());
}

function unreachable() {
  throw new Refusal(say("fault.unreachable"));
}

const intercepted = ({ status }) => new Refusal(say("fault.intercepted", status));

async function refusalIn(response, blob) {
  const problem = (await new Response(blob).json().catch(() => null))?.detail?.[0];
  if (problem?.ctx) return refusalOf(problem);
  return response.status === 413 ? new Refusal(say("fault.proxyLimit")) : intercepted(response);
}

export function save({ blob, name }) {
  const link = h("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
