// What has happened since the viewer's last turn.

/** @typedef {import("../drawing.js").GameEvent} GameEvent */

/** Enough for a round of five. A spectator has no last turn, and sees this many. */
const MOST_EVENTS = 60;

export class Recent {
  /** @type {GameEvent[]} */
  events = [];
  /** How many of the events the viewer had seen when they last chose something. */
  #seen = 0;

  /**
   * Takes what happened before the drawing was made, from the viewer's last turn on.
   * @param {readonly GameEvent[]} earlier
   * @param {number | null} you
   */
  begin(earlier, you) {
    const isOwn = (/** @type {GameEvent} */ { seat }) => you !== null && seat === you;
    const last = earlier.findLastIndex((event) => event.seat !== null && !isOwn(event));
    const lastTurn = earlier.findLastIndex((event, at) => at < last && isOwn(event));
    this.events = earlier.slice(lastTurn + 1);
  }

  /** Notes a choice of the viewer's. A move that is made for them does not show that they look. */
  answered() {
    this.#seen = this.events.length;
  }

  /**
   * What the viewer has seen stays through their turn, and goes when another player's begins.
   * @param {readonly GameEvent[]} events
   * @param {number | null} you
   */
  add(events, you) {
    this.events.push(...events);
    const turnIsOver = events.some(({ seat }) => seat !== null && seat !== you);
    const dropped = Math.max(turnIsOver ? this.#seen : 0, this.events.length - MOST_EVENTS);
    this.events.splice(0, dropped);
    this.#seen = Math.max(0, this.#seen - dropped);
  }
}
