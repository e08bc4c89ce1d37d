// Makes a worker's `fetch` read the release from the cache. In Firefox on Android it would fail offline, before it
// had reached the service worker (isledecomp/isle-portable#622).
export const BASE = new URL(".", location.href).href;

// `files` has the key in the cache of each of the release's paths.
export function readFromCache(files) {
  self.fetch = async (address) => {
    const path = new URL(String(address), BASE).href.slice(BASE.length);
    const kept = files[path] && (await (await caches.open(`pokergrid ${BASE}`)).match(files[path]));
    if (!kept) throw new TypeError(`${path} has not been downloaded`);
    return kept;
  };
}
