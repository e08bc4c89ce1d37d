// The service worker: it serves this release's files from the cache, and relays the app's requests to the shell.
// The build puts download.js and `RELEASE`, the list of files, in front of this. It keeps no state.
const { base } = downloads;
const PLAIN_TEXT = { "Content-Type": "text/plain; charset=utf-8" };
const NO_SOURCE = "The source code is not kept on this phone. Connect to the internet, and try again.";
const POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'";
// With these, Python's worker can wait for the networks' worker, in memory that they share.
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const FILES = Object.values(RELEASE.files);

// A later release takes over only once it has all of its files. The first one's are fetched by the shell, with progress.
addEventListener("install", (event) => event.waitUntil(registration.active ? downloads.getAll(FILES) : skipWaiting()));
addEventListener("activate", (event) => event.waitUntil(downloads.keepOnly(FILES).then(() => clients.claim())));
addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(event.data === "take over" ? skipWaiting() : clients.claim()),
);

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(base)) return;
  const path = request.url.slice(base.length).split(/[?#]/)[0];
  const file = RELEASE.files[path.replace(/^app\/static\//, "static/") || "index.html"];
  if (path === "release.json") event.respondWith(new Response(JSON.stringify(RELEASE)));
  else if (path === "app/start.html") event.respondWith(startPage());
  else if (file) event.respondWith(downloads.get(file).then((kept) => answer(kept.body, kept.headers)));
  else if (path === "source.tar.gz") event.respondWith(fetch(request).catch(() => answer(NO_SOURCE, PLAIN_TEXT, 503)));
  else if (!path.startsWith("app/")) return;
  else if (request.destination === "document")
    event.respondWith(Response.redirect(`${base}#${request.url.slice(base.length + 3)}`));
  else event.respondWith(relay(request));
});

const answer = (body, headers, status = 200) =>
  new Response(body, { status, headers: [...new Headers(headers), ...Object.entries(ISOLATION)] });

async function startPage() {
  const kept = await downloads.get(RELEASE.files["start.html"]);
  const page = (await kept.text()).replaceAll("/__root__", () => `${new URL(base).pathname}app`);
  return answer(page, { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY });
}

// Every tab is asked, and only the one that owns the games answers.
async function relay(request) {
  const { pathname: path, search } = new URL(request.url);
  const asked = {
    method: request.method,
    path,
    query: search.slice(1),
    headers: [...request.headers],
    body: await request.arrayBuffer(),
  };
  const shells = (await clients.matchAll({ type: "window" })).filter((client) => client.frameType !== "nested");
  const answers = shells.map(
    (shell) =>
      new Promise((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
        shell.postMessage(asked, shells.length > 1 ? [port2] : [port2, asked.body]);
      }),
  );
  const { status, headers, body } = await Promise.any(answers).catch(() => ({ status: 503, headers: [], body: "" }));
  const location = new Headers(headers).get("Location");
  return location ? Response.redirect(new URL(location, request.url), status) : answer(body, headers, status);
}
