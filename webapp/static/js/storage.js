// What the page keeps between visits. A browser may refuse to store it, and the app works without.
import { shell } from "./address.js";

// Two copies of the site on one host share this storage.
const ROOT = `${document.body.dataset.root}/`;
const photos = shell && caches.open(`pokergrid unsent ${ROOT}`);
const photoKey = ({ key }) => `${ROOT}${encodeURIComponent(key)}`;
let count = 0;

export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Private browsing, or no room.
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function keysFrom(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .sort();
  } catch {
    return [];
  }
}

// Keeps a change until it is answered, so that it is still delivered after a reload or a closed tab.
// Only the phone edition can keep a photo with it.
export function keepUnsent(change) {
  change.key = `unsent ${Date.now()} ${String(count++).padStart(6, "0")}`;
  remember(change.key, { ...change, url: new URL(change.url, location.href).href });
  if (!change.file?.isPicture || !photos) return;
  const keep = async () => (await photos).put(photoKey(change), new Response(await change.file.content));
  change.keeping = keep().catch(() => {});
}

export async function forgetUnsent(change) {
  remember(change.key, null);
  await change.keeping;
  if (change.file) (await photos)?.delete(photoKey(change));
}

// Returns the changes that an earlier page left. The content of a file that was not kept fails.
export function unsentChanges() {
  const changes = keysFrom("unsent ").map((key) => ({ ...recall(key), key }));
  const ours = changes.filter(({ url }) => url && new URL(url, location.href).pathname.startsWith(ROOT));
  const content = async (change) => (await (await photos).match(photoKey(change))).blob();
  return ours.map((change) =>
    change.file ? { ...change, file: { ...change.file, content: content(change) } } : { ...change, restored: true },
  );
}
