// Getting friends into the room: by a link, a QR code, or by name.

import { roomLink } from "../links.js";
import { attempt, notify } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { textField, UNCORRECTED } from "../ui/forms.js";
import { note, panel, toggle } from "../ui/parts.js";
import { qrCode, shareField } from "../ui/share.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */
/** @import { Panel } from "./sign-up.js" */

/**
 * A field with the link to a room, and the link. That to a private one holds its key.
 * @param {Client} client
 * @param {RoomInfo} room
 * @param {string} label
 * @returns {Promise<[HTMLElement, string?]>}
 */
export async function roomShareField(client, room, label) {
  let link = roomLink(room.id);
  if (room.private) {
    if (!client.store.runsRoom)
      return [note("In diesen privaten Raum lädt nur der Gastgeber ein.")];
    const { data, text = "" } = await client.ask("einladung");
    const [invitation] = data["Room.Invitation"] ?? [];
    if (!invitation) return [note(text)];
    link = roomLink(room.id, invitation.key);
  }
  return [shareField(client, label, link), link];
}

/** @type {Panel} */
export function invitation({ client, signal }, first) {
  const ways = h("div", { class: "invitation" });
  const more = h("div", { class: "stack" });

  async function showLink() {
    const [field, link] = await roomShareField(
      client,
      client.store.room ?? first,
      "Link zu diesem Tisch",
    );
    fill(ways, field, link && qrCode(client, link));
  }

  const invite = submitted(async ({ names }, form) => {
    const { ok, lines, text = "" } = await client.ask(`einladen ${names}`);
    notify(ok ? lines.join(" ") : text);
    if (ok) form.reset();
  });
  const byName = h(
    "form",
    { class: "inline", onsubmit: invite },
    textField("Oder mit Namen", "names", UNCORRECTED),
    h("button", {}, "Einladen"),
  );
  const setPrivate = (/** @type {boolean} */ on) =>
    attempt(client.send(`privat ${on ? "an" : "aus"}`));

  client.store.watch(
    ({ room, runsRoom }) => room?.id === first.id && { isPrivate: room.private, runsRoom },
    (now) => {
      if (!now) return;
      fill(
        more,
        now.runsRoom && [
          byName,
          toggle("Privat: nur mit Link oder Einladung", now.isPrivate, setPrivate),
        ],
      );
      showLink();
    },
    signal,
  );
  addEventListener("keychanged", showLink, { signal });
  const element = panel("Freunde einladen", ways, more);
  return {
    element,
    // At a private table, nothing else matters until somebody has come.
    update: ({ players }) =>
      element.classList.toggle("first", first.private && first.own && players.length < 2),
  };
}
