// Where a link to someone's challenge leads: to answering it, or else to challenging them.

import { challengeForm, challenges, challengeShareField } from "../lobby/challenges.js";
import { h } from "../ui/dom.js";
import { isSameName } from "../ui/german.js";
import { note, panel } from "../ui/parts.js";

/** @import { Screen } from "../router.js" */
/** @import { GameChallenge } from "../server/packages.js" */

/** @type {Screen} */
export function challenge(context, name) {
  const { client, signal, setTitle } = context;
  setTitle("Forderung");
  const isMeant = (/** @type {string} */ other) => isSameName(other, name);
  const theirs = (/** @type {GameChallenge} */ { players }) => players.some(isMeant);
  const own = isMeant(client.name);
  const form = own
    ? panel("Schick ihn weiter", challengeShareField(client))
    : panel(
        "Wähle das Spiel",
        note(`Die Partie beginnt, sobald ${name} annimmt.`),
        challengeForm(client, name),
      );

  client.store.watch(
    ({ challenges }) => !own && challenges.some(theirs),
    (underWay) => (form.hidden = underWay),
    signal,
  );
  return h(
    "div",
    { class: "screen narrow" },
    h("h1", {}, own ? "Dein Link für Forderungen" : `Eine Partie mit ${name}`),
    challenges(context, theirs),
    form,
  );
}
