// The challenges that wait for others, and the form for a new one.

import { challengeLink } from "../links.js";
import { attempt, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { commandForm, textField, UNCORRECTED } from "../ui/forms.js";
import { listing, withTerms } from "../ui/german.js";
import { people, person } from "../ui/names.js";
import { button, entry, field, panel } from "../ui/parts.js";
import { gameSelect, termsFields } from "../ui/set-up.js";
import { shareField } from "../ui/share.js";

/** @import { Context } from "../router.js" */
/** @import { Client } from "../server/client.js" */
/** @import { GameChallenge } from "../server/packages.js" */

/**
 * Those that the player has yet to answer are cards above every screen instead.
 * @param {Context} context
 * @param {(challenge: GameChallenge) => boolean} [wanted]
 */
export function challenges({ client, signal }, wanted = () => true) {
  const list = h("ul", { class: "list" });
  const element = panel("Forderungen", list);
  element.classList.add("wide");

  client.store.watch(
    ({ challenges }) =>
      challenges.filter((each) => wanted(each) && !each.undecided.includes(client.name)),
    (shown) => {
      element.hidden = !shown.length;
      fill(
        list,
        shown.map((challenge) => challengeEntry(client, challenge)),
      );
    },
    signal,
  );
  return element;
}

/**
 * @param {Client} client
 * @param {GameChallenge} challenge
 */
function challengeEntry(client, { challenger, game, terms, number, players, undecided }) {
  const waits = `${withTerms(client, { game, terms })} · wartet auf ${listing(undecided)}`;
  if (challenger !== client.name) return entry([person(challenger), " fordert dich"], waits);
  const withdraw = button("Zurückziehen", () => attempt(client.send(`fordere aus ${number}`)));
  return entry(["Du forderst ", people(players.slice(1))], waits, withdraw);
}

/**
 * @param {Client} client
 * @param {string} [whom] One name or several, if that is settled.
 */
export const challengeForm = (client, whom) =>
  commandForm(
    "Fordern",
    ({ names = whom, game, clock, unrated = "" }) =>
      client.send(`fordere ${names} zu ${game} ${clock} ${unrated}`),
    !whom && textField("Wen? Ein Name oder mehrere", "names", UNCORRECTED),
    field("Spiel", gameSelect(client)),
    termsFields(client),
  );

/** @param {Client} client */
export const challengeShareField = (client) =>
  shareField(client, "Mit diesem Link fordert man dich", challengeLink(client.name));

/** @type {(...form: Parameters<typeof challengeForm>) => void} */
export function openChallenge(client, whom) {
  const title = `${whom ? listing(whom.split(" ")) : "Jemanden"} fordern`;
  openDialog(title, challengeForm(client, whom), !whom && challengeShareField(client));
}
