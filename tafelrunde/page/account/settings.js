// Notifications, the password, and logging out.

import { attempt, confirmFirst } from "../ui/dialogs.js";
import { notificationSwitch } from "../ui/notification-switch.js";
import { button, note, panel, row } from "../ui/parts.js";
import { logOut } from "./log-out.js";

/** @import { Context } from "../router.js" */

const GUEST = "Als Gast stehst du auf keiner Liste.";

/** @param {Context} context */
export function settings({ client }) {
  const { guest } = client.me;

  function leave() {
    if (!client.store.seated || client.store.state?.phase === "lobby") logOut();
    else
      confirmFirst(
        "Abmelden",
        "Du hast noch einen Platz am Tisch, und deine Uhr läuft weiter.",
        logOut,
      );
  }

  return panel(
    "Einstellungen",
    guest && note(GUEST),
    notificationSwitch(),
    row(
      !guest && button("Passwort ändern", () => attempt(client.send("passwort"))),
      button("Abmelden", leave),
    ),
  );
}
