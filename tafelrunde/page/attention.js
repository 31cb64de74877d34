// Tells a player who is looking elsewhere that it is their turn: by the title, and if they have
// asked for it, by a notification.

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
 * @param {Client} client
 * @returns {(title: string) => void} Sets the screen's part of the title.
 */
export function watchTurn(client) {
  let screenTitle = "";
  let asked = false;
  let timer = 0;

  function entitle() {
    const parts = [asked && `● ${YOUR_TURN}`, screenTitle, client.me.server];
    document.title = parts.filter(Boolean).join(" – ");
  }

  async function callOrRecall() {
    if (!notifies()) return;
    const worker = await notifier();
    for (const earlier of await worker.getNotifications()) earlier.close();
    if (asked && !document.hasFocus()) {
      await worker.showNotification(YOUR_TURN, { body: client.room?.name, icon: "page/icon.svg" });
    }
  }

  function update() {
    const before = asked;
    asked = Boolean(client.state?.legal.length) && !client.state?.paused;
    if (asked === before) return;
    entitle();
    clearTimeout(timer);
    timer = setTimeout(callOrRecall, SETTLE_MS);
  }

  client.on("Game.State", update);
  client.on("moved", update);
  client.on("entered", update);
  addEventListener("focus", callOrRecall);
  return (title) => {
    screenTitle = title;
    entitle();
  };
}
