// Gets a release's files into the cache, for the shell and the service worker alike.
// Each file comes compressed, in pieces that are kept as they arrive, so a download that was cut off resumes.
// Files and pieces are stored under their SHA-256, so releases share what has not changed.
// biome-ignore lint/correctness/noUnusedVariables: the shell and the service worker use it.
const downloads = (() => {
  const base = new URL(".", location.href).href;
  const openCache = () => caches.open(`pokergrid ${base}`);
  const keyOf = ({ hash }) => `${base}pieces/${hash}.bin`;

  async function fetchPiece(cache, piece) {
    if (await cache.match(keyOf(piece))) return;
    const answer = await fetch(keyOf(piece), { cache: "no-store" });
    const content = await answer.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (hash !== piece.hash) throw new Error(`${keyOf(piece)} is missing or damaged`);
    await cache.put(keyOf(piece), new Response(content));
  }

  // Returns the file as a response. `onBytes` is told of each piece.
  async function get(file, onBytes = (_bytes) => {}) {
    const cache = await openCache();
    const kept = await cache.match(keyOf(file));
    if (kept) return kept;
    let isNew = false;
    const download = async () => {
      if (await cache.match(keyOf(file))) return;
      isNew = true;
      const contents = [];
      for (const piece of file.pieces) {
        await fetchPiece(cache, piece);
        contents.push(await (await cache.match(keyOf(piece))).arrayBuffer());
        onBytes(piece.size);
      }
      const { XzReadableStream } = self["xz-decompress"];
      const whole = await new Response(new XzReadableStream(new Response(joined(contents)).body)).arrayBuffer();
      await cache.put(keyOf(file), new Response(whole, { headers: { "Content-Type": file.type } }));
      await Promise.all(file.pieces.map((piece) => cache.delete(keyOf(piece))));
    };
    await navigator.locks.request(keyOf(file), download);
    if (!isNew) onBytes(sizeOf([file]));
    return cache.match(keyOf(file));
  }

  function joined(buffers) {
    const whole = new Uint8Array(buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0));
    let at = 0;
    for (const buffer of buffers) {
      whole.set(new Uint8Array(buffer), at);
      at += buffer.byteLength;
    }
    return whole;
  }

  const sizeOf = (files) => files.flatMap((file) => file.pieces).reduce((sum, piece) => sum + piece.size, 0);

  async function missing(files) {
    const kept = new Set((await (await openCache()).keys()).map((request) => request.url));
    return files.filter((file) => !kept.has(keyOf(file)));
  }

  // `onProgress` gets the bytes so far and in all.
  async function getAll(files, onProgress = (_done, _all) => {}) {
    const waiting = await missing(files);
    let done = sizeOf(files) - sizeOf(waiting);
    const count = (bytes) => {
      done += bytes;
      onProgress(done, sizeOf(files));
    };
    const work = async () => {
      while (waiting.length) await get(waiting.shift(), count);
    };
    await Promise.all([work(), work(), work()]);
  }

  async function keepOnly(files) {
    const [cache, wanted] = [await openCache(), new Set(files.flatMap((file) => [file, ...file.pieces]).map(keyOf))];
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  }

  // Returns the key in the cache of each of a release's paths.
  const keysOf = (files) => Object.fromEntries(Object.entries(files).map(([path, file]) => [path, keyOf(file)]));

  return { base, get, getAll, keepOnly, keysOf, missing };
})();
