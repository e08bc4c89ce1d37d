import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import test from "node:test";
import { load } from "./load.mjs";

const CHUNK = 32768;
const later = (request, result, event = "onsuccess") => {
  setTimeout(() => Object.assign(request, { result })[event]?.({ target: request }), event === "oncomplete" ? 5 : 0);
  return request;
};

// An IndexedDB of one store, whose writes take effect when their transaction completes. `failures` are thrown in turn.
async function storeOver(stored = new Map(), failures = []) {
  const written = [];
  const within = (range) => [...stored.keys()].filter((key) => key >= range.lower && key <= range.upper).sort();
  function transaction() {
    const changes = [];
    const files = {
      get: (key) => later({}, stored.get(key)),
      getAll: (range) => later({}, within(range).map((key) => stored.get(key))),
      getAllKeys: (range) => later({}, within(range)),
      put(value, key) {
        if (failures.length) throw new DOMException("", failures.shift());
        changes.push(() => written.push(key) && stored.set(key, value));
      },
      delete: (key) => changes.push(() => (key.lower ? within(key) : [key]).map((each) => stored.delete(each))),
    };
    setTimeout(() => changes.map((change) => change()), 4);
    return later({ objectStore: () => files, abort: () => changes.splice(0) }, undefined, "oncomplete");
  }
  globalThis.crypto ??= webcrypto;
  const { Store } = await load("phone/web/store.js", {
    indexedDB: { open: () => later({}, { transaction, close() {} }) },
    IDBKeyRange: { bound: (lower, upper) => ({ lower, upper }) },
  });
  const store = new Store("games");
  await store.takeOver();
  return { store, stored, failures, written };
}

const fileOf = (...levels) => Uint8Array.from({ length: levels.length * CHUNK }, (_, at) => levels[Math.floor(at / CHUNK)]);

test("only the chunks that changed are written, and a shorter file leaves none behind", async () => {
  const { store, stored, written } = await storeOver();
  await store.save({}, fileOf(1, 2, 3));
  written.length = 0;
  await store.save({}, fileOf(1, 5));
  assert.deepEqual(written, ["cookies", "chunk 00000001"]);
  assert.deepEqual((await storeOver(stored)).store.file, fileOf(1, 5));
});

test("a full phone keeps the last file whole, and can still remove photos", async () => {
  const { store, stored, failures } = await storeOver();
  await store.putPhoto("photo a", "jpeg");
  await store.save({}, fileOf(1));
  failures.push("QuotaExceededError", "QuotaExceededError");
  await assert.rejects(store.save({}, fileOf(2, 3)), { name: "QuotaExceededError" });
  await store.removePhotos(["photo a"]);
  assert.deepEqual([store.file, stored.get("chunk 00000000"), stored.has("photo a")], [fileOf(1), fileOf(1), false]);
});

test("a connection that an iPhone has dropped is opened again", async () => {
  const { store, stored, failures } = await storeOver();
  failures.push("InvalidStateError", "UnknownError");
  await store.save({}, fileOf(7));
  assert.deepEqual(stored.get("chunk 00000000"), fileOf(7));
});

test("a tab that has lost the games to another stores nothing", async () => {
  const { store, stored } = await storeOver();
  await storeOver(stored);
  await assert.rejects(store.save({}, fileOf(1)), { name: "NotOwnerError" });
  assert.equal(stored.has("chunk 00000000"), false);
});
