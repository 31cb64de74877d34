// Who plays, whose turn it is, and their clocks.

import { fill, h } from "../ui/dom.js";
import { timeLeft } from "../ui/german.js";
import { person } from "../ui/names.js";
import { crest, seatColour } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { GameState, SeatedPlayer } from "../server/packages.js" */

const TICK_MS = 500;
const SHORT_SECONDS = 20;

/** @param {Context} context */
export function seats({ client, signal }) {
  const element = h("ul", { class: "seats", "aria-label": "Am Tisch" });
  /** @type {Map<HTMLElement, number>} Each running clock, and its deadline. */
  const clocks = new Map();
  /** @type {(string | null)[]} */
  let captions = [];
  /** @type {GameState | undefined} */
  let latest;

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
  function seat({ seat, name, bot, away, stand_in, script }, { you, turn, clock, paused }) {
    const deadline = paused ? null : clock.deadlines[seat];
    const timer = deadline ? h("span", { class: "clock", role: "timer" }) : null;
    if (timer && deadline) clocks.set(timer, deadline);
    const toAct = !paused && turn.includes(seat);
    const absence = stand_in
      ? "vertreten"
      : clock.vacations?.[seat]
        ? "im Urlaub"
        : away && "abwesend";
    const spoken = `${seat === you ? " (du)" : ""}${toAct ? " ist dran" : ""} `;
    const cut = bot ? name.indexOf("-") + 1 : 0; // a narrow chip does without "Bot-"
    const item = h(
      "li",
      { class: [toAct && "to-act", absence && "absent"].filter(Boolean).join(" ") },
      person(
        name,
        crest(name, seat),
        h(
          "span",
          { class: "name" },
          h("i", {}, name.slice(0, cut)),
          name.slice(cut),
          script && " (Programm)",
          h("span", { class: "sr-only" }, spoken),
        ),
        h("small", {}, h("span", {}, absence || captions[seat]), " ", timer),
      ),
    );
    return seatColour(item, seat);
  }

  function draw() {
    const state = latest;
    if (!state) return;
    clocks.clear();
    fill(
      element,
      state.players.map((player) => seat(player, state)),
    );
    tick();
  }

  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    /** @param {GameState} state */
    update(state) {
      latest = state;
      draw();
    },
    /** @param {(string | null)[]} words By seat. */
    describe(words) {
      if (`${words}` === `${captions}`) return;
      captions = words;
      draw();
    },
  };
}
