// What else can be done during a game.

import { notificationSwitch } from "../account/notification-switch.js";
import { preferences } from "../account/preferences.js";
import { gameLink, tournamentLink } from "../links.js";
import { roomShareField } from "../room/invitation.js";
import { attempt, confirmed, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { TEMPOS } from "../ui/german.js";
import { button, linkButton, row, switcher } from "../ui/parts.js";
import { showRules } from "../ui/rules.js";
import { shareField } from "../ui/share.js";
import { smallPrint } from "../ui/small-print.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */

/**
 * @param {Client} client
 * @param {RoomInfo} room
 */
export function openMenu(client, room) {
  const { seated: plays, bound, state, tournamentsById } = client.store;
  const mayPause = bound && (!state?.tournament || tournamentsById.get(state.tournament)?.series);
  const open = new AbortController();

  function tempo() {
    const choices = h("div");
    const choose = (/** @type {string} */ word) => attempt(client.ask(`tempo ${word}`));
    client.store.watch(
      ({ options }) => options?.tempo ?? "",
      (now) => fill(choices, switcher("Tempo der Bots", Object.entries(TEMPOS), choose, now)),
      open.signal,
    );
    return h("div", {}, h("p", { class: "muted" }, "Tempo der Bots"), choices);
  }

  /** @param {() => unknown} deed */
  const closing = (deed) => () => {
    dialog.close();
    return deed();
  };

  async function giveUp() {
    const consequence = "Du verlässt die Partie ohne Punkte und kannst nicht zurück.";
    if (await confirmed("Aufgeben", consequence)) attempt(client.send("aussteigen"));
  }

  const link = h("div");
  const dialog = openDialog(
    room.name,
    row(
      button(
        "Regeln",
        closing(() => showRules(client, room.game ?? "")),
      ),
      mayPause &&
        button(
          "Pause",
          closing(() => attempt(client.send("pause"))),
        ),
      state?.tournament ? linkButton("Turnierstand", tournamentLink(state.tournament)) : null,
      plays && button("Aufgeben", closing(giveUp)),
      !bound && button("Raum verlassen", () => attempt(client.send("halle"))),
    ),
    preferences(client, open.signal),
    notificationSwitch(client, open.signal),
    plays && state?.players.some(({ bot }) => bot) && tempo(),
    link,
    smallPrint(client.me),
  );
  dialog.addEventListener("close", () => open.abort());
  const here = client.store.room ?? room;
  const label = "Link zum Zuschauen";
  if (state?.id && !here.private) fill(link, shareField(client, label, gameLink(state.id)));
  else roomShareField(client, here, label).then(([field]) => fill(link, field));
}
