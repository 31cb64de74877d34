// Two buttons for whatever waits for 'ja' or 'nein', such as an invitation.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { button, row } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */

/** @param {Client} client */
export function offerBar(client) {
  const bar = h("div", { class: "offer" });
  const withdraw = () => fill(bar);

  /** @param {string} word */
  function answer(word) {
    withdraw();
    attempt(client.send(word));
  }

  client.on("Offer", ({ text }) => {
    bar.classList.remove("challenge");
    const yes = button("Ja", () => answer("ja"), "primary");
    const no = button("Nein", () => answer("nein"));
    fill(bar, h("p", {}, text), row(yes, no));
  });
  client.on("Game.Challenge", ({ challenger, status, undecided }) => {
    if (!bar.textContent?.startsWith(`${challenger} fordert`)) return;
    if (status === "open" && undecided.includes(client.name)) bar.classList.add("challenge");
    else withdraw();
  });
  client.on("moved", withdraw);
  client.on("closed", withdraw);
  client.on("Game.Event", ({ seat }) => seat !== null && seat === client.state?.you && withdraw());
  return bar;
}
