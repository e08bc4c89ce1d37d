// What the page keeps between visits. A browser may refuse to store it, and the app works without.

// Two copies of the site on one host share this storage.
const ROOT = `${document.body.dataset.root}/`;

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

// Returns the result of one request to the store of photos that are on their way.
function withPhotos(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`pokergrid unsent ${ROOT}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("photos", "readwrite");
      const request = ask(transaction.objectStore("photos"));
      Object.assign(transaction, { oncomplete: () => resolve(request.result), onabort: reject });
      opening.result.close();
    };
  });
}

// Keeps a change until it is answered, so that it is still delivered after a reload or a closed tab.
export function keepUnsent(change) {
  change.key = `unsent ${Date.now()} ${String(count++).padStart(6, "0")}`;
  remember(change.key, { ...change, url: new URL(change.url, location.href).href });
  if (change.file?.field !== "photo") return;
  // Safari's private mode stores bytes, but no blob.
  const keep = async ({ key, file }) => {
    const bytes = await (await file.content).arrayBuffer();
    await withPhotos((photos) => photos.put(bytes, key));
  };
  change.keeping = keep(change).catch(() => {});
}

export async function forgetUnsent({ key, file, keeping }) {
  remember(key, null);
  await keeping;
  if (file) await withPhotos((photos) => photos.delete(key)).catch(() => {});
}

// Returns the changes that an earlier page left. The content of a file that was not kept fails.
export function unsentChanges() {
  const changes = keysFrom("unsent ").map((key) => ({ ...recall(key), key }));
  const ours = changes.filter(({ url }) => url && new URL(url, location.href).pathname.startsWith(ROOT));
  const content = async ({ key }) =>
    new Blob([new Uint8Array((await withPhotos((photos) => photos.get(key))).slice())]);
  return ours.map((change) =>
    change.file ? { ...change, file: { ...change.file, content: content(change) } } : { ...change, restored: true },
  );
}
