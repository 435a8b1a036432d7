// One sheet on the screen, which is also what the browser prints.

import { h, showPicture } from "./dom.js";

export function paper() {
  const img = h("img", { alt: "" });
  const pageRule = new CSSStyleSheet();
  return {
    node: h("div", { className: "paper" }, img),

    async show({ blob }, alt, signal) {
      const [, width, height] = (await blob.slice(0, 1000).text()).match(/viewBox="0 0 (\S+) (\S+?)"/);
      await showPicture(img, blob, signal);
      img.alt = alt;
      pageRule.replaceSync(`@page { size: ${width}mm ${height}mm; margin: 0 }`);
    },

    clear() {
      URL.revokeObjectURL(img.src);
      img.removeAttribute("src");
      img.alt = "";
    },

    /** When its view is opened. */
    claimPrinter() {
      document.adoptedStyleSheets = [pageRule];
    },
  };
}
