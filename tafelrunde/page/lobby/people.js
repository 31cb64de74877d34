// Who is in the house.

import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/german.js";
import { person } from "../ui/names.js";
import { note, panel } from "../ui/parts.js";

/** @import { Context } from "../router.js" */
/** @import { ListedPerson } from "../server/packages.js" */

/** @param {Context} context */
export function whoIsThere({ client, signal }) {
  const content = h("div", { class: "stack" });

  /** @param {ListedPerson} listed */
  function chip({ name, guest, playing, moderator, script }) {
    const notes = [
      name === client.name && "du",
      guest && "Gast",
      moderator && "Aufsicht",
      script && "Programm",
      playing && "spielt",
    ].filter(Boolean);
    return h("li", {}, person(name, h("b", {}, name), " ", h("small", {}, notes.join(", "))));
  }

  client.store.watch(
    ({ people }) => people && { online: people.online, people: people.people },
    (now) => {
      if (!now) return;
      const more = now.online - now.people.length;
      fill(
        content,
        h("ul", { class: "chips" }, now.people.map(chip)),
        more > 0 && note(`Dazu ${counted(more, "weitere Person", "weitere Personen")}.`),
        now.online === 1 && note("Gerade bist du allein hier. Die Bots spielen immer gern."),
      );
    },
    signal,
  );
  return panel("Wer da ist", content);
}
