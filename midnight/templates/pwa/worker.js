// Shows notices, and the offline page when a page cannot be fetched. It keeps nothing else, so no game is stale.
const { edition, page, files, icon } = {{ kept|safe }};
// Browsers insist that every push shows something, even one that has come too late.
const SHORTEST_NOTICE = 5000;
const kept = (address) => caches.match(address, { cacheName: edition, ignoreVary: true });

async function keep() {
  const cache = await caches.open(edition);
  await cache.addAll([page, ...files].map((address) => new Request(address, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== edition) await caches.delete(name);
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const standIn = mode === "navigate" ? page : files.find((file) => url === location.origin + file);
  if (method === "GET" && standIn) event.respondWith(fetch(event.request).catch(() => kept(standIn)));
});

/** Closes the notices that have expired, and any for the table at `path`. */
async function closeStale(path) {
  for (const notice of await self.registration.getNotifications()) {
    if (notice.tag === path || notice.data.until * 1000 <= Date.now()) notice.close();
  }
}

async function notify({ title, body, path, until }) {
  await closeStale();
  // A table's path is its tag, so a notice replaces the last one from that table.
  await self.registration.showNotification(title, { body, icon, tag: path, renotify: true, data: { until } });
  // A browser may stop the worker before this fires, and then the next page or notice closes it.
  setTimeout(closeStale, Math.max(until * 1000 - Date.now(), SHORTEST_NOTICE));
}

async function openTable(path) {
  const pages = await self.clients.matchAll({ type: "window" });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  await (page ? page.focus() : self.clients.openWindow(path));
}

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
self.addEventListener("message", (event) => event.waitUntil(closeStale(event.data.showing)));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});
