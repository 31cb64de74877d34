// The choices as a tree of taps. The server names the taps of each line, so no rule is needed here.

/** @typedef {import("./types.js").Choice} Choice */

/**
 * A tap that continues some line.
 * @typedef {object} Option
 * @property {string} kind
 * @property {string} name
 * @property {string[]} taps All so far, with this one.
 * @property {string} label
 * @property {string} hint
 * @property {Choice} choice The first line that it leads to.
 * @property {boolean} whole Whether it completes that line.
 */

/**
 * The dice with which a field can be reached. Where both can, a further tap chooses one.
 * @param {Option} option
 * @param {import("./types.js").View} view
 */
export function diceFor({ whole, choice }, view) {
  const open = view.dice.filter(({ used }) => !used);
  if (!choice.effect.die) return [];
  return whole ? open.filter(({ move }) => `${move}` === choice.effect.die).slice(0, 1) : open;
}

/**
 * @param {import("./types.js").Preview} preview
 * @param {readonly string[]} taps Those made so far.
 */
export function optionsAfter({ choices, details }, taps) {
  /** @type {Map<string, Option>} */
  const options = new Map();
  for (const choice of choices) {
    for (const way of choice.effect.ways) {
      const tap = way[taps.length];
      if (!tap || options.has(tap) || taps.some((made, index) => made !== way[index])) continue;
      const [kind = "", name = ""] = tap.split(":");
      const next = [...taps, tap];
      const { label, hint } = details.steps[next.join(" ")] ?? choice;
      const whole = way.length === next.length;
      options.set(tap, { kind, name, taps: next, label, hint, choice, whole });
    }
  }
  return [...options.values()];
}
