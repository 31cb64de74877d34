// Who plays, whose turn it is, and their clocks.

import { fill, h } from "../ui/dom.js";
import { timeLeft } from "../ui/german.js";
import { crest } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { GameState, SeatedPlayer } from "../server/packages.js" */

const TICK_MS = 500;
const SHORT_SECONDS = 20;

/** @param {Context} context */
export function seats({ client, signal }) {
  const element = h("ul", { class: "seats", "aria-label": "Am Tisch" });
  /** @type {Map<HTMLElement, number>} Each running clock, and its deadline. */
  const clocks = new Map();

  function tick() {
    for (const [clock, deadline] of clocks) {
      const left = deadline - client.now();
      clock.textContent = timeLeft(left);
      clock.classList.toggle("short", left < SHORT_SECONDS);
    }
  }

  /**
   * @param {SeatedPlayer} player
   * @param {GameState} state
   */
  function seat({ seat, name, away, stand_in }, { you, turn, clock, paused }) {
    const deadline = paused ? null : clock.deadlines[seat];
    const timer = deadline ? h("span", { class: "clock", role: "timer" }) : null;
    if (timer && deadline) clocks.set(timer, deadline);
    const toAct = !paused && turn.includes(seat);
    const absence = stand_in
      ? "vertreten"
      : clock.vacations?.[seat]
        ? "im Urlaub"
        : away && "abwesend";
    return h(
      "li",
      { class: [toAct && "to-act", absence && "absent"].filter(Boolean).join(" ") },
      crest(name, seat),
      h("span", { class: "name" }, name),
      h("span", { class: "sr-only" }, `${seat === you ? " (du)" : ""}${toAct ? " ist dran" : ""}`),
      absence && h("em", {}, absence),
      timer,
    );
  }

  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    /** @param {GameState} state */
    update(state) {
      clocks.clear();
      fill(element, ...state.players.map((player) => seat(player, state)));
      tick();
    },
  };
}
