// What the prompt holds: the dice, and the options as buttons.

import { html, icon } from "../../page/drawing/elements.js";
import { answerButton, worded } from "../../page/drawing/prompt.js";
import { dieArt, figureArt, moveName, stone, SYMBOL_OF } from "./art.js";
import { cardFace } from "./cards.js";
import { held } from "./hand.js";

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
  const { kind, name, label, choice, taps } = option;
  if (kind === "card") {
    const chosen = taps.filter((tap) => tap === `card:${name}`).length - 1;
    return cardFace("button", name, box, held(view, name) - chosen, !!view.fresh?.includes(name));
  }
  if (kind !== "field") return answerButton(picture(option, view, box), option);
  const open = view.dice.filter(({ used }) => !used);
  const die =
    option.whole && open.length > 1 && open.find((d) => `${d.move}` === choice.effect.die);
  const spoken = `${name}${die ? ` mit ${moveName(die.move)}` : ""}: ${label}`;
  return html("button", { type: "button", "aria-label": spoken }, name, die && icon(dieArt(die)));
}

/**
 * Cards lie side by side, and fields on which the same happens share one explanation.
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
    if (kind !== "field" && kind !== "card") {
      rows[kind === "figure" ? "figures" : "others"].push(button);
      continue;
    }
    const key = kind === "card" ? kind : label + hint;
    let shelf = shelves.get(key);
    if (!shelf) {
      shelf = html("div", { class: kind === "card" ? "me-cards" : "me-fields" });
      shelves.set(key, shelf);
      if (kind === "card") {
        rows.others.push(shelf);
      } else {
        const symbol = choice.effect.tag || !choice.effect.figure ? box.symbols[name] : undefined;
        const head = html("div", { class: "drawn-row" }, ...worded(icon(stone(symbol)), option));
        const group = { class: "me-group", role: "group", "aria-label": `${label}. ${hint}` };
        rows.fields.push(html("div", { ...group, "data-tone": choice.effect.tone }, head, shelf));
      }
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
