// The switches, those whom the player ignores, and logging out.

import { confirmed } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { people } from "../ui/names.js";
import { button, note, panel, row } from "../ui/parts.js";
import { logOut } from "./log-out.js";
import { notificationSwitch } from "./notification-switch.js";
import { preferences } from "./preferences.js";

/** @import { Context } from "../router.js" */

/** @param {Context} context */
export function settings({ client, signal }) {
  const ignored = h("div");

  async function leave() {
    const runs = client.store.bound && !client.me.guest; // a guest is warned of more than that
    const consequence = "Du hast noch einen Platz am Tisch, und deine Uhr läuft weiter.";
    if (!runs || (await confirmed("Abmelden", consequence))) await logOut();
  }

  client.store.watch(
    ({ settings }) => settings?.ignored.map((key) => key[0].toUpperCase() + key.slice(1)) ?? [],
    (names) => fill(ignored, names.length > 0 && note("Du ignorierst ", people(names), ".")),
    signal,
  );
  return panel(
    "Einstellungen",
    preferences(client, signal),
    client.me.guest && notificationSwitch(client, signal),
    ignored,
    row(button("Abmelden", leave)),
  );
}
