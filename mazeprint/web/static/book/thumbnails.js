// The book's real pages and its cover, each drawn when it comes into view.

import { post } from "../common/api.js";
import { button, fill, h, showPicture } from "../common/dom.js";
import { say } from "../common/words.js";
import { drawing } from "../controls/tiles.js";

const AT_ONCE = 2;

export class Thumbnails {
  node = h("ol", { className: "thumbnails", ariaLabel: say("pages") });
  #cover = this.#leaf("cover");
  #pages = [];
  #inView = new Set();
  #watcher = new IntersectionObserver((entries) => this.#seen(entries), { rootMargin: "100px" });
  #fields = null; // the form that asks for this book; null while it is out of date
  #underWay = 0; // requests
  #swap;
  #onCover;

  /** `swap` is given a maze's number, and `onCover` the cover's notes. */
  constructor(swap, onCover) {
    this.#swap = swap;
    this.#onCover = onCover;
  }

  #leaf(className = "") {
    const img = h("img", { alt: "" });
    const leaf = {
      img,
      caption: h("span"),
      swaps: h("span", { className: "swaps" }),
      fault: h("p", { className: "error" }),
    };
    const face = button(img, () => (leaf.node.dataset.state === "wrong" ? this.#again(leaf) : enlarge(img)), {
      className: "face",
    });
    leaf.node = h(
      "li",
      { className },
      face,
      h("div", { className: "under" }, leaf.caption, leaf.swaps),
      leaf.fault,
    );
    return leaf;
  }

  pause() {
    this.#fields = null;
    this.node.classList.remove("first");
  }

  /** With `swapped`, the numbers of the only mazes that have changed, most pages can stay. */
  show(outline, fields, hasCover, swapped) {
    this.#layOut(outline, fields, hasCover, swapped);
    this.#drawNext();
  }

  /** Draws the pages of a book's beginning, while the rest is yet to be chosen. */
  async showFirst(outline, fields) {
    this.#layOut(outline, fields);
    this.node.classList.add("first");
    await Promise.all(this.#pages.map((leaf) => this.#draw(leaf)));
  }

  #layOut({ pages, paper }, fields, hasCover, swapped) {
    this.#fields = fields;
    this.node.classList.remove("first");
    this.node.style.setProperty("--shape", paper[0] / paper[1]);
    for (const leaf of this.#pages.splice(pages.length)) this.#remove(leaf);
    while (this.#pages.length < pages.length) this.#add(this.#leaf());
    pages.forEach(({ kind, mazes }, index) => {
      const leaf = this.#pages[index];
      const isSame = swapped && mazes.length > 0 && !mazes.some((number) => swapped.includes(number));
      if (!isSame || leaf.node.dataset.state !== "ready")
        this.#want(leaf, `book/${index + 1}.svg`, say("pageNumber", index + 1));
      leaf.isUrgent = Boolean(swapped) && mazes.length > 0;
      leaf.caption.textContent = kind === "blank" ? `${index + 1} · ${say("blankPage")}` : index + 1;
      this.#offerSwaps(leaf, kind === "puzzles" ? mazes : []);
    });
    if (!hasCover) this.#remove(this.#cover);
    else {
      this.node.prepend(this.#cover.node);
      this.#watcher.observe(this.#cover.node);
      this.#cover.caption.textContent = say("cover");
      this.#want(this.#cover, "cover.svg", say("cover"));
    }
  }

  #add(leaf) {
    this.#pages.push(leaf);
    this.node.append(leaf.node);
    this.#watcher.observe(leaf.node);
  }

  #remove({ node }) {
    this.#watcher.unobserve(node);
    this.#inView.delete(node);
    node.remove();
  }

  #want(leaf, route, name) {
    leaf.wanted?.abort();
    Object.assign(leaf, { route, wanted: new AbortController() });
    leaf.img.alt = leaf.img.parentNode.ariaLabel = name;
    leaf.fault.textContent = "";
    leaf.node.dataset.state = "waiting";
  }

  #again(leaf) {
    this.#want(leaf, leaf.route, leaf.img.alt);
    this.#drawNext();
  }

  /** The buttons stay if they can, and with them the keyboard's place. */
  #offerSwaps(leaf, mazes) {
    if (leaf.mazes === mazes.join()) return;
    leaf.mazes = mazes.join();
    const swapper = (number) => {
      const name = say("swap", number);
      const label = [drawing("swap"), mazes.length > 1 ? number : say("swapShort")];
      return button(label, () => this.#swap(number), { ariaLabel: name, title: name });
    };
    fill(leaf.swaps, mazes.map(swapper));
  }

  #seen(entries) {
    for (const { target, isIntersecting } of entries) this.#inView[isIntersecting ? "add" : "delete"](target);
    this.#drawNext();
  }

  #drawNext() {
    const due = [this.#cover, ...this.#pages].filter(
      ({ node }) => node.dataset.state === "waiting" && this.#inView.has(node),
    );
    due.sort((one, other) => Boolean(other.isUrgent) - Boolean(one.isUrgent));
    if (this.#fields) for (const leaf of due.slice(0, AT_ONCE - this.#underWay)) this.#draw(leaf);
  }

  /** A request is left to finish, since withdrawing it would cost the server more. */
  async #draw(leaf) {
    const { signal } = leaf.wanted;
    leaf.node.dataset.state = "drawing";
    this.#underWay++;
    try {
      const file = await post(leaf.route, this.#fields);
      await showPicture(leaf.img, file.blob, signal);
      leaf.node.dataset.state = "ready";
      if (leaf === this.#cover) this.#onCover(file.notes);
    } catch (error) {
      if (!signal.aborted) [leaf.node.dataset.state, leaf.fault.textContent] = ["wrong", error.message];
    }
    this.#underWay--;
    this.#drawNext();
  }
}

function enlarge({ src, alt, naturalWidth, naturalHeight }) {
  if (!src) return;
  const close = () => dialog.close();
  const content = [h("img", { src, alt }), button(say("close"), close)];
  const dialog = h(
    "dialog",
    { className: "enlarged", ariaLabel: alt, onclick: close, onclose: () => dialog.remove() },
    content,
  );
  dialog.style.setProperty("--shape", naturalWidth / naturalHeight);
  document.body.append(dialog);
  dialog.showModal();
}
