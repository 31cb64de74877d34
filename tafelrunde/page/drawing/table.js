// The contract of drawing.js, reduced to three things that a game has to paint.

import { html } from "./elements.js";
import { Motion } from "./motion.js";

/** @typedef {import("../drawing.js").State} State */
/** @typedef {import("../drawing.js").Preview} Preview */

/**
 * @typedef {object} Painter
 * @property {Element[]} parts
 * @property {(state: State, preview: Preview) => void} draw
 *   The position. The preview is the latest one, and may belong to another state.
 * @property {(state: State, preview: Preview | null) => void} ask
 *   Offers this state's choices or, without a preview, none.
 * @property {(event: import("../drawing.js").GameEvent, motion: Motion) => Promise<void>} animate
 *   Leads on from the position that was drawn last.
 */

/**
 * @param {HTMLElement} root
 * @param {string} name The class by which the game's styles go.
 * @param {(state: State, preview: Preview) => Painter} makePainter Called once both have come.
 * @returns {import("../drawing.js").Drawing}
 */
export function table(root, name, makePainter) {
  const element = root.appendChild(html("div", { class: `drawn ${name}` }));
  /** @type {State | undefined} */
  let state;
  /** @type {Preview | undefined} */
  let preview;
  /** @type {Painter | undefined} */
  let painter;
  /** @type {Motion | undefined} */
  let motion;
  /** The `seq` whose choices are on offer. Offering them again would undo a half-made choice. */
  let offered = -1;

  function settle() {
    if (motion) motion.stopped = true;
    motion = undefined;
    if (!state || !preview) return;
    if (!painter) {
      painter = makePainter(state, preview);
      element.append(...painter.parts);
    }
    painter.draw(state, preview);
    const asked = state.legal.length > 0 && preview.seq === state.seq && preview.choices.length > 0;
    if (!asked || offered !== state.seq) painter.ask(state, asked ? preview : null);
    offered = asked ? state.seq : -1;
    Object.assign(element.dataset, { seq: state.seq, phase: state.phase });
  }

  return {
    async show(next, events) {
      if (motion) settle();
      const before = state;
      state = next;
      if (painter && before && events.length && Motion.wanted()) {
        const own = (motion = new Motion());
        offered = -1;
        painter.ask(before, null);
        for (const event of events) {
          await painter.animate(event, own);
          if (own.stopped) return;
        }
      }
      settle();
    },
    offer(next) {
      preview = next;
      if (!motion) settle();
    },
    destroy() {
      state = undefined;
      settle();
      element.remove();
    },
  };
}
