// A list of lines that stays at its end, unless the reader has scrolled back.

import { h } from "../ui/dom.js";

const AT_THE_END_PX = 40;

/**
 * @param {string} name Its class.
 * @param {string} label
 */
export function scroller(name, label) {
  // Not live itself, since a screen reader must also speak what comes while the drawer is shut.
  const marks = { role: "log", "aria-live": "off", "aria-label": label, tabindex: 0 };
  const element = h("div", { class: `lines ${name}`, ...marks });
  let follows = true;
  let width = 0;

  function scrollToEnd() {
    follows = true;
    element.scrollTop = element.scrollHeight;
  }

  element.addEventListener("scroll", () => {
    // Turning the phone scrolls too, though the reader has not left the end.
    if (element.clientWidth !== width) return;
    follows = element.scrollHeight - element.scrollTop - element.clientHeight < AT_THE_END_PX;
  });
  new ResizeObserver(() => {
    width = element.clientWidth;
    if (follows) scrollToEnd();
  }).observe(element);

  return {
    element,
    scrollToEnd,
    /** @param {() => void} edit */
    change(edit) {
      edit();
      if (follows && width) scrollToEnd();
    },
  };
}
