// What this browser keeps between visits. It never leaves the device.

const HOME = `mazeprint ${location.pathname}`;
const STORE = "kept";

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(HOME);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return finished(request);
}

const database = open();

export const newTicket = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** One that nobody can guess. */
export const newSecret = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, 0)).join("");

/** A stored value. Undefined if there is none, or the browser is set to store nothing. */
export async function kept(name) {
  try {
    return await finished((await database).transaction(STORE).objectStore(STORE).get(name));
  } catch {
    return undefined;
  }
}

/** The names of the stored values that have this prefix. */
export async function keptNames(beginning) {
  try {
    const names = await finished((await database).transaction(STORE).objectStore(STORE).getAllKeys());
    return names.filter((name) => name.startsWith(beginning));
  } catch {
    return [];
  }
}

/** Runs a writing transaction, and returns whether it succeeded. */
async function write(work) {
  try {
    const writing = (await database).transaction(STORE, "readwrite");
    await work(writing.objectStore(STORE));
    writing.commit();
    await finished(writing, "oncomplete");
    return true;
  } catch {
    return false;
  }
}

export const keep = (name, value) => write((store) => store.put(value, name));
export const forget = (name) => write((store) => store.delete(name));

/** Changes a stored value in one transaction, so that no other tab can come between. */
export const amend = (name, change) =>
  write(async (store) => store.put(change(await finished(store.get(name))), name));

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
