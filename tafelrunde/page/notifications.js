// Whether this browser shows notifications, and whether the server pushes them while it is closed.

import { Failure, request } from "./server/http.js";

/** @import { Client } from "./server/client.js" */

const WISH = "notify";
const DEVICE = "device";
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
/** Each name also stands in the user agents of the browsers before it. */
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };

/** Why this browser can show none, or the empty string. */
export function obstacle() {
  if (!isSecureContext) {
    return "Benachrichtigungen gibt es nur über HTTPS, und diese Seite kommt über HTTP.";
  }
  if ("Notification" in window && "serviceWorker" in navigator) {
    return Notification.permission === "denied"
      ? "Dein Browser verbietet dieser Seite Benachrichtigungen. Erlaube sie in seinen Einstellungen."
      : "";
  }
  // Only Safari has `standalone`, and on an iPhone only an installed page has notifications.
  return "standalone" in navigator && !navigator.standalone
    ? "Auf iPhone und iPad geht das erst als App: Wähle „Teilen“ und „Zum Home-Bildschirm“, und öffne sie dort."
    : "Benachrichtigen kann dich dieser Browser nicht.";
}

export const notifies = () =>
  !obstacle() && Notification.permission === "granted" && localStorage.getItem(WISH) !== null;

/** This browser's number among the account's devices, or 0 if it gets no pushes. */
export const ownDevice = () => Number(localStorage.getItem(DEVICE));

/**
 * @param {Client} client
 * @returns {Promise<string>} Why there are no pushes, or the empty string.
 */
export async function turnOn(client) {
  if ((await Notification.requestPermission()) !== "granted") return "";
  localStorage.setItem(WISH, "");
  if (client.me.guest) return "";
  try {
    const { key } = await request("push", {});
    const { pushManager } = await navigator.serviceWorker.ready;
    await (await pushManager.getSubscription())?.unsubscribe(); // it may be for another key
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const fields = { endpoint: made.endpoint, ...made.toJSON().keys, name: deviceName() };
    localStorage.setItem(DEVICE, (await request("push", fields)).device);
    return "";
  } catch (error) {
    return error instanceof Failure ? error.message : "Dein Browser erreicht keinen Push-Dienst.";
  }
}

/** @param {Client} client */
export async function turnOff(client) {
  const device = ownDevice();
  forget();
  if (device) await client.ask(`geraete weg ${device}`);
}

/**
 * Turns the switch off once the server no longer lists this browser, as after a logout.
 * @param {Client} client
 */
export function followDevices(client) {
  client.store.watch(
    ({ devices }) => devices?.devices.map(({ number }) => number),
    (listed) => listed && ownDevice() && !listed.includes(ownDevice()) && forget(),
  );
}

function forget() {
  localStorage.removeItem(WISH);
  localStorage.removeItem(DEVICE);
}

function deviceName() {
  const isNamed = (/** @type {string} */ word) => navigator.userAgent.includes(word);
  const browser = Object.entries(BROWSERS).find(([word]) => isNamed(word))?.[1] ?? "Browser";
  return [browser, SYSTEMS.find(isNamed)].filter(Boolean).join(" auf ");
}
