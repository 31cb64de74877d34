// What the prompt holds: the dice, and the options as buttons.

import { html, icon } from "../../page/drawing/elements.js";
import { answerButton, worded } from "../../page/drawing/prompt.js";
import { dieArt, figureArt, moveName, stone, SYMBOL_OF } from "./art.js";
import { cardIcon, cardName } from "./cards.js";
import { held } from "./hand.js";
import { diceFor } from "./taps.js";

/** @typedef {import("./taps.js").Option} Option */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Box} Box */

/**
 * @param {Option} option
 * @param {View} view
 * @param {Box} box
 */
function picture({ kind, name }, view, box) {
  const figure = view.figures.find(({ id }) => id === name);
  const face = view.dice.find(({ move }) => String(move) === name);
  if (kind === "deck" || kind === "cult") return icon(stone(SYMBOL_OF[name]));
  if (kind === "die") return face && icon(dieArt(face));
  return kind !== "word" && figure && icon(figureArt(figure, box));
}

/**
 * @param {Option} option
 * @param {View} view
 * @param {Box} box
 * @returns {HTMLElement}
 */
export function button(option, view, box) {
  const { kind, name, label, taps } = option;
  if (kind === "card") {
    const chosen = taps.filter((tap) => tap === `card:${name}`).length - 1;
    const [count, fresh] = [held(view, name) - chosen, view.fresh?.includes(name)];
    const marks = `${count > 1 ? ` ${count}×` : ""}${fresh ? ", neu" : ""}`;
    const words = { label: `${cardName(name, box)}${marks}`, hint: box.cards[name]?.text ?? "" };
    return answerButton(cardIcon(name, box), words);
  }
  if (kind !== "field") return answerButton(picture(option, view, box), option);
  const dice = diceFor(option, view);
  const moves = dice.map(({ move }) => moveName(move)).join(" oder ");
  const spoken = `${name}${moves && ` mit ${moves}`}: ${label}`;
  return html(
    "button",
    { type: "button", "aria-label": spoken },
    name,
    ...dice.map((die) => icon(dieArt(die))),
  );
}

/**
 * Fields on which the same happens share one explanation.
 * @param {{option: Option, button: HTMLElement}[]} answers
 * @param {Box} box
 */
export function arrange(answers, box) {
  /** @type {Map<string, HTMLElement>} */
  const shelves = new Map();
  /** @type {Record<"figures" | "others" | "fields", HTMLElement[]>} */
  const rows = { figures: [], others: [], fields: [] };
  for (const { option, button } of answers) {
    const { kind, name, label, hint, choice } = option;
    if (kind !== "field") {
      rows[kind === "figure" ? "figures" : "others"].push(button);
      continue;
    }
    const key = label + hint;
    let shelf = shelves.get(key);
    if (!shelf) {
      shelf = html("div", { class: "me-fields" });
      shelves.set(key, shelf);
      const symbol = choice.effect.tag || !choice.effect.figure ? box.symbols[name] : undefined;
      const head = html("div", { class: "drawn-row" }, ...worded(icon(stone(symbol)), option));
      const group = { class: "me-group", role: "group", "aria-label": `${label}. ${hint}` };
      rows.fields.push(html("div", { ...group, "data-tone": choice.effect.tone }, head, shelf));
    }
    shelf.append(button);
  }
  return Object.values(rows).flat();
}

/**
 * @param {readonly import("./types.js").Die[]} dice
 * @param {number | null} seat Whose they are.
 */
export function shownDice(dice, seat) {
  return dice.map((die) => {
    const name = [moveName(die.move), die.circle && "im Kreis", die.used && "(verbraucht)"];
    const label = `Würfel: ${name.filter(Boolean).join(" ")}`;
    const look = { class: die.used ? "me-used" : null, "data-seat": seat };
    return html("span", { ...look, role: "img", "aria-label": label }, icon(dieArt(die)));
  });
}
