// The form for a new tournament.

import { tournamentLink } from "../links.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { formDialog, textField } from "../ui/forms.js";
import { clockNames } from "../ui/german.js";
import { checkbox, field, numbers, select } from "../ui/parts.js";
import { gameSelect } from "../ui/set-up.js";

/** @import { Client } from "../server/client.js" */

const LONGEST_NAME = 30;
export const MOST_ROUNDS = 10;

/** @param {Client} client */
export function openCreation(client) {
  /** @param {Record<string, string>} fields */
  async function create({ name, game, rounds, clock, final = "" }) {
    const fern = clock === "fern" ? "fern" : "";
    // Without the quotes, a name that begins with "Finale" or "Fern" would switch that on.
    const reply = await client.ask(`turnier neu ${game} ${rounds} ${fern} ${final} "${name}"`);
    const own = reply.data["Game.Tournament"]?.filter(({ organiser }) => organiser === client.name);
    const id = Math.max(0, ...(own ?? []).map(({ id }) => id));
    if (reply.ok && id) {
      if (!fern && clock !== "standard") await attempt(client.send(`turnier ${id} uhr ${clock}`));
      location.hash = tournamentLink(id);
    }
    return reply;
  }

  formDialog(
    "Turnier ausrichten",
    "Ausschreiben",
    create,
    textField("Name (wenn du magst)", "name", { required: false, maxlength: LONGEST_NAME }),
    h(
      "div",
      { class: "pair" },
      field("Spiel", gameSelect(client)),
      field("Runden", select("rounds", numbers(1, MOST_ROUNDS), "3")),
    ),
    field("Zeit je Zug", select("clock", Object.entries(clockNames(client.me)), "standard")),
    checkbox(
      "Mit einem Finale der Besten",
      h("input", { type: "checkbox", name: "final", value: "finale" }),
    ),
  );
}
