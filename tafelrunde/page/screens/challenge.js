// Where a link to someone's challenge leads: to answering it, or else to challenging them.

import { challengeForm, challenges, challengeShareField } from "../lobby/challenges.js";
import { h } from "../ui/dom.js";
import { note, panel } from "../ui/parts.js";

/** @import { Screen } from "../router.js" */
/** @import { GameChallenge } from "../server/packages.js" */

const SAME_NAME = new Intl.Collator("de-u-co-phonebk", { sensitivity: "base" });

/** @type {Screen} */
export function challenge(context, name) {
  const { client, signal, setTitle } = context;
  setTitle("Forderung");
  const isMeant = (/** @type {string} */ other) => SAME_NAME.compare(other, name) === 0;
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
