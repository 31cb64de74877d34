// The player's friends: who is here, and what can be done with each.

import { roomLink } from "../links.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { ONE_WORD, textField } from "../ui/forms.js";
import { person } from "../ui/names.js";
import { button, entry, linkButton, note, panel } from "../ui/parts.js";
import { openChallenge } from "./challenges.js";
import { LAST_SEEN } from "../ui/german.js";

/** @import { Context } from "../router.js" */
/** @import { Friend } from "../server/packages.js" */

const SHOWN_AT_FIRST = 6;
const HALL_ID = "halle";

/** @param {Context} context */
export function friends({ client, signal }) {
  const content = h("div", { class: "stack" });
  let most = SHOWN_AT_FIRST;

  function show() {
    const known = client.store.friends?.toSorted((a, b) => Number(!a.room) - Number(!b.room));
    if (!known) return;
    const showAll = () => {
      most = Infinity;
      show();
    };
    fill(
      content,
      !known.length && note("Trag deine Freunde ein, und du siehst, wer von ihnen da ist."),
      h("ul", { class: "list" }, ...known.slice(0, most).map(friendEntry)),
      known.length > most && button(`Alle ${known.length} zeigen`, showAll, "quiet"),
    );
  }

  /** @param {Friend} friend */
  function friendEntry({ name, room, last_seen }) {
    const challenge = button("Fordern", () => openChallenge(client, name));
    challenge.ariaLabel = `${name} fordern`;
    const isOpen = client.store.rooms?.some(
      (listed) => listed.id === room && listed.game && !listed.private,
    );
    const table = room && isOpen && linkButton("Zum Tisch", roomLink(room), "quiet");
    const away = last_seen ? `Nicht da, zuletzt ${LAST_SEEN[last_seen]}` : "Nicht da";
    const where = !room ? away : room === HALL_ID ? "In der Halle" : "An einem Tisch";
    const item = entry(person(name), where, table, challenge);
    item.classList.toggle("present", room !== null);
    return item;
  }

  const change = (/** @type {string} */ line) => attempt(client.send(line));
  const add = submitted(async ({ name }, form) => (await change(`freund ${name}`)) && form.reset());
  client.store.watch(
    ({ friends, rooms }) => [friends, rooms?.map((room) => !room.private && room.id)],
    show,
    signal,
  );
  return panel(
    "Freunde",
    content,
    h(
      "form",
      { class: "inline", onsubmit: add },
      textField("Name des Freundes", "name", ONE_WORD),
      h("button", {}, "Eintragen"),
    ),
  );
}
