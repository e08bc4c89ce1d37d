import assert from "node:assert/strict";
import { createHash, webcrypto } from "node:crypto";
import test from "node:test";
import { source } from "./load.mjs";

const hashOf = (text) => createHash("sha256").update(text).digest("hex");
const fileOf = (...texts) => ({
  hash: hashOf(`unpacked ${texts}`),
  type: "text/plain",
  pieces: texts.map((text) => ({ hash: hashOf(text), size: text.length, text })),
});

// Returns `downloads` over a cache in memory. `serve` gives the host's answer for a piece.
function downloadsOf(files, serve) {
  const kept = new Map();
  const cache = {
    match: async (key) => kept.has(key) && new Response(kept.get(key)),
    put: async (key, response) => kept.set(key, await response.arrayBuffer()),
    delete: async (key) => kept.delete(key.url ?? key),
    keys: async () => [...kept.keys()].map((url) => ({ url })),
  };
  const pieces = files.flatMap((file) => file.pieces);
  const globals = {
    location: { href: "https://site/" },
    caches: { open: async () => cache },
    crypto: webcrypto,
    navigator: { locks: { request: (_, work) => work() } },
    fetch: async (url) => new Response(serve(pieces.find(({ hash }) => url.includes(hash)).text)),
    // These pieces are not compressed.
    self: { "xz-decompress": { XzReadableStream: new Proxy(Object, { construct: (_, [stream]) => stream }) } },
  };
  const script = `${source("phone/web/download.js")}; return downloads;`;
  return { kept, ...new Function(...Object.keys(globals), script)(...Object.values(globals)) };
}

test("a download that was cut off goes on from the piece that it lacked", async () => {
  const [file, asked] = [fileOf("one ", "two ", "three"), []];
  const downloads = downloadsOf([file], (text) => (asked.push(text) === 3 ? assert.fail("offline") : text));
  await assert.rejects(downloads.getAll([file]));
  await downloads.getAll([file]);
  assert.deepEqual(asked, ["one ", "two ", "three", "three"]);
  assert.deepEqual([await (await downloads.get(file)).text(), downloads.kept.size], ["one two three", 1]);
});

test("a damaged piece, such as a hotel's login page, is never kept", async () => {
  const downloads = downloadsOf([fileOf("one")], () => "Please log in");
  await assert.rejects(downloads.get(fileOf("one")), /missing or damaged/);
  assert.equal(downloads.kept.size, 0);
});

test("a new release keeps the files that it shares with the old, and drops the others", async () => {
  const [shared, old, added] = ["shared", "old", "added"].map((text) => fileOf(text));
  const downloads = downloadsOf([shared, old], (text) => text);
  await downloads.getAll([shared, old]);
  await downloads.keepOnly([shared, added]);
  assert.deepEqual(await downloads.missing([shared, old, added]), [old, added]);
});
