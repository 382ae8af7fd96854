// A service worker: the network always comes first, and a kept copy answers when it fails.

const CACHE = "delearn-labelling";
const APOLOGY = "/label/offline/";
const ANNOTATORS_PAGES = /^\/(label\/|join\/|language\/|$)/;

async function keep({ once, apology, afresh }) {
  const cache = await caches.open(CACHE);
  for (const address of [...once, apology, ...afresh]) {
    if (once.includes(address) && (await cache.match(address, { ignoreVary: true }))) continue;
    const response = await fetch(address, { redirect: "manual" });
    if (response.ok) await cache.put(address === apology ? APOLOGY : address, response);
  }
}

async function answer(request) {
  const address = request.url.split("?")[0];
  const cache = await caches.open(CACHE);
  const copy = request.method === "GET" ? await cache.match(address, { ignoreVary: true }) : undefined;
  try {
    const response = await fetch(request);
    if (copy && [502, 503, 504].includes(response.status)) return copy;
    if (copy && response.ok && request.url === address) await cache.put(address, response.clone());
    if (copy && response.type === "opaqueredirect") await cache.delete(address, { ignoreVary: true });
    return response;
  } catch {
    const apology = request.mode === "navigate" && (await cache.match(APOLOGY, { ignoreVary: true }));
    return copy || apology || Response.error();
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("message", (event) => event.waitUntil(keep(event.data)));
addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname;
  const isOurs = event.request.mode === "navigate" ? ANNOTATORS_PAGES.test(path) : path.startsWith("/static/");
  if (isOurs) event.respondWith(answer(event.request));
});
