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

/**
 * @param {Client} client
 * @param {RoomInfo} room
 */
export function openMenu(client, room) {
  const { seated: plays, bound, state } = client.store;

  /**
   * Closes the menu, and shows the server's answer.
   * @param {string} line
   * @param {string} [done] For a command whose sentence goes to the whole room, and is no answer.
   */
  async function run(line, done) {
    dialog.close();
    const { lines, text } = await client.ask(line);
    notify(text ?? done ?? lines.join(" "));
  }

  function tempo() {
    const buttons = Object.entries(TEMPOS).map(([word, label]) =>
      button(label, () => run(`tempo ${word}`, `Das Tempo der Bots steht auf '${word}'.`)),
    );
    return h("fieldset", {}, h("legend", {}, "Tempo der Bots"), row(...buttons));
  }

  /** Another of the player's connections may set it while the menu is open. */
  function automatic() {
    const [on, off] = ["An", "Aus"].map((word) =>
      button(word, () => run(`automatik ${word.toLowerCase()}`)),
    );
    client.store.watch(
      ({ settings }) => settings?.automatic ?? false,
      (isOn) => ([on.ariaPressed, off.ariaPressed] = [`${isOn}`, `${!isOn}`]),
      open.signal,
    );
    const legend = h("legend", {}, "Von selbst würfeln und ziehen, wenn du keine Wahl hast");
    return h("fieldset", {}, legend, row(on, off));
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
  const open = new AbortController();
  const dialog = openDialog(
    room.name,
    row(
      button("Regeln", rules),
      plays && button("Tipp", () => run("tipp")),
      bound && button("Pause", pause),
      state?.tournament ? linkButton("Turnierstand", tournamentLink(state.tournament)) : null,
    ),
    plays && state?.players.some(({ bot }) => bot) && tempo(),
    plays && automatic(),
    plays && notificationSwitch(),
    link,
    row(
      !bound && button("Raum verlassen", () => attempt(client.send("halle"))),
      plays && button("Aufgeben", giveUp),
    ),
  );
  dialog.addEventListener("close", () => open.abort());
  const here = client.store.room ?? room;
  const label = "Link zum Zuschauen";
  if (state?.id && !here.private) fill(link, shareField(client, label, gameLink(state.id)));
  else roomShareField(client, here, label).then((field) => fill(link, field));
}
