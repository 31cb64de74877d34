// Who is looking for a game, and the ways to look for one.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { formDialog } from "../ui/forms.js";
import { withTerms } from "../ui/german.js";
import { person } from "../ui/names.js";
import { button, checkbox, entry, field, note, numbers, panel, select } from "../ui/parts.js";
import { gameSelect, termsFields } from "../ui/set-up.js";
import { openChallenge } from "./challenges.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedSeek } from "../server/packages.js" */

/** @param {Context} context */
export function seeks({ client, signal }) {
  const list = h("ul", { class: "list" });
  const nobody = note("Gerade sucht niemand. Mach den Anfang!");

  /** @param {ListedSeek[] | null} seeks */
  function show(seeks) {
    nobody.hidden = seeks?.length !== 0;
    if (!seeks) return;
    const own = seeks.filter(({ name }) => name === client.name).length;
    fill(list, ...seeks.map((seek) => seekEntry(client, seek, own)));
  }

  client.store.watch(({ seeks }) => seeks, show, signal);
  const ways = [
    button("Gegner suchen", () => openSeek(client), "primary"),
    button("Jemanden fordern", () => openChallenge(client)),
  ];
  return panel("Gegner finden", h("div", { class: "pair" }, ways), nobody, list);
}

/**
 * @param {Client} client
 * @param {ListedSeek} seek
 * @param {number} own How many seeks the player has.
 */
function seekEntry(client, { name, game, players, terms, script }, own) {
  const what = `${withTerms(client, { game, terms })} · ${players} Spieler`;
  if (name === client.name) {
    const withdraw = () => attempt(client.send("suche aus"));
    return entry("Du suchst", what, button(own > 1 ? "Alle beenden" : "Suche beenden", withdraw));
  }
  const clock = terms.clock === "standard" ? "" : `${terms.clock} ${terms.days ?? ""}`;
  const line = `suche ${game} ${players} ${clock} ${terms.rated ? "" : "ungewertet"} ${script ? "programme" : ""}`;
  const join = button("Mitspielen", () => attempt(client.send(line)), "primary");
  join.ariaLabel = `Mitspielen: ${name}, ${what}`;
  return entry([person(name), script && " (Programm)", " sucht"], what, join);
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
    "Gegner suchen",
    "Suchen",
    ({ game, players, clock, unrated = "", scripts = "" }) =>
      client.send(`suche ${game} ${players} ${clock} ${unrated} ${scripts}`),
    note("Die Partie beginnt, sobald genug Leute dasselbe suchen."),
    h("div", { class: "pair" }, field("Spiel", game), size),
    termsFields(client),
    checkbox(
      "Auch gegen Programme",
      h("input", { type: "checkbox", name: "scripts", value: "programme" }),
    ),
  );
}
