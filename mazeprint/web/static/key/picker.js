// A picture on which to mark the start and the finish, by tapping or with the keys.

import { h, showPicture } from "../common/dom.js";
import { say } from "../common/words.js";

const ENDS = ["start", "finish"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STRIDE, FINE_STRIDE] = [0.02, 0.004]; // shares of the picture

const clamped = (share) => Math.min(Math.max(share, 0), 0.99999);

function place(mark, [x, y]) {
  Object.assign(mark.style, { left: `${100 * x}%`, top: `${100 * y}%` });
}

/** `onMark` is given "row,col", counted in the true pixels of the picture. */
export function picker(onMark) {
  const img = h("img", { alt: "", draggable: false });
  const marks = ENDS.map((end) =>
    h("span", { className: `mark ${end}`, hidden: true }, h("b", {}, say(end))),
  );
  const cursor = h("span", { className: "cursor" });
  const about = { tabIndex: 0, role: "application", ariaLabel: say("pickerKeys") };
  const surface = h("div", { className: "surface", onclick, onkeydown, ...about }, img, marks, cursor);
  let size, aim;

  function mark() {
    onMark(`${Math.floor(aim[1] * size.height)},${Math.floor(aim[0] * size.width)}`);
  }

  function aimAt(shares) {
    place(cursor, (aim = shares.map(clamped)));
  }

  function onclick({ clientX, clientY }) {
    const { left, top, width, height } = img.getBoundingClientRect();
    aimAt([(clientX - left) / width, (clientY - top) / height]);
    mark();
  }

  function onkeydown(event) {
    const stride = event.shiftKey ? FINE_STRIDE : STRIDE;
    if (event.key in ARROWS) aimAt(aim.map((share, axis) => share + stride * ARROWS[event.key][axis]));
    else if (["Enter", " "].includes(event.key)) mark();
    else return;
    event.preventDefault();
  }

  return {
    node: h("div", { className: "picker" }, surface, h("p", { className: "hint" }, say("pickerKeys"))),
    focus: () => surface.focus(),

    async show(blob, trueSize, signal) {
      await showPicture(img, blob, signal);
      size = trueSize;
      aimAt([0.5, 0.5]);
    },

    showEnds(values) {
      ENDS.forEach((end, index) => {
        const [, row, col] = values[end]?.match(/^(\d+)\s*,\s*(\d+)$/)?.map(Number) ?? [];
        marks[index].hidden = !(row < size?.height && col < size.width);
        if (!marks[index].hidden) place(marks[index], [(col + 0.5) / size.width, (row + 0.5) / size.height]);
      });
    },
  };
}
