// The three forms that end in a PDF, and the start of the page.

import { Refusal, askForMaze, filled, only, save, sendForm, sendJson } from "./api.js";
import { clearErrors, say, showError } from "./feedback.js";
import { sheetOptions, startSheet } from "./sheet.js";

const PAGE = ["paper", "lang", "mono"];
const SHARED_WITH_BOOKS = [...PAGE, "grid", "shape", "shape_text", "start_icon", "finish_icon", "algorithm", "outline", "color", "style", "weave"];

function downloadOnSubmit(id, doing, request) {
  const form = document.getElementById(id);
  const status = form.querySelector(".status");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    form.setAttribute("aria-busy", true);
    clearErrors(form);
    say(status, [doing]);
    try {
      const file = await request(filled(form));
      save(file);
      say(status, [`saved as ${file.name}`, ...file.notes]);
    } catch (error) {
      showError(form, status, error)?.focus();
    }
    form.setAttribute("aria-busy", false);
  });
}

downloadOnSubmit("book", "making the booklet; a long one takes a minute…", (options) => {
  if (sheetOptions().shape_file) throw new Refusal("a booklet cannot use a picture; choose another shape");
  const names = options.names?.split("\n");
  return sendJson("api/book.pdf", { ...only(sheetOptions(), SHARED_WITH_BOOKS), ...options, names });
});

downloadOnSubmit("key", "drawing the key…", (options) => {
  if (!options.id) throw new Refusal("type the ID first", "id");
  return askForMaze("pdf", { ...only(sheetOptions(), PAGE), ...options, key: "only" });
});

downloadOnSubmit("solve", "looking for the route…", (options) => {
  if (!options.file) throw new Refusal("choose a file first", "file");
  return sendForm("api/solve.pdf", { ...only(sheetOptions(), PAGE), ...options });
});

startSheet();
