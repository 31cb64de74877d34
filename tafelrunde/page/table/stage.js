// Hosts a game's drawing, and lets it show one state after another.

import { h } from "../ui/dom.js";
import { note } from "../ui/parts.js";
import * as textBoard from "./text-board.js";

/** @import { Create, Drawing, GameEvent, Host, Preview, State } from "../drawing.js" */
/** @import { GameInfo } from "../server/http.js" */

/** With more states than this waiting, the animation has fallen too far behind the game. */
const MOST_WAITING = 6;

/** @template {State} Shown */
export class Stage {
  element = h("div", { class: "drawing" });
  /** @type {Shown | null} */
  shown = null;
  /** @type {Promise<Drawing>} */
  #drawing;
  /** @type {{state: Shown, events: GameEvent[]}[]} */
  #waiting = [];
  #playing = false;
  #signal;
  #onShown;

  /**
   * @param {GameInfo} game
   * @param {Host} host
   * @param {AbortSignal} signal
   * @param {(state: Shown) => void} [onShown] Called when a state's animation has ended.
   */
  constructor(game, host, signal, onShown) {
    this.#signal = signal;
    this.#onShown = onShown;
    this.#drawing = load(game).then(({ create }) => create(this.element, host));
    this.#drawing.catch(() =>
      this.element.replaceChildren(note("Das Brett ließ sich nicht laden. Lade die Seite neu.")),
    );
    signal.addEventListener("abort", async () => (await this.#drawing).destroy());
  }

  /** @param {Preview} preview */
  async offer(preview) {
    const drawing = await this.#drawing;
    if (!this.#signal.aborted) drawing.offer(preview);
  }

  /**
   * @param {Shown} state
   * @param {GameEvent[]} events
   */
  show(state, events) {
    this.#waiting.push({ state, events });
    if (this.#waiting.length > MOST_WAITING || document.hidden)
      this.#waiting = [{ state, events: [] }];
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
        this.#onShown?.(next.state);
      }
    } finally {
      this.#playing = false;
    }
  }
}

/**
 * @param {GameInfo} game
 * @returns {Promise<{create: Create}>}
 */
async function load({ name, drawing }) {
  if (!drawing) return textBoard;
  const folder = new URL(`games/${name}/`, location.href);
  const [module] = await Promise.all([
    import(`${folder}board.js`),
    linkStyles(`${folder}board.css`),
  ]);
  return module;
}

/** @param {string} href */
function linkStyles(href) {
  if (Array.from(document.styleSheets).some((sheet) => sheet.href === href)) return null;
  return new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}
