// Keeps the database file, the photos and the cookies in IndexedDB. Each request's changes are one transaction.
const CHUNK = 32768;
const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
const chunkKey = (number) => `chunk ${String(number).padStart(8, "0")}`;
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}~`);

export class NotOwnerError extends Error {}

export class Store {
  static async open(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const store = Object.assign(new Store(), { database: await settled(opening), owner: crypto.randomUUID() });
    // Taking over and reading are one transaction, so another tab's last change is either here or refused.
    const files = store.database.transaction("files", "readwrite").objectStore("files");
    const requests = [files.getAll(startingWith("chunk ")), files.getAllKeys(startingWith("photo ")), files.get("cookies"), files.put(store.owner, "owner")];
    const [chunks, photos, cookies] = await Promise.all(requests.map(settled));
    return Object.assign(store, { chunks, photos: new Set(photos), cookies: cookies ?? {} });
  }

  // The database file as it was last stored.
  get file() {
    const whole = new Uint8Array(this.chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    this.chunks.forEach((chunk, number) => whole.set(chunk, number * CHUNK));
    return whole;
  }

  photo(name) {
    return settled(this.database.transaction("files").objectStore("files").get(name));
  }

  // Stores what differs. `file` and `inUse` are null for a request that changed only cookies.
  async save(cookies, file, inUse, newPhotos) {
    const chunks = file ? changedChunks(this.chunks, file) : this.chunks;
    const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    const finished = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
    if ((await settled(files.get("owner"))) !== this.owner) throw new NotOwnerError();
    try {
      files.put(cookies, "cookies");
      chunks.forEach((chunk, number) => chunk === this.chunks[number] || files.put(chunk, chunkKey(number)));
      files.delete(IDBKeyRange.bound(chunkKey(chunks.length), "chunk ~"));
      for (const [name, content] of newPhotos) files.put(content, name);
      for (const name of inUse ? this.photos : []) if (!inUse.has(name)) files.delete(name);
    } catch (error) {
      finished.catch(() => {});
      transaction.abort();
      throw error;
    }
    await finished;
    Object.assign(this, { cookies, chunks, photos: inUse ?? this.photos });
  }
}

// Returns the file in chunks, of which the unchanged ones are the old objects.
function changedChunks(old, file) {
  const words = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  return Array.from({ length: Math.ceil(file.length / CHUNK) }, (_, number) => {
    const chunk = file.subarray(number * CHUNK, (number + 1) * CHUNK);
    if (old[number]?.length !== chunk.length) return chunk.slice();
    const [before, after] = [words(old[number]), words(chunk)];
    for (let at = 0; at < after.length; at++) if (before[at] !== after[at]) return chunk.slice();
    return old[number];
  });
}
