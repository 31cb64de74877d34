// A finished game's turns as a list, from which one can jump to each.

import { notify, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { seatColour, toggle } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */
/** @import { PastGame } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {PastGame} game
 * @param {string} code For a private game.
 * @param {{step: () => number, go: (step: number) => void}} winder
 */
export async function openMoves(client, { id, you }, code, winder) {
  const { data, text = "" } = await client.lookUp(`partie ${id} zuege ${code}`, "moves", id, code);
  const turns = data["Game.Moves"]?.[0].turns;
  if (!turns) return notify(text);
  const rows = turns.map(({ first, last, seat, text }) => {
    const onclick = () => {
      dialog.close();
      winder.go(last);
    };
    const isShown = first <= winder.step() && winder.step() <= last;
    const jump = h(
      "button",
      { onclick, "aria-current": isShown && "step" },
      h("b", {}, `${first}`),
      " ",
      h("span", {}, text),
    );
    return seatColour(h("li", { class: seat === you && "own" }, jump), seat);
  });
  const list = h("ol", { class: "moves" }, rows);
  const filter = toggle("Nur meine Züge", false, (on) => list.classList.toggle("only-own", on));
  const dialog = openDialog("Alle Züge", you !== null && filter, list);
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}
