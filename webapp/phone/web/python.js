// Starts Pyodide, with the app's code in its file system. The first start keeps a snapshot of Python's memory, which
// later ones load in place of the imports. Snapshots are not yet a public part of Pyodide: pins.toml fixes its version.
import { BASE } from "./cached.js";
import { makeScratchFolder } from "./scratch.js";

const LIBRARY = "/app";
export const SCRATCH = "/scratch";

export async function fetchPart(name) {
  return (await fetch(`${name}.part`)).arrayBuffer();
}

// Writes a part's files, and returns their paths. It is the length of its index, the index of paths and sizes, and the files.
export function unpack({ FS }, buffer) {
  let at = 4 + new DataView(buffer).getUint32(0);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  for (const [path, size] of index) {
    FS.mkdirTree(`${LIBRARY}/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${LIBRARY}/${path}`, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
  return index.map(([path]) => `${LIBRARY}/${path}`);
}

// NumPy's libraries are linked before Python starts, so that they lie where a snapshot's memory has them.
function addCore(module, core) {
  for (const path of unpack(module, core).filter((each) => each.endsWith(".so")))
    module.preloadedWasm[path] = module.loadWebAssemblyModule(module.FS.readFile(path), { nodelete: true }, path, {});
}

async function load(snapshot) {
  const [indexURL, core] = [`${BASE}pyodide/`, fetchPart("core")];
  const [{ loadPyodide }, runtime] = await Promise.all(
    ["pyodide.js", "pyodide.asm.mjs"].map((name) => import(indexURL + name)),
  );
  const createPyodideModule = async (settings) => {
    const files = await core;
    const module = await runtime.default({ ...settings, preRun: [...settings.preRun, (made) => addCore(made, files)] });
    // Pyodide does not itself make room for a snapshot that is larger than its first memory.
    if (snapshot) module.growMemory((await snapshot).byteLength);
    return module;
  };
  const python = await loadPyodide({
    ...{ indexURL, createPyodideModule, env: { PYTHONPATH: LIBRARY, TMPDIR: SCRATCH } },
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  // Pyodide keeps its options, and with them the snapshot's 50 MB. Handing the buffer on empties it.
  const used = await snapshot;
  if (used) structuredClone(used, { transfer: [used] });
  makeScratchFolder(python.FS, SCRATCH);
  return python;
}

// Returns Pyodide, with a `Bridge` that has seen no game as its global `bridge`.
export async function startPython(files) {
  const key = `${files["core.part"]}/snapshot/${files["pyodide/python_stdlib.zip"].split("/").at(-1)}`;
  const cache = await caches.open(`pokergrid ${BASE}`);
  const kept = await cache.match(key);
  if (kept) {
    try {
      return await load(kept.arrayBuffer());
    } catch (error) {
      await cache.delete(key);
      throw error;
    }
  }
  const python = await load();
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
