// Shows the offline page when a page cannot be fetched. It keeps nothing else, so no game is stale.
const { edition, page, files } = {{ kept|safe }};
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
