// The service worker of the notifications: a tap on one brings the page to the front.

/** @type {any} The page's type library does not know a worker's scope. */
const worker = self;

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  const found = worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(found.then((/** @type {any[]} */ pages) => pages[0]?.focus()));
});
