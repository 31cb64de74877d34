// The drawing of a game that brings none: its text board, and a button for each legal line.

import { confirmed } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";

/** @import { Choice, Create, Preview, State } from "../drawing.js" */

/** @type {Create} */
export function create(root, host) {
  const board = h("pre", { tabindex: 0, role: "group", "aria-label": "Brett" });
  const question = h("p");
  const choices = h("div", { class: "row" });
  const element = h("div", { class: "text-board panel" }, board, question, choices);
  root.append(element);
  /** @type {State | undefined} */
  let state;
  /** @type {Preview | undefined} */
  let preview;

  /** @param {Choice} choice */
  function control({ line, label, hint, warning }) {
    const act = () => host.act(line);
    const onclick = warning ? async () => (await confirmed(label, warning)) && act() : act;
    return h(
      "button",
      { class: "primary", "data-choice": true, onclick },
      label,
      hint && h("small", {}, hint),
    );
  }

  function draw() {
    const current = preview?.seq === state?.seq ? preview : undefined;
    if (current) board.textContent = current.board.join("\n");
    question.textContent = current?.question ?? "";
    fill(choices, ...(current?.choices ?? []).map(control));
    Object.assign(element.dataset, { seq: state?.seq, phase: state?.phase });
  }

  return {
    show(next) {
      state = next;
      draw();
    },
    offer(next) {
      preview = next;
      draw();
    },
    destroy: () => element.remove(),
  };
}
