// Who is looking for a game, and the ways to look for one.

import { latestOnly } from "../server/latest-only.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { formDialog, gameSelect, overDaysBox } from "../ui/forms.js";
import { overDays } from "../ui/german.js";
import { button, entry, field, note, numbers, panel, row, select } from "../ui/parts.js";
import { openChallenge } from "./challenges.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { Seek } from "../server/packages.js" */

/** The hall hears of seeks in words alone. */
const NEWS = /^(\S+ sucht|Deine Suche) /;

/** @param {Context} context */
export function seeks({ client, signal }) {
  const list = h("ul", { class: "list" });
  const nobody = note("Gerade sucht niemand. Mach den Anfang!");
  const load = latestOnly(() => client.ask("suche"));
  /** @type {number | undefined} */
  let inHall;

  /** @param {{seeks: Seek[]}} board */
  function show({ seeks }) {
    const own = seeks.filter(({ name }) => name === client.name).length;
    nobody.hidden = seeks.length > 0;
    fill(list, ...seeks.map((seek) => seekEntry(client, seek, own)));
  }

  client.on("Game.Seeks", show, signal);
  client.onLine((line) => NEWS.test(line), load, signal);
  client.on(
    "Room.List",
    ({ rooms: [hall] }) => {
      // Whoever has left the hall may have taken a seek along.
      if (nobody.hidden && hall.people < (inHall ?? 0)) load();
      inHall = hall.people;
    },
    signal,
  );
  load();
  return panel(
    "Mitspieler",
    nobody,
    list,
    row(
      button("Mitspieler suchen", () => openSeek(client)),
      button("Jemanden fordern", () => openChallenge(client)),
    ),
  );
}

/**
 * @param {Client} client
 * @param {Seek} seek
 * @param {number} own How many seeks the player has.
 */
function seekEntry(client, { name, game, players, fern }, own) {
  const what = `${overDays(client.game(game).title, fern)} · ${players} Spieler`;
  if (name === client.name) {
    const withdraw = () => attempt(client.send("suche aus"));
    return entry("Du suchst", what, button(own > 1 ? "Alle beenden" : "Suche beenden", withdraw));
  }
  const line = `suche ${game} ${players} ${fern ? "fern" : ""}`;
  const join = button("Mitspielen", () => attempt(client.send(line)), "primary");
  join.ariaLabel = `Mitspielen: ${name}, ${what}`;
  return entry(`${name} sucht`, what, join);
}

/** @param {Client} client */
function openSeek(client) {
  const game = gameSelect(client);
  const size = h("div");
  function offerSizes() {
    const { min_players, max_players } = client.game(game.value);
    fill(size, field("Spieler", select("players", numbers(Math.max(2, min_players), max_players))));
  }
  game.addEventListener("change", offerSizes);
  offerSizes();
  formDialog(
    "Mitspieler suchen",
    "Suchen",
    ({ game, players, fern = "" }) => client.send(`suche ${game} ${players} ${fern}`),
    note("Die Partie beginnt, sobald genug Leute dasselbe suchen."),
    h("div", { class: "pair" }, field("Spiel", game), size),
    overDaysBox(client),
  );
}
