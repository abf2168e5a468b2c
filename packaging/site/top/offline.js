// The service worker: it keeps one whole version of the site. The build puts VERSION and FILES above.

const OURS = `teendo ${registration.scope} `; // Other sites on this host have caches too.
const CACHE = OURS + VERSION;

/** A file in a folder never changes, so an earlier version's copy will do. */
async function keep(cache, file) {
  const isFixed = file.includes("/");
  const response = (isFixed && (await caches.match(file))) || (await fetch(file, isFixed ? {} : { cache: "reload" }));
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // Some hosts redirect index.html, and a browser will not show a page that was stored as redirected.
  await cache.put(file, new Response(response.body, { headers: response.headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file) => keep(cache, file)));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function serve(request) {
  const file = request.url.replace(/[?#].*/, "");
  const kept = await caches.match(file === registration.scope ? "index.html" : file, { cacheName: CACHE });
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(serve(event.request)));
