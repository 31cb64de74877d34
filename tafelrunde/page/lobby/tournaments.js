// The open tournaments, and the latest finished ones.

import { tournamentLink } from "../links.js";
import { openCreation } from "../tournament/creation.js";
import { fill, h } from "../ui/dom.js";
import { moment, overDays } from "../ui/german.js";
import { button, entry, linkButton, note, panel, row } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { ListedTournament } from "../server/packages.js" */

const PHASES = { signup: "Anmeldung offen", running: "läuft", over: "beendet" };

/** @param {Context} context */
export function tournaments({ client, signal }) {
  const content = h("div");

  /** @param {ListedTournament[] | null} listed */
  function show(listed) {
    if (!listed) return;
    const list = h("ul", { class: "list" }, ...listed.map((each) => tournamentEntry(client, each)));
    fill(content, listed.length ? list : note("Gerade ist kein Turnier ausgeschrieben."));
  }

  client.store.watch(({ tournaments }) => tournaments, show, signal);
  const create = button("Turnier ausrichten", () => openCreation(client));
  return panel("Turniere", content, !client.me.guest && row(create));
}

/**
 * @param {Client} client
 * @param {ListedTournament} listed
 */
function tournamentEntry(client, { id, name, game, phase, players, yours, fern, starts }) {
  const link = linkButton(
    "Ansehen",
    tournamentLink(id),
    yours && phase !== "over" ? "primary" : "",
  );
  link.ariaLabel = `Ansehen: ${name}`;
  const state = starts ? moment(starts) : PHASES[phase];
  const about = `${overDays(client.game(game).title, fern)} · ${players} Spieler · ${state}`;
  return entry(name, about, link);
}
