// The slider, the buttons and the keys of a replay.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

const PLAYING_STEP_MS = 900;

/**
 * @param {number} first
 * @param {number} steps
 * @param {AbortSignal} signal
 * @param {() => void} moved Called for every step, also during a drag.
 * @param {() => void} settled Called when the slider comes to rest.
 */
export function winder(first, steps, signal, moved, settled) {
  const slider = h("input", { type: "range", max: steps, value: first, "aria-label": "Schritt" });
  const count = h("span", { class: "count", "aria-hidden": "true" });
  const play = button("Abspielen", () => setPlaying(!playing), "primary");
  let playing = 0;

  function label() {
    count.textContent = `${slider.value} / ${steps}`;
    slider.ariaValueText = `${slider.value} von ${steps}`;
  }

  /** @param {number} by */
  function move(by) {
    slider.valueAsNumber += by;
    if (slider.valueAsNumber === steps) setPlaying(false);
    label();
    moved();
    settled();
  }

  /** @param {boolean} wanted */
  function setPlaying(wanted) {
    clearInterval(playing);
    if (wanted && slider.valueAsNumber === steps) move(-steps);
    playing = wanted ? setInterval(() => move(1), PLAYING_STEP_MS) : 0;
    play.textContent = wanted ? "Anhalten" : "Abspielen";
  }

  slider.addEventListener("input", () => {
    label();
    moved();
  });
  slider.addEventListener("change", settled);
  signal.addEventListener("abort", () => setPlaying(false));
  label();

  /** @type {Record<string, number>} */
  const keys = { ArrowLeft: -1, ArrowRight: 1, Home: -steps, End: steps };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isTaken = /** @type {Element} */ (event.target).closest("input, textarea, dialog, .talk");
    if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(keys[event.key]);
  }
  document.addEventListener("keydown", onKey, { signal });

  /**
   * @param {Parameters<typeof icon>[0]} picture
   * @param {string} label
   * @param {number} by
   */
  const stepper = (picture, label, by) =>
    h("button", { "aria-label": label, onclick: () => move(by) }, icon(picture));
  const back = [
    stepper("first", "Zum Anfang", -steps),
    stepper("back", "Einen Schritt zurück", -1),
  ];
  const forth = [stepper("forth", "Einen Schritt vor", 1), stepper("last", "Zum Ende", steps)];
  return {
    element: h("div", { class: "winder" }, back, play, forth, slider, count),
    step: () => slider.valueAsNumber,
    /** @param {number} step */
    go: (step) => move(step - slider.valueAsNumber),
    /** @param {number} step One that is shown already. */
    rest(step) {
      setPlaying(false);
      slider.valueAsNumber = step;
      label();
    },
  };
}
