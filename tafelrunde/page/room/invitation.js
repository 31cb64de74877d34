// Getting friends into the room: by a link, or by name.

import { roomLink } from "../links.js";
import { attempt } from "../ui/dialogs.js";
import { fill, h, submitted } from "../ui/dom.js";
import { checkbox, field, note, panel } from "../ui/parts.js";
import { shareField } from "../ui/share.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */
/** @import { Panel } from "./sign-up.js" */

/**
 * The link to a room. The opener's link to a private one holds its key.
 * @param {Client} client
 * @param {RoomInfo} room
 * @param {string} label
 */
export async function roomShareField(client, room, label) {
  if (!room.private) return shareField(client, label, roomLink(room.id));
  if (!room.own) return note("In diesen privaten Raum lädt nur ein, wer ihn eröffnet hat.");
  const reply = await client.ask("einladung");
  const key = reply.data["Room.Invitation"]?.[0].key;
  return key ? shareField(client, label, roomLink(room.id, key)) : note(reply.text ?? "");
}

/** @type {Panel} */
export function invitation({ client, signal }, first) {
  const link = h("div");
  const box = h("input", { type: "checkbox", onchange: setPrivate });

  async function setPrivate() {
    if (!(await attempt(client.send(`privat ${box.checked ? "an" : "aus"}`))))
      box.checked = !box.checked;
  }

  /** @param {RoomInfo} room */
  async function update(room) {
    box.checked = room.private;
    fill(link, await roomShareField(client, room, "Link zu diesem Tisch"));
  }

  const invite = submitted(async ({ names }, form) => {
    if (await attempt(client.send(`einladen ${names}`))) form.reset();
  });
  const byName = h(
    "form",
    { class: "inline", onsubmit: invite },
    field(
      "Wer schon online ist",
      h("input", { name: "names", required: true, autocomplete: "off", placeholder: "Name" }),
    ),
    h("button", {}, "Einladen"),
  );

  client.store.watch(({ room }) => (room?.id === first.id ? room : first), update, signal);
  const forOpener = first.own ? [byName, checkbox("Privat: nur mit Link oder Einladung", box)] : [];
  return { element: panel("Freunde einladen", link, ...forOpener) };
}
