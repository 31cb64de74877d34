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

  // An entry also depends on the challenges that are not shown.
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
  const { challenger, game, fern, players, undecided } = challenge;
  const run = (/** @type {string} */ line) => () => attempt(client.send(line));
  const what = overDays(client.game(game).title, fern);
  const waits = `${what} · wartet auf ${listing(undecided)}`;
  const others = players.slice(1).filter((name) => name !== client.name);
  if (challenger === client.name) {
    const made = client.store.challenges.filter((each) => each.challenger === challenger);
    const withdraw = made.length > 1 ? "Alle zurückziehen" : "Zurückziehen";
    return entry(`Du forderst ${listing(others)}`, waits, button(withdraw, run("fordere aus")));
  }
  const title = `${challenger} fordert ${listing(["dich", ...others])}`;
  if (!undecided.includes(client.name)) return entry(title, waits);
  // The server takes an answer for the oldest challenge of that person.
  if (challenge !== client.store.unanswered.find((each) => each.challenger === challenger)) {
    return entry(title, `${what} · Antworte zuerst auf die frühere Forderung`);
  }
  const accept = button("Annehmen", run(`annehmen ${challenger}`), "primary");
  return entry(title, what, accept, button("Ablehnen", run(`ablehnen ${challenger}`)));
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
