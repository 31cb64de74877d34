// Taking a seat, adding bots, and starting.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { listing } from "../ui/german.js";
import { button, field, note, panel, row, select } from "../ui/parts.js";

import { botPicker } from "../ui/set-up.js";

/** @import { GameState } from "../server/packages.js" */
/** @import { Panel } from "./sign-up.js" */

/** @type {Panel} */
export function joining({ client }, room) {
  const game = client.game(room.game ?? "");
  const run = (/** @type {string} */ line) => attempt(client.send(line));
  const role = select("role", Object.entries(game.roles));
  role.addEventListener("change", () => run(`mitspielen ${role.value}`));
  const addBot = botPicker(run);
  const controls = h("div", { class: "stack" });

  /** @param {GameState} state */
  function forOnlooker({ players }) {
    if (players.length >= game.max_players) {
      return [
        note("Der Tisch ist voll."),
        button("An einen Nebentisch", () => run("nebentisch"), "primary"),
      ];
    }
    return [button("Mitspielen", () => run("mitspielen"), "primary")];
  }

  /** @param {GameState} state */
  function forEntrant({ players, you }) {
    for (const option of role.options) {
      const holder = players.find((player) => player.role === option.value);
      option.disabled = holder !== undefined && holder.seat !== you;
      option.selected = holder?.seat === you;
    }
    const enough = players.length >= game.min_players;
    const { starter } = client.store.options ?? {};
    const start = button("Spiel starten", () => run("starten"), "primary");
    start.disabled = !enough;
    const unasked = players.filter((p) => p.unasked && p.seat !== you).map(({ name }) => name);
    return [
      !enough && note("Warte auf Mitspieler, oder hol dir einen Bot dazu."),
      unasked.length > 0 && note(`Zur Revanche fehlt noch das Ja von ${listing(unasked)}.`),
      starter && starter !== client.name
        ? h("p", {}, `${starter} startet das Spiel, wenn alle da sind.`)
        : start,
      role.length > 0 && field("Du spielst als", role),
      players.length < game.max_players && addBot,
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
