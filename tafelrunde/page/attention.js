// Tells a player who is looking elsewhere that it is their turn, here or in another game: by the
// title, by a sound, and if they have asked for it, by a notification.

import { play } from "./sounds.js";
import { asset } from "./ui/dom.js";
import { counted, listing } from "./ui/german.js";

/** @import { Client } from "./server/client.js" */

const YOUR_TURN = "Du bist dran";
const WISH = "notify";
/** A question that `automatik` answers is gone before this. */
const SETTLE_MS = 400;

export const canNotify = "Notification" in window && "serviceWorker" in navigator;

export const notifies = () =>
  canNotify && Notification.permission === "granted" && localStorage.getItem(WISH) !== null;

/** @param {boolean} wanted */
export async function setNotifies(wanted) {
  if (wanted && (await Notification.requestPermission()) === "granted") {
    localStorage.setItem(WISH, "");
    await notifier();
  } else {
    localStorage.removeItem(WISH);
  }
}

/** Phones show notifications only through a service worker. */
const notifier = () => navigator.serviceWorker.register("page/notifier.js");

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
    const worker = await notifier();
    for (const earlier of await worker.getNotifications()) earlier.close();
    if (call && !document.hasFocus()) {
      await worker.showNotification(call, { body: where, icon: asset("icon.svg") });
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
  addEventListener("focus", callOrRecall);
  return (title) => {
    screenTitle = title;
    entitle();
  };
}
