// A game's rules, in the server's words.

import { openDialog } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { switcher } from "./parts.js";

/** @import { Client } from "../server/client.js" */

/**
 * @param {Client} client
 * @param {string} game
 */
export function showRules(client, game) {
  const text = h("div", { class: "prose" });

  /** @param {string} command */
  async function read(command) {
    // Without a name it is the rules of this room, which may have settings of its own.
    const reply = await client.ask(
      game === client.store.room?.game ? command : `${command} ${game}`,
    );
    const lines = reply.text ? [reply.text] : reply.lines.filter(Boolean);
    fill(text, ...lines.map((line) => h("p", {}, line)));
  }

  const lengths = [
    ["kurzregeln", "Kurz"],
    ["regeln", "Ausführlich"],
  ];
  openDialog(`Regeln: ${client.game(game).title}`, switcher("Länge", lengths, read), text);
  read("kurzregeln");
}
