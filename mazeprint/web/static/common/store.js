// What this browser keeps between visits. It never leaves the device.

const HOME = `mazeprint ${location.pathname}`;
const SHELF = "kept";

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(HOME);
  request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
  return finished(request);
}

const database = open();

export const newTicket = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** Undefined also where the browser is set to keep nothing. */
export async function kept(name) {
  try {
    return await finished((await database).transaction(SHELF).objectStore(SHELF).get(name));
  } catch {
    return undefined;
  }
}

/** The names that begin so. */
export async function keptNames(beginning) {
  try {
    const names = await finished((await database).transaction(SHELF).objectStore(SHELF).getAllKeys());
    return names.filter((name) => name.startsWith(beginning));
  } catch {
    return [];
  }
}

/** Whether it could be done. */
async function write(work) {
  try {
    const writing = (await database).transaction(SHELF, "readwrite");
    await work(writing.objectStore(SHELF));
    writing.commit();
    await finished(writing, "oncomplete");
    return true;
  } catch {
    return false;
  }
}

export const keep = (name, value) => write((shelf) => shelf.put(value, name));
export const forget = (name) => write((shelf) => shelf.delete(name));

/** No other tab can come between the reading and the writing. */
export const amend = (name, change) =>
  write(async (shelf) => shelf.put(change(await finished(shelf.get(name))), name));

/** Short texts, read and written at once: those of this tab, and those that all tabs share. */
export const [ofTab, ofBrowser] = ["sessionStorage", "localStorage"].map((storage) => {
  const use = (method) => (name, text) => {
    try {
      return window[storage][method](`${HOME} ${name}`, text);
    } catch {
      return null;
    }
  };
  return { get: use("getItem"), set: use("setItem"), remove: use("removeItem") };
});
