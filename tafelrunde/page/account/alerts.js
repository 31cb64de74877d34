// Which events come by push and which by mail, and the devices that get pushes.

import { ownDevice } from "../notifications.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { moment } from "../ui/german.js";
import { button, entry, panel, table, tableRow } from "../ui/parts.js";
import { notificationSwitch } from "./notification-switch.js";

/** @import { Context } from "../router.js" */
/** @import { CharSettings, ListedDevice } from "../server/packages.js" */

/** @type {[CharSettings["pushed"][number], string, string][]} With its word and its label. */
const KINDS = [
  ["turn", "zug", "Ich bin am Zug"],
  ["deadline", "frist", "Meine Zeit wird knapp"],
  ["challenge", "forderung", "Forderung, Einladung"],
  ["letter", "post", "Post"],
  ["round", "runde", "Turnierrunde"],
  ["end", "ende", "Ende einer Partie"],
];
const WAYS = ["aus", "push", "mail", "beides"];

/** @param {Context} context */
export function alerts({ client, signal }) {
  const choices = h("div", { class: "alert-choices" });
  const list = h("ul", { class: "list" });

  /** @param {{pushed: string[], mailed: string[], hasMail: boolean}} now */
  function showChoices({ pushed, mailed, hasMail }) {
    const rows = KINDS.map(([kind, word, label]) => {
      const [push, mail] = Object.entries({ Push: pushed, Mail: mailed }).map(([by, kinds]) => {
        const name = `${label}: ${by}`;
        const marks = { name, "aria-label": name, checked: kinds.includes(kind) };
        return h("input", { type: "checkbox", ...marks });
      });
      push.onchange = mail.onchange = () =>
        attempt(client.ask(`benachrichtigung ${word} ${WAYS[+push.checked + 2 * +mail.checked]}`));
      return tableRow(label, push, ...(hasMail ? [mail] : []));
    });
    const headings = ["Anlass", "Push", ...(hasMail ? ["Mail"] : [])];
    fill(choices, table("Wenn ich nicht hinsehe", headings, rows));
  }

  /** @param {ListedDevice} device */
  function deviceEntry({ number, name, added }) {
    const remove = button("Entfernen", () => attempt(client.ask(`geraete weg ${number}`)));
    remove.ariaLabel = `Entfernen: ${name}`;
    return entry(name, number === ownDevice() ? "Dieses Gerät" : `Seit ${moment(added)}`, remove);
  }

  client.store.watch(
    ({ settings, email }) => ({
      pushed: settings?.pushed ?? [],
      mailed: settings?.mailed ?? [],
      hasMail: Boolean(email?.available),
    }),
    showChoices,
    signal,
  );
  client.store.watch(
    ({ devices }) => devices?.devices ?? [],
    (devices) => fill(list, devices.map(deviceEntry)),
    signal,
  );
  return panel("Benachrichtigungen", notificationSwitch(client, signal), list, choices);
}
