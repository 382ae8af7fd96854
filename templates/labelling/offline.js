// A service worker: the network always comes first, and a kept copy answers when it fails.

const CACHE = "delearn-labelling";

async function keep({ once, afresh }) {
  const cache = await caches.open(CACHE);
  for (const address of [...once, ...afresh]) {
    if (once.includes(address) && (await cache.match(address, { ignoreVary: true }))) continue;
    const response = await fetch(address, { redirect: "manual" });
    if (response.ok) await cache.put(address, response);
  }
}

async function answer(request) {
  const address = request.url.split("?")[0];
  const cache = await caches.open(CACHE);
  const copy = await cache.match(address, { ignoreVary: true });
  try {
    const response = await fetch(request);
    if (copy && response.status >= 502) return copy;
    if (copy && response.ok && request.url === address) await cache.put(address, response.clone());
    return response;
  } catch {
    return copy ?? Response.error();
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("message", (event) => event.waitUntil(keep(event.data)));
addEventListener("fetch", (event) => {
  const isPageOrFile = event.request.method === "GET" && event.request.destination;
  if (isPageOrFile) event.respondWith(answer(event.request));
});
