// Taking a seat, adding bots, and starting.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { LEVELS } from "../ui/german.js";
import { button, field, note, panel, row, select } from "../ui/parts.js";

/** @import { GameState } from "../server/packages.js" */
/** @import { Panel } from "./sign-up.js" */

/** @type {Panel} */
export function joining({ client }, room) {
  const game = client.game(room.game ?? "");
  const run = (/** @type {string} */ line) => attempt(client.send(line));
  const role = select("role", [["", "Egal"], ...Object.entries(game.roles)]);
  const level = select("level", LEVELS, "mittel");
  const controls = h("div", { class: "stack" });

  /** @param {GameState} state */
  function forOnlooker({ players }) {
    if (players.length >= game.max_players) {
      return [
        note("Der Tisch ist voll."),
        button("An einen Nebentisch", () => run("nebentisch"), "primary"),
      ];
    }
    for (const option of role.options) {
      option.disabled =
        option.value !== "" && players.some((player) => player.role === option.value);
    }
    if (role.selectedOptions[0].disabled) role.value = "";
    return [
      role.length > 1 && field("Du spielst als", role),
      button("Mitspielen", () => run(`mitspielen ${role.value}`), "primary"),
    ];
  }

  /** @param {GameState} state */
  function forEntrant({ players }) {
    const enough = players.length >= game.min_players;
    const start = button("Spiel starten", () => run("starten"), "primary");
    start.disabled = !enough;
    const addBot = button("Bot dazuholen", () => run(`bot ${level.value}`));
    return [
      !enough && note("Warte auf Mitspieler, oder hol dir einen Bot dazu."),
      players.length < game.max_players &&
        h("div", { class: "inline" }, field("Stärke", level), addBot),
      start,
      row(
        players.some((player) => player.bot) &&
          button("Bot wegschicken", () => run("bot weg"), "quiet"),
        button("Aufstehen", () => run("aussteigen"), "quiet"),
      ),
    ];
  }

  return {
    element: panel("Nächste Partie", controls),
    update: (state) =>
      fill(controls, ...(state.you === null ? forOnlooker(state) : forEntrant(state))),
  };
}
