// What this browser keeps between visits. It never leaves the device.

const SHELF = "kept";

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(`mazeprint ${location.pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
  return finished(request);
}

const database = open();

/** Undefined also where the browser is set to keep nothing. */
export async function kept(name) {
  try {
    return await finished((await database).transaction(SHELF).objectStore(SHELF).get(name));
  } catch {
    return undefined;
  }
}

/** Whether it could be kept. */
export async function keep(name, value) {
  try {
    const writing = (await database).transaction(SHELF, "readwrite");
    writing.objectStore(SHELF).put(value, name);
    writing.commit();
    await finished(writing, "oncomplete");
    return true;
  } catch {
    return false;
  }
}
