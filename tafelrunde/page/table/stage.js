// Hosts a game's drawing, and lets it show one state after another.

import { asset, h, linkStyles } from "../ui/dom.js";
import { notify } from "../ui/dialogs.js";
import { note } from "../ui/parts.js";
import * as textBoard from "./text-board.js";

/** @import { Create, Drawing, GameEvent, GuideStep, Host, Preview, State, Tip } from "../drawing.js" */
/** @import { GameInfo } from "../server/http.js" */

/** With more states than this waiting, the animation has fallen too far behind the game. */
const MOST_WAITING = 6;

/** @type {Host} */
const IDLE_HOST = { act() {}, ask() {}, describe() {}, blow() {} };

/** @template {State} Shown */
export class Stage {
  element = h("div", { class: "drawing" });
  /** @type {Shown | null} */
  shown = null;
  /** @type {Promise<Drawing>} */
  #drawing;
  /** @type {{state: Shown, events: GameEvent[], marked?: Tip}[]} */
  #waiting = [];
  #playing = false;
  #signal;
  #onShown;

  /**
   * @param {GameInfo} game
   * @param {Partial<Host>} host
   * @param {AbortSignal} signal
   * @param {(state: Shown) => void} [onShown] Called when a state's animation has ended.
   */
  constructor(game, host, signal, onShown) {
    this.#signal = signal;
    this.#onShown = onShown;
    this.#drawing = loadDrawing(game).then(({ create }) =>
      create(this.element, { ...IDLE_HOST, ...host }),
    );
    this.#drawing.catch(() =>
      this.element.replaceChildren(note("Das Brett ließ sich nicht laden. Lade die Seite neu.")),
    );
    signal.addEventListener("abort", () =>
      this.#drawing.then(
        (drawing) => drawing.destroy(),
        () => {},
      ),
    );
  }

  /** @param {Preview} preview */
  async offer(preview) {
    const drawing = await this.#drawing;
    if (!this.#signal.aborted) drawing.offer(preview);
  }

  /** @param {Tip} tip */
  async advise(tip) {
    const drawing = await this.#drawing;
    if (drawing.advise) drawing.advise(tip);
    else notify(`Tipp: ${tip.label}. ${tip.reason}`);
  }

  /**
   * @param {Shown} state
   * @param {GameEvent[]} events
   * @param {Tip} [marked] A line to mark on the board, if the drawing can.
   */
  show(state, events, marked) {
    this.#waiting.push({ state, events, marked });
    if (this.#waiting.length > MOST_WAITING || document.hidden)
      this.#waiting = [{ state, events: [], marked }];
    if (!this.#playing) this.#play();
  }

  async #play() {
    this.#playing = true;
    try {
      const drawing = await this.#drawing;
      let next;
      while (!this.#signal.aborted && (next = this.#waiting.shift())) {
        this.shown = next.state;
        await drawing.show(next.state, next.events);
        if (next.marked) drawing.advise?.(next.marked);
        this.#onShown?.(next.state);
      }
    } finally {
      this.#playing = false;
    }
  }
}

/**
 * @param {GameInfo} game
 * @returns {Promise<{create: Create, guide?: () => GuideStep[]}>}
 */
export async function loadDrawing({ name, drawing }) {
  if (!drawing) return textBoard;
  const folder = asset(`../games/${name}/`);
  try {
    const [module] = await Promise.all([
      import(`${folder}board.js`),
      linkStyles(`${folder}board.css`),
    ]);
    return module;
  } catch (error) {
    dispatchEvent(new Event("filemissing")); // the server may have a newer release
    throw error;
  }
}
