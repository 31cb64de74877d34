// The seats of the next game, around a table.

import { fill, h } from "../ui/dom.js";
import { person } from "../ui/names.js";
import { crest } from "../ui/parts.js";

/** @import { Panel } from "./sign-up.js" */

/** @type {Panel} */
export function roundTable({ client }, room) {
  const { max_players: seats, roles } = client.game(room.game ?? "");
  const element = h("ul", { class: "round-table", "aria-label": "Plätze" });
  return {
    element,
    update({ players, you }) {
      const chairs = Array.from({ length: seats }, (_, seat) => {
        const player = players.find((player) => player.seat === seat);
        const notes = [
          seat === you && "du",
          roles[player?.role ?? ""],
          player?.level,
          player?.unasked && "gefragt",
        ];
        const chair = player
          ? h(
              "li",
              {},
              crest(player.name, seat),
              h("strong", {}, person(player.name)),
              h("span", { class: "muted" }, notes.filter(Boolean).join(" · ")),
            )
          : h(
              "li",
              { class: "free" },
              h("span", { class: "crest" }),
              h("span", { class: "muted" }, "frei"),
            );
        // Clockwise from the lower left.
        const angle = 2 * Math.PI * ((seat + 0.5) / seats);
        chair.style.setProperty("--x", `${-Math.sin(angle)}`);
        chair.style.setProperty("--y", `${Math.cos(angle)}`);
        chair.classList.toggle("far", Math.cos(angle) < -0.5);
        return chair;
      });
      fill(element, ...chairs);
    },
  };
}
