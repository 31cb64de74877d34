// The controls with which games are set up.

import { attempt } from "./dialogs.js";
import { h } from "./dom.js";
import { clockNames, counted, LEVELS } from "./german.js";
import { button, checkbox, field, select } from "./parts.js";

/** @import { Client, Reply } from "../server/client.js" */

export const MOST_DAYS = 14;
const USUAL_DAYS = [1, 2, 3, 5, 7, MOST_DAYS];

/**
 * A choice that is sent at once. If it is refused, it goes back to what it was.
 * @param {string} label
 * @param {string[][]} values Each a value and its label.
 * @param {string | number} chosen
 * @param {(value: string) => Promise<Reply>} send
 */
export function setting(label, values, chosen, send) {
  // A command may have chosen a value that is not among the usual ones.
  const isListed = values.some(([value]) => value === `${chosen}`);
  const control = select(
    label,
    isListed ? values : [...values, [`${chosen}`, `${chosen}`]],
    `${chosen}`,
  );
  control.addEventListener("change", async () => {
    if (!(await attempt(send(control.value)))) control.value = `${chosen}`;
  });
  return field(label, control);
}

/**
 * @param {Client} client
 * @param {string} [chosen]
 */
export function gameSelect(client, chosen) {
  const games = client.me.games.map(({ name, title }) => [name, title]);
  return select("game", games, chosen);
}

/** @param {(line: string) => unknown} run Gets the words that add a bot of the chosen level. */
export function botPicker(run) {
  const level = select("level", LEVELS, "mittel");
  const add = button("Bot dazuholen", () => run(`bot ${level.value}`));
  return h("div", { class: "inline" }, field("Stärke des Bots", level), add);
}

/**
 * The fields `clock` and `unrated`, which hold the words for a seek's or a challenge's terms.
 * @param {Client} client
 */
export function termsFields({ me }) {
  const { schnell, standard, gemuetlich } = clockNames(me);
  const live = Object.entries({ schnell, "": standard, gemuetlich });
  const overDays = (me.guest ? [] : USUAL_DAYS).map((days) => [
    `fern ${days}`,
    `${counted(days, "Tag", "Tage")} (Fernpartie)`,
  ]);
  const unrated = h("input", { type: "checkbox", name: "unrated", value: "ungewertet" });
  return [
    field("Zeit je Zug", select("clock", [...live, ...overDays], "")),
    !me.guest && checkbox("Ungewertet, mit Tipps", unrated),
  ];
}
