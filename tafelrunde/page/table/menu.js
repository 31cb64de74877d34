// What else can be done during a game.

import { gameLink, tournamentLink } from "../links.js";
import { roomShareField } from "../room/invitation.js";
import { attempt, confirmFirst, notify, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { TEMPOS } from "../ui/german.js";
import { notificationSwitch } from "../ui/notification-switch.js";
import { button, linkButton, row } from "../ui/parts.js";
import { showRules } from "../ui/rules.js";
import { shareField } from "../ui/share.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */

const PACES = Object.fromEntries(
  Object.entries(TEMPOS).map(([word, label]) => [label, `tempo ${word}`]),
);
const AUTOMATIC = { An: "automatik an", Aus: "automatik aus" };

/**
 * @param {Client} client
 * @param {RoomInfo} room
 */
export function openMenu(client, room) {
  const { seated: plays, bound, state } = client;

  /**
   * Closes the menu, and shows the server's answer.
   * @param {string} line
   */
  async function run(line) {
    dialog.close();
    const { lines, text } = await client.ask(line);
    notify(text ?? lines.join(" "));
  }

  /**
   * @param {string} legend
   * @param {Record<string, string>} lines By label.
   */
  function commands(legend, lines) {
    const buttons = Object.entries(lines).map(([label, line]) => button(label, () => run(line)));
    return h("fieldset", {}, h("legend", {}, legend), row(...buttons));
  }

  function rules() {
    dialog.close();
    showRules(client, room.game ?? "");
  }

  function pause() {
    dialog.close();
    attempt(client.send("pause"));
  }

  function giveUp() {
    dialog.close();
    confirmFirst("Aufgeben", "Du verlässt die Partie ohne Punkte und kannst nicht zurück.", () =>
      attempt(client.send("aussteigen")),
    );
  }

  const link = h("div");
  const dialog = openDialog(
    room.name,
    row(
      button("Regeln", rules),
      plays && button("Tipp", () => run("tipp")),
      bound && button("Pause", pause),
      state?.tournament ? linkButton("Turnierstand", tournamentLink(state.tournament)) : null,
    ),
    plays && state?.players.some(({ bot }) => bot) && commands("Tempo der Bots", PACES),
    plays && commands("Von selbst würfeln und ziehen, wenn du keine Wahl hast", AUTOMATIC),
    plays && notificationSwitch(),
    link,
    row(
      !bound && button("Raum verlassen", () => attempt(client.send("halle"))),
      plays && button("Aufgeben", giveUp),
    ),
  );
  const here = client.room ?? room;
  const label = "Link zum Zuschauen";
  if (state?.id && !here.private) fill(link, shareField(client, label, gameLink(state.id)));
  else roomShareField(client, here, label).then((field) => fill(link, field));
}
