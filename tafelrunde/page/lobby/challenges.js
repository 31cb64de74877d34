// Challenges: the open ones with their answers, and the form for a new one.

import { challengeLink } from "../links.js";
import { attempt, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { commandForm, gameSelect, overDaysBox, textField } from "../ui/forms.js";
import { listing, overDays } from "../ui/german.js";
import { button, entry, field, panel } from "../ui/parts.js";
import { shareField } from "../ui/share.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameChallenge } from "../server/packages.js" */

/**
 * @param {Context} context
 * @param {(challenge: GameChallenge) => boolean} [wanted]
 */
export function challenges({ client, signal }, wanted = () => true) {
  const list = h("ul", { class: "list" });
  const element = panel("Forderungen", list);
  element.classList.add("wide", "challenges");

  client.store.watch(
    ({ challenges }) => challenges,
    (all) => {
      const shown = all.filter(wanted);
      element.hidden = !shown.length;
      fill(list, ...shown.map((challenge) => challengeEntry(client, challenge)));
    },
    signal,
  );
  return element;
}

/**
 * @param {Client} client
 * @param {GameChallenge} challenge
 */
function challengeEntry(client, challenge) {
  const { challenger, game, fern, number, players, undecided } = challenge;
  const run = (/** @type {string} */ line) => () => attempt(client.send(line));
  const what = overDays(client.game(game).title, fern);
  const waits = `${what} · wartet auf ${listing(undecided)}`;
  const others = players.slice(1).filter((name) => name !== client.name);
  if (challenger === client.name) {
    const withdraw = button("Zurückziehen", run(`fordere aus ${number}`));
    return entry(`Du forderst ${listing(others)}`, waits, withdraw);
  }
  const title = `${challenger} fordert ${listing(["dich", ...others])}`;
  if (!undecided.includes(client.name)) return entry(title, waits);
  const accept = button("Annehmen", run(`annehmen ${number}`), "primary");
  return entry(title, what, accept, button("Ablehnen", run(`ablehnen ${number}`)));
}

/**
 * @param {Client} client
 * @param {string} [name] Whom to challenge, if that is settled.
 */
export const challengeForm = (client, name) =>
  commandForm(
    "Fordern",
    ({ names = name, game, fern = "" }) => client.send(`fordere ${names} zu ${game} ${fern}`),
    !name && textField("Wen? Ein Name oder mehrere", "names"),
    field("Spiel", gameSelect(client)),
    overDaysBox(client),
  );

/** @param {Client} client */
export const challengeShareField = (client) =>
  shareField(client, "Mit diesem Link fordert man dich", challengeLink(client.name));

/** @param {Client} client */
export const openChallenge = (client) =>
  openDialog("Jemanden fordern", challengeForm(client), challengeShareField(client));
