// A view's preview, its messages and its download buttons. A download is always of what is shown.

import { save } from "./api.js";
import { button, fill, h, showPicture, sleep } from "./dom.js";
import { Refusal } from "./messages.js";
import { say } from "./words.js";

export class Stage {
  node = h("div", { className: "stage" });
  #alert = h("p", { className: "alert", role: "alert" });
  #notes = h("ul", { className: "notes", ariaLive: "polite" });
  #status = h("p", { className: "status", role: "status" });
  #progress = h("label", { className: "progress", hidden: true }, h("progress"), h("span"));
  #running = new AbortController();
  #drawing = Promise.resolve();
  #shown = null;
  #marked = null;
  #mayRetry = false; // the last failure was not the fault of a field
  #draw;
  #fieldFor;

  /**
   * `draw(signal)` brings the picture up to date. It returns `status` and `notes` with whatever a
   * download needs, or else only `wanting`, which says what it waits for.
   */
  constructor(draw, fieldFor) {
    this.#draw = draw;
    this.#fieldFor = fieldFor;
    addEventListener("reloading", () => this.#running.abort()); // or its failure would be reported
  }

  /** The messages and the main buttons, which stay in view. */
  bar(...buttons) {
    const messages = h("div", { className: "messages" }, this.#alert, this.#notes);
    const actions = h("div", { className: "actions" }, buttons);
    return h("div", { className: "bar" }, messages, this.#progress, this.#status, actions);
  }

  /** Starts drawing anew, and abandons any drawing that is under way. */
  redraw(pause = 0) {
    this.#running.abort();
    this.#running = new AbortController();
    this.#shown = null;
    this.#mayRetry = false;
    this.#become("busy", say("drawing"));
    this.#drawing = this.#drawn(pause, this.#running.signal);
  }

  tell(status) {
    fill(
      this.#status,
      status.split(" · ").map((part, place) => [place > 0 && h("i", {}, " · "), part && h("span", {}, part)]),
    );
    this.#progress.hidden = true;
  }

  /** Shows how far the server has come, until something else is told. */
  showProgress = ({ work, done, total }) => {
    const [bar, words] = this.#progress.children;
    Object.assign(bar, { max: total, value: done });
    words.textContent = say(`progress.${work.split(" ")[0].toLowerCase()}`, done, total);
    this.#progress.hidden = false;
  };

  note(notes) {
    const items = [...new Set(notes)].filter(Boolean).map((note) => h("li", {}, note));
    fill(this.#notes, items);
  }

  async #drawn(pause, signal) {
    await sleep(pause);
    try {
      signal.throwIfAborted();
      const shown = await this.#draw(signal);
      signal.throwIfAborted();
      this.#shown = shown.wanting ? null : shown;
      this.#become(shown.wanting ? "empty" : "ready", shown.wanting ?? shown.status);
      this.clearMessages();
      this.note(shown.notes ?? []);
    } catch (error) {
      if (signal.aborted) return;
      this.#become("wrong", error.advice ?? "");
      this.clearMessages();
      this.#showError(error);
    }
  }

  #become(state, status) {
    this.node.dataset.state = state;
    this.tell(status);
  }

  clearMessages() {
    this.#marked?.mark(null);
    this.#marked = null;
    fill(this.#alert);
    fill(this.#notes);
  }

  /** Shows an error beside its control, and in the bar with a link to that or else "Try again". */
  #showError(error) {
    if (!(error instanceof Refusal)) reportError(error);
    const text = error instanceof Refusal ? error.message : say("fault.page");
    this.#marked?.mark(null);
    const field = (this.#marked = error.field && this.#fieldFor(error));
    field?.mark(text);
    const way = field && button(field.label, () => field.focus(), { className: "link field-name" });
    this.#mayRetry = !field && !error.willRecur && !this.#shown;
    const again = this.#mayRetry && button(say("tryAgain"), () => this.redraw(), { className: "link" });
    fill(this.#alert, way, text, again);
  }

  /** A button that waits for the redraw, and then does its work with what is shown, if anything is. */
  action(label, work, properties) {
    const act = async () => {
      if (control.ariaBusy) return;
      control.ariaBusy = true;
      if (this.#mayRetry) this.redraw();
      const shown = await this.#settled();
      if (shown) await work(shown).catch((error) => this.fail(error));
      else this.#refuse();
      control.ariaBusy = null;
      this.#progress.hidden = true;
    };
    const control = button(label, act, properties);
    control.classList.add("hands-over");
    return control;
  }

  printer() {
    return this.action(say("print"), async () => print());
  }

  /** `ask(shown, format)` gets the file. The PDF is the main one. */
  downloader(format, ask) {
    const ariaLabel = say("download", format.toUpperCase());
    const [label, className] = format === "pdf" ? [ariaLabel, "primary"] : [format.toUpperCase(), ""];
    return this.saver(label, (shown) => ask(shown, format), { ariaLabel, className });
  }

  saver(label, ask, properties) {
    const work = async (shown) => {
      fill(this.#alert);
      this.tell(say("making"));
      const file = await ask(shown);
      const files = [file, ...(file.alongside ?? [])];
      files.forEach(save);
      const names = files.map(({ name }) => name).join(", ");
      const said = [shown.status, say("saved", names), file.advice].filter(Boolean);
      if (shown === this.#shown) this.tell(said.map((part) => part.replace(/[.。]$/, "")).join(" · "));
    };
    return this.action(label, work, properties);
  }

  async #settled() {
    const drawing = this.#drawing;
    await drawing;
    return drawing === this.#drawing ? this.#shown : this.#settled();
  }

  /** Reports a failure, such as a download's, that leaves the preview valid. */
  fail(error) {
    if (this.#shown) this.tell(this.#shown.status);
    this.#showError(error);
  }

  #refuse() {
    this.#marked?.focus();
    if (this.node.dataset.state === "wrong") this.tell(say("nothingMade"));
    else this.#status.animate({ color: ["#b3161e", "#b3161e"] }, 1500); // it says what is wanted
  }
}

export function paper() {
  const img = h("img", { alt: "" });
  const pageRule = new CSSStyleSheet();
  return {
    node: h("div", { className: "paper" }, img),

    async show({ blob }, alt, signal) {
      const [, width, height] = (await blob.slice(0, 1000).text()).match(/viewBox="0 0 (\S+) (\S+?)"/);
      await showPicture(img, blob, signal);
      img.alt = alt;
      img.classList.toggle("wide", Number(width) > height);
      pageRule.replaceSync(`@page { size: ${width}mm ${height}mm; margin: 0 }`);
    },

    /** Shows where a poster, such as "3x2", is cut into sheets. */
    cut(poster) {
      img.classList.toggle("poster", Boolean(poster));
      poster?.split("x").forEach((count, axis) => img.style.setProperty(["--across", "--down"][axis], count));
    },

    clear() {
      URL.revokeObjectURL(img.src);
      img.removeAttribute("src");
      img.alt = "";
    },

    /** Makes the browser print at this sheet's size. It is called when the view is opened. */
    claimPrinter() {
      document.adoptedStyleSheets = [pageRule];
    },
  };
}
