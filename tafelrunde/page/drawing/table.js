// The contract of drawing.js, reduced to the few things that a game has to paint.

import { html } from "./elements.js";
import { Motion } from "./motion.js";
import { Recent } from "./recent.js";

/** @import { Drawing, GameEvent, Host, Preview, State } from "../drawing.js" */
/** @import { Frame, News } from "./frame.js" */

/**
 * @typedef {object} Painter
 * @property {Frame} frame
 * @property {(state: State, preview: Preview) => void} draw
 *   The position. The preview is the latest one, and may belong to another state.
 * @property {(events: GameEvent[], state: State, preview: Preview) => News[]} recall
 *   Draws the trails of these recent events, and words them.
 * @property {(state: State, preview: Preview | null, advised?: string) => void} ask
 *   Offers this state's choices or, without a preview, none. `advised` is a line to mark.
 * @property {(event: GameEvent, motion: Motion) => Promise<void>} animate
 *   Leads on from the position that was drawn last.
 * @property {(event: GameEvent) => boolean} isBlow Whether it takes something from a player.
 */

/**
 * Whether others' actions, as in a vote, have left the viewer's question as it was.
 * @param {State} before
 * @param {State} after
 * @param {readonly GameEvent[]} events
 */
const asksTheSame = (before, after, events) =>
  events.length > 0 &&
  events.every(({ seat }) => seat !== null && seat !== after.you) &&
  `${before.legal}` === `${after.legal}`;

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @param {string} name The class by which the game's styles go.
 * @param {(state: State, preview: Preview, host: Host) => Painter} makePainter Called once both a
 *   state and a preview have come.
 * @returns {Drawing}
 */
export function table(root, host, name, makePainter) {
  const element = root.appendChild(html("div", { class: `drawn ${name}` }));
  const recent = new Recent();
  /** @type {State | undefined} */
  let state;
  /** @type {Preview | undefined} */
  let preview;
  /** @type {Painter | undefined} */
  let painter;
  /** @type {Motion | undefined} */
  let motion;
  /** @type {readonly GameEvent[] | undefined} What happened before the drawing was made. */
  let earlier;
  /** The `seq` whose choices are on offer. Offering them again would undo a half-made choice. */
  let offered = -1;

  /** @param {string} line */
  function act(line) {
    recent.answered();
    host.act(line);
  }

  function settle() {
    if (motion) motion.stopped = true;
    motion = undefined;
    if (!state || !preview) return;
    if (!painter) {
      painter = makePainter(state, preview, { ...host, act });
      element.append(...painter.frame.parts);
    }
    if (preview.events?.length && preview.seq === state.seq) {
      // In a replay they are the move that is about to be made, to hold against a better one.
      if (preview.replay) recent.events = preview.events;
      else if (!earlier) recent.begin((earlier = preview.events), state.you);
    }
    painter.draw(state, preview);
    painter.frame.recall(painter.recall(recent.events, state, preview));
    if (offered !== state.seq || !state.legal.length) {
      const asked =
        state.legal.length > 0 && preview.seq === state.seq && preview.choices.length > 0;
      painter.ask(state, asked ? preview : null);
      painter.frame.advise("");
      if (asked) painter.frame.setOpen(false);
      offered = asked ? state.seq : -1;
    }
    Object.assign(element.dataset, { seq: state.seq, phase: state.phase });
  }

  return {
    async show(next, events) {
      if (motion) settle();
      const before = state;
      state = next;
      // In a replay, only the step that is shown leaves its trail.
      if (preview?.replay) recent.events = [...events];
      else recent.add(events, next.you);
      if (before && offered === before.seq && asksTheSame(before, next, events)) {
        offered = next.seq;
      } else if (painter && before && events.length && Motion.wanted()) {
        const own = (motion = new Motion());
        offered = -1;
        painter.ask(before, null);
        for (const event of events) {
          if (painter.isBlow(event)) host.blow();
          await painter.animate(event, own);
          if (own.stopped) return;
        }
      } else if (events.some((event) => painter?.isBlow(event))) {
        host.blow();
      }
      settle();
    },
    offer(next) {
      preview = next;
      if (!motion) settle();
    },
    advise({ line, reason }) {
      if (!state || !preview || offered !== state.seq) return;
      painter?.ask(state, preview, line);
      painter?.frame.advise(reason);
      element.querySelector("button.advised")?.scrollIntoView({ block: "nearest" });
    },
    destroy() {
      state = undefined;
      settle();
      element.remove();
    },
  };
}
