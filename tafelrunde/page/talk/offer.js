// Two buttons for whatever waits for 'ja' or 'nein', such as an invitation.

import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { button, row } from "../ui/parts.js";

/** @import { Client } from "../server/client.js" */
/** @import { Offer } from "../server/packages.js" */

/** @param {Client} client */
export function offerBar(client) {
  const bar = h("div", { class: "offer" });

  /** @param {string} word */
  function answer(word) {
    fill(bar);
    attempt(client.decide(word));
  }

  /** @param {Offer | null} offer */
  function show(offer) {
    if (!offer) return fill(bar);
    bar.classList.toggle("challenge", Boolean(offer.challenger));
    const yes = button("Ja", () => answer("ja"), "primary");
    const no = button("Nein", () => answer("nein"));
    fill(bar, h("p", {}, offer.text), row(yes, no));
  }

  client.store.watch(({ offer }) => offer, show);
  client.on("closed", () => fill(bar));
  return bar;
}
