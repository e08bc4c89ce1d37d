// Starts Pyodide, with the app's code in its file system.
import { makeScratchFolder } from "./scratch.js";

const LIBRARY = "/app";
export const SCRATCH = "/scratch";

export const fetchPart = async (name) => (await fetch(`${name}.part`)).arrayBuffer();

// A part is the length of its index, the index of paths and sizes, and the files.
export function unpack({ FS }, buffer) {
  let at = 4 + new DataView(buffer).getUint32(0);
  for (const [path, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)))) {
    FS.mkdirTree(`${LIBRARY}/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${LIBRARY}/${path}`, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
}

export async function startPython() {
  const indexURL = new URL("pyodide/", location.href).href;
  const [core, { loadPyodide }] = [fetchPart("core"), await import(`${indexURL}pyodide.js`)];
  const python = await loadPyodide({ indexURL, env: { PYTHONPATH: LIBRARY, TMPDIR: SCRATCH } });
  unpack(python, await core);
  makeScratchFolder(python.FS, SCRATCH);
  // The imports make little garbage, so collecting during them would only take time.
  python.runPython(`
import gc, importlib
gc.disable()
importlib.invalidate_caches()
import pokergrid.webapp.phone.python.bridge
gc.freeze()
gc.enable()`);
  return python;
}
