// Starts Pyodide, with the app's code in its file system. The first start keeps a snapshot of Python's memory, which
// later ones load in place of the imports. Snapshots are not yet a public part of Pyodide: pins.toml fixes its version.
import { BASE } from "./cached.js";
import { makeScratchFolder } from "./scratch.js";

const LIBRARY = "/app";
export const SCRATCH = "/scratch";

export async function fetchPart(name) {
  return (await fetch(`${name}.part`)).arrayBuffer();
}

// A part is the length of its index, the index of paths and sizes, and the files.
export function unpack({ FS }, buffer) {
  let at = 4 + new DataView(buffer).getUint32(0);
  for (const [path, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)))) {
    FS.mkdirTree(`${LIBRARY}/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${LIBRARY}/${path}`, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
}

async function load(options) {
  const indexURL = `${BASE}pyodide/`;
  const [core, { loadPyodide }] = [fetchPart("core"), await import(`${indexURL}pyodide.js`)];
  const python = await loadPyodide({ indexURL, env: { PYTHONPATH: LIBRARY, TMPDIR: SCRATCH }, ...options });
  unpack(python, await core);
  makeScratchFolder(python.FS, SCRATCH);
  return python;
}

// Pyodide does not itself make room for a snapshot that is larger than its first memory.
async function withRoomFor(snapshot, settings) {
  const module = await (await import(`${BASE}pyodide/pyodide.asm.mjs`)).default(settings);
  module.growMemory((await snapshot).byteLength);
  return module;
}

// Returns Pyodide, with a `Bridge` that has seen no game as its global `bridge`.
export async function startPython(files) {
  const key = `${files["core.part"]}/snapshot/${files["pyodide/python_stdlib.zip"].split("/").at(-1)}`;
  const cache = await caches.open(`pokergrid ${BASE}`);
  const kept = await cache.match(key);
  if (kept) {
    try {
      const snapshot = kept.arrayBuffer();
      return await load({
        _loadSnapshot: snapshot,
        createPyodideModule: (settings) => withRoomFor(snapshot, settings),
      });
    } catch (error) {
      await cache.delete(key);
      throw error;
    }
  }
  const python = await load({ _makeSnapshot: true });
  // The imports make little garbage, so collecting during them would only take time.
  python.runPython(`
import gc, importlib
gc.disable()
importlib.invalidate_caches()
from pokergrid.webapp.phone.python.bridge import Bridge
bridge = Bridge()
bridge.load_pages()
gc.freeze()
gc.enable()`);
  // If storage is full, keep no snapshot.
  cache.put(key, new Response(python.makeMemorySnapshot())).catch(() => {});
  return python;
}
