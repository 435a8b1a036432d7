// Talking to the server. Addresses are relative, so that the page works under any path prefix.

export class Refusal extends Error {
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/** The options of a form that are filled in. */
export function filled(form) {
  const given = [...new FormData(form)].filter(([, v]) => (v instanceof File ? v.name : v.trim()));
  return Object.fromEntries(given);
}

export function only(options, names) {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}

export function without(options, names) {
  return only(options, Object.keys(options).filter((name) => !names.includes(name)));
}

/** A GET, which can be cached, unless a file has to go with it. */
export function askForMaze(format, options, signal) {
  if (options.shape_file) return sendForm(`api/maze.${format}`, options, signal);
  return ask(`api/maze.${format}?${new URLSearchParams(options)}`, { signal });
}

export function sendForm(address, options, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(options)) body.append(name, value);
  return ask(address, { method: "POST", body, signal });
}

export function sendJson(address, options) {
  const headers = { "Content-Type": "application/json" };
  return ask(address, { method: "POST", headers, body: JSON.stringify(options) });
}

async function ask(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Refusal("the server cannot be reached; check the connection and try again");
  });
  if (!response.ok) {
    const problem = (await response.json().catch(() => null))?.detail?.[0];
    throw new Refusal(problem?.msg ?? `the server answered ${response.status}`, problem?.loc[1]);
  }
  const header = (name) => response.headers.get(name);
  return {
    blob: await response.blob(),
    id: header("X-Maze-Id"),
    notes: JSON.parse(header("X-Maze-Notes") ?? "[]"),
    name: decodeURIComponent(header("Content-Disposition").split("''")[1]),
  };
}

export function save({ blob, name }) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
