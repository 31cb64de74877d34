// Tells a player who is looking elsewhere that it is their turn, here or in another game: by the
// title and the icon's badge, by a sound, and if they have asked for it, by a notification.

import { notifies, ownDevice } from "./notifications.js";
import { play } from "./sounds.js";
import { asset } from "./ui/dom.js";
import { counted, listing } from "./ui/german.js";

/** @import { Client } from "./server/client.js" */

const YOUR_TURN = "Du bist dran";
/** A question that `automatik` answers is gone before this. */
const SETTLE_MS = 400;

/**
 * What calls for the player and where, or two empty strings.
 * @param {Client} client
 */
function summons(client) {
  if (client.store.state?.legal.length) return [YOUR_TURN, client.store.room?.name ?? ""];
  const { waiting } = client.store;
  if (!waiting.length) return ["", ""];
  const { game, opponents } = waiting[0];
  return [
    `${counted(waiting.length, "Partie wartet", "Partien warten")} auf dich`,
    `${client.game(game).title} gegen ${listing(opponents)}`,
  ];
}

/**
 * @param {Client} client
 * @returns {(title: string) => void} Sets the screen's part of the title.
 */
export function watchTurn(client) {
  let screenTitle = "";
  let call = "";
  let where = "";
  let timer = 0;
  let hasRung = false;

  function entitle() {
    const parts = [call && `● ${call}`, screenTitle, client.me.server];
    document.title = parts.filter(Boolean).join(" – ");
  }

  async function callOrRecall() {
    if (!notifies()) return;
    const worker = await navigator.serviceWorker.ready;
    // A device gets pushes, which stay until the player looks. The page then shows what waits.
    if (ownDevice() && !document.hasFocus()) return;
    for (const earlier of await worker.getNotifications()) earlier.close();
    if (call && !document.hasFocus()) {
      await worker.showNotification(call, { body: where, icon: asset("icons/192.png"), data: "" });
    }
  }

  /** @param {string[]} now */
  function update(now) {
    [call, where] = now;
    entitle();
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (call && !hasRung) play("turn");
      hasRung = call === YOUR_TURN;
      callOrRecall();
    }, SETTLE_MS);
  }

  client.store.watch(() => summons(client), update);
  client.store.watch(
    ({ games, unanswered, invitations, newLetters }) =>
      games.filter((game) => game.your_turn).length +
      unanswered.length +
      invitations.length +
      +(newLetters > 0),
    (waiting) => navigator.setAppBadge?.(waiting).catch(() => {}),
  );
  addEventListener("focus", callOrRecall);
  return (title) => {
    screenTitle = title;
    entitle();
  };
}
