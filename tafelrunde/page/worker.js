// The service worker: it shows pushes, and stands in for the page while the server is out of reach.
// It caches nothing, so it can never hold a player on an old release.

/** @type {any} The page's type library does not know a worker's scope. */
const worker = self;

const OFFLINE_PAGE = `<!doctype html>
<html lang="de">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Keine Verbindung</title>
<body style="margin: 0; background: #2e1c0e; color: #f6ead2; font: 1.1rem/1.5 system-ui">
<main style="max-width: 24rem; margin: 25vh auto 0; padding: 1.5rem; text-align: center">
<h1 style="color: #e2b04e; font-family: Georgia, serif">Keine Verbindung</h1>
<p>Dein Gerät hat kein Netz, oder der Server ist nicht zu erreichen.
Sobald er antwortet, geht es von selbst weiter.</p>
</main>
<script>
const retry = () => fetch("me").then(({ ok }) => ok && location.reload(), () => {});
setInterval(retry, 3000);
ononline = retry;
</script>`;

/** With these, a proxy says that the server behind it is away. */
const SERVER_AWAY = [502, 503, 504];

/**
 * Keeps the worker running until a listener's work is done.
 * @param {string} name
 * @param {(event: any) => Promise<unknown>} listener
 */
const on = (name, listener) =>
  worker.addEventListener(name, (/** @type {any} */ event) => event.waitUntil(listener(event)));

on("install", () => worker.skipWaiting());
on("activate", async () => worker.registration.navigationPreload?.enable());

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode === "navigate") event.respondWith(documentFor(event));
});

/** @param {any} event */
async function documentFor({ request, preloadResponse }) {
  const isPage = new URL(request.url).pathname === new URL(worker.registration.scope).pathname;
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    if (!(isPage && SERVER_AWAY.includes(response.status))) return response;
  } catch (error) {
    if (!isPage) throw error;
  }
  return new Response(OFFLINE_PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

on("push", async ({ data }) => {
  const { title, text, link, topic, waiting } = data.json();
  const look = { icon: "page/icons/192.png", lang: "de", renotify: true };
  await worker.registration.showNotification(title, {
    body: text,
    tag: topic,
    data: link,
    ...look,
  });
  await worker.navigator.setAppBadge?.(waiting);
});

on("notificationclick", async ({ notification }) => {
  notification.close();
  const { scope } = worker.registration;
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = windows.find((/** @type {any} */ { url }) => url.split(/[?#]/)[0] === scope);
  if (!page) return worker.clients.openWindow(scope + notification.data);
  page.postMessage(notification.data);
  await page.focus();
});

on("pushsubscriptionchange", async ({ oldSubscription, newSubscription }) => {
  const renewed =
    newSubscription ?? (await worker.registration.pushManager.subscribe(oldSubscription.options));
  const { endpoint, keys } = renewed.toJSON();
  await fetch("push", { method: "POST", body: new URLSearchParams({ endpoint, ...keys }) });
});
