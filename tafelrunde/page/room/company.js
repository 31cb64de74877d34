// Who is in a private room, for the host who may show someone out.

import { attempt, confirmed } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { person } from "../ui/names.js";
import { button, entry, panel } from "../ui/parts.js";

/** @import { Panel } from "./sign-up.js" */

/** @type {Panel} */
export function company({ client, signal }) {
  const list = h("ul", { class: "list" });
  const element = panel("Deine Gäste", list);

  /** @param {{name: string, sits: boolean}} guest */
  function guestEntry({ name, sits }) {
    const remove = button("Entfernen", async () => {
      const consequence = `${name} muss den Raum verlassen, und der bisherige Link gilt nicht mehr.`;
      if (!(await confirmed(`${name} entfernen`, consequence))) return;
      if (await attempt(client.send(`ausladen ${name}`))) dispatchEvent(new Event("keychanged"));
    });
    remove.ariaLabel = `Entfernen: ${name}`;
    return entry(person(name), sits ? "Spielt mit" : "Schaut zu", remove);
  }

  client.store.watch(
    ({ room, runsRoom, people, state, name: own }) => {
      const seated = state?.players.filter(({ bot }) => !bot).map(({ name }) => name) ?? [];
      const names = room?.private && runsRoom ? new Set([...seated, ...(people?.here ?? [])]) : [];
      return [...names]
        .filter((name) => name !== own)
        .map((name) => ({ name, sits: seated.includes(name) }));
    },
    (guests) => {
      element.hidden = !guests.length;
      fill(list, guests.map(guestEntry));
    },
    signal,
  );
  return { element };
}
