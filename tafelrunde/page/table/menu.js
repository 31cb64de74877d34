// What else can be done during a game.

import { roomShareField } from "../room/invitation.js";
import { attempt, confirmFirst, notify, openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { notificationSwitch } from "../ui/notification-switch.js";
import { button, row } from "../ui/parts.js";
import { showRules } from "../ui/rules.js";

/** @import { Client } from "../server/client.js" */
/** @import { RoomInfo } from "../server/packages.js" */

const TEMPOS = {
  Langsam: "tempo langsam",
  Normal: "tempo normal",
  Schnell: "tempo schnell",
  Sofort: "tempo sofort",
};
const AUTOMATIC = { An: "automatik an", Aus: "automatik aus" };

/**
 * @param {Client} client
 * @param {RoomInfo} room
 */
export function openMenu(client, room) {
  const plays = client.seated;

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

  function giveUp() {
    dialog.close();
    confirmFirst("Aufgeben", "Du verlässt die Partie ohne Punkte und kannst nicht zurück.", () =>
      attempt(client.send("aussteigen")),
    );
  }

  const link = h("div");
  const dialog = openDialog(
    room.name,
    row(button("Regeln", rules), plays && button("Tipp", () => run("tipp"))),
    plays && client.state?.players.some(({ bot }) => bot) && commands("Tempo der Bots", TEMPOS),
    plays && commands("Von selbst würfeln und ziehen, wenn du keine Wahl hast", AUTOMATIC),
    plays && notificationSwitch(),
    link,
    row(
      plays
        ? button("Aufgeben", giveUp)
        : button("Raum verlassen", () => attempt(client.send("halle"))),
    ),
  );
  roomShareField(client, client.room ?? room, "Link zum Zuschauen").then((field) =>
    fill(link, field),
  );
}
