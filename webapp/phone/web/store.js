// Keeps the database file, the photos and the cookies in IndexedDB.
const CHUNK = 32768;
const REOPEN_MS = [0, 200, 1000];
// An iPhone drops the connection of a tab in the background. These are the errors that it then gives.
const CONNECTION_LOST = ["InvalidStateError", "UnknownError"];
const chunkKey = (number) => `chunk ${String(number).padStart(8, "0")}`;
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}~`);

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error ?? new DOMException("", "UnknownError"));
  });
}

export class Store {
  #name;
  #connection;
  #owner = crypto.randomUUID();
  // False after a failure that may have left either the old chunks or the new.
  #areChunksStored = true;
  #chunks = [];
  photos = new Set();
  cookies = {};

  constructor(name) {
    this.#name = name;
  }

  // Taking over and reading are one transaction, so another tab's last change is either here or refused.
  async takeOver() {
    const readAnd = (claim) =>
      this.#transact("readwrite", (files) => {
        const reads = [
          files.getAll(startingWith("chunk ")),
          files.getAllKeys(startingWith("photo ")),
          files.get("cookies"),
        ];
        claim(files);
        return Promise.all(reads.map(settled));
      });
    // A full phone must still start, so that space can be freed. With no owner stored, the shell's lock decides.
    const [chunks, photos, cookies] = await readAnd((files) => files.put(this.#owner, "owner")).catch(() =>
      readAnd((files) => files.delete("owner")),
    );
    [this.#chunks, this.photos, this.cookies] = [chunks, new Set(photos), cookies ?? {}];
  }

  // The database file as it was last stored.
  get file() {
    const whole = new Uint8Array(this.#chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    for (const [number, chunk] of this.#chunks.entries()) whole.set(chunk, number * CHUNK);
    return whole;
  }

  // SQLite counts its commits in bytes 24 to 27.
  hasChanged(file) {
    return [24, 25, 26, 27].some((at) => file[at] !== this.#chunks[0]?.[at]);
  }

  // Takes a file as the one to go back to, though it could not be stored.
  keepUnstored(file) {
    [this.#chunks, this.#areChunksStored] = [changedChunks(this.#chunks, file), false];
  }

  photo(key) {
    return this.#transact("readonly", (files) => settled(files.get(key)));
  }

  async putPhoto(key, jpeg) {
    await this.#write((files) => files.put(jpeg, key), "relaxed");
    this.photos.add(key);
  }

  // It has a transaction of its own, with nothing added, so it works when there is no space.
  async removePhotos(keys) {
    await this.#write((files) => keys.map((key) => files.delete(key)));
    for (const key of keys) this.photos.delete(key);
  }

  // Stores the cookies and, if it is given, whatever differs in the file.
  async save(cookies, file) {
    const chunks = file ? changedChunks(this.#chunks, file) : this.#chunks;
    const stored = this.#areChunksStored || !file ? this.#chunks : [];
    try {
      await this.#write((files) => {
        files.put(cookies, "cookies");
        for (const [number, chunk] of chunks.entries())
          if (chunk !== stored[number]) files.put(chunk, chunkKey(number));
        if (file) files.delete(IDBKeyRange.bound(chunkKey(chunks.length), "chunk ~"));
      });
    } catch (error) {
      this.#areChunksStored &&= !file;
      throw error;
    }
    [this.cookies, this.#chunks] = [cookies, chunks];
    this.#areChunksStored ||= Boolean(file);
  }

  #write(work, durability = "strict") {
    const ifOwner = async (files) => {
      const owner = await settled(files.get("owner"));
      if (owner && owner !== this.#owner) throw new DOMException("", "NotOwnerError");
      work(files);
    };
    return this.#transact("readwrite", ifOwner, durability);
  }

  async #transact(mode, work, durability = "default", tries = 0) {
    let transaction;
    try {
      this.#connection ??= await this.#open();
      transaction = this.#connection.transaction("files", mode, { durability });
      const finished = settled(transaction);
      finished.catch(() => {});
      const result = await work(transaction.objectStore("files"));
      await finished;
      return result;
    } catch (error) {
      try {
        transaction?.abort();
      } catch {
        // It has already ended.
      }
      if (!CONNECTION_LOST.includes(error.name) || tries === REOPEN_MS.length) throw error;
      this.#connection?.close();
      this.#connection = null;
      await new Promise((resolve) => setTimeout(resolve, REOPEN_MS[tries]));
      return this.#transact(mode, work, durability, tries + 1);
    }
  }

  #open() {
    const opening = indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    return settled(opening);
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
