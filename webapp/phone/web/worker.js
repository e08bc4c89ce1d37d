// Runs the Flask app under Pyodide, one request at a time. An answer leaves only once its changes are stored.
import * as networks from "./networks.js";
import * as pictures from "./pictures.js";
import * as pixels from "./pixels.js";
import { loadPyodide } from "./pyodide/pyodide.js";
import { NotOwnerError, Store } from "./store.js";

const BASE = new URL(".", location.href).pathname;
const [LIBRARY, FOLDER, DATABASE] = ["/app", "/data", "/data/games.sqlite"];
const NOT_STORED = "The phone's storage is full, or the browser refused it, so this was not saved. Free some space, or remove old photos under Backup.";
const NOT_ARRIVED = { reader: "The card reader", exports: "The part that makes score sheets" };
let python, store, bridge;

// What one request has asked for or made, by name.
const [bitmaps, photos] = [new Map(), new Map()];
const heap = () => python._module.HEAPU8;

// The module `browser`, for Python.
const browser = {
  warp: (...numbers) => pixels.warp(heap(), ...numbers),
  average: (...numbers) => pixels.average(heap(), ...numbers),
  hasPicture: (name) => bitmaps.has(name),
  pictureSize: (name) => [bitmaps.get(name)?.width ?? 0, bitmaps.get(name)?.height ?? 0],
  drawPicture: (name, ...picture) => pictures.draw(heap(), bitmaps.get(name), ...picture),
  encode: (name, ...picture) => void photos.set(name, pictures.encode(heap(), ...picture)),
  hasPhoto: (name) => photos.has(name),
  photo: (name) => photos.get(name),
  addPhoto: (name, jpeg) => void photos.set(name, jpeg.toJs().buffer),
  loadNetwork: (path) => networks.load(python.FS.readFile(path)),
  runNetwork: (session, at, size, ...shape) =>
    networks.run(session, heap().subarray(at, at + shape.reduce((all, side) => all * side, size)), size === 4, shape),
};

// A part is the length of its index, the index of paths and sizes, and the files.
function unpack(buffer) {
  let at = 4 + new DataView(buffer).getUint32(0);
  for (const [path, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)))) {
    python.FS.mkdirTree(`${LIBRARY}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${LIBRARY}/${path}`, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
}

const fetchPart = async (name) => (await fetch(`${name}.part`)).arrayBuffer();
const parts = {};

function addPart(name) {
  parts[name] ??= Promise.all([fetchPart(name), name === "reader" && networks.startNetworks()]).then(
    ([buffer]) => {
      unpack(buffer);
      bridge.unpacked(name);
    },
    (error) => {
      delete parts[name];
      throw error;
    },
  );
  return parts[name];
}

async function start() {
  const loading = loadPyodide({ indexURL: `${BASE}pyodide/`, env: { PYTHONPATH: LIBRARY } });
  const [core, opened, loaded] = await Promise.all([fetchPart("core"), Store.open(`pokergrid ${BASE}`), loading]);
  [python, store] = [loaded, opened];
  unpack(core);
  python.FS.mkdirTree(FOLDER);
  python.FS.writeFile(DATABASE, store.file, { canOwn: true });
  python.registerJsModule("browser", browser);
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  bridge = python.pyimport("pokergrid.webapp.phone.bridge").Bridge(FOLDER, `${BASE}app`);
  // A new or upgraded database is stored now, so that a later failure has a sound file to go back to.
  await store.save(store.cookies, databaseFile(), null, []);
}

function databaseFile() {
  const { contents, usedBytes } = python.FS.lookupPath(DATABASE).node;
  return new Uint8Array(contents.buffer, contents.byteOffset, usedBytes);
}

function copied(proxy) {
  const value = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  proxy.destroy();
  return value;
}

function refusal(request, status, error) {
  const isScript = request.headers.some(([name]) => name === "x-pokergrid");
  return { status, headers: [["Content-Type", isScript ? "application/json" : "text/plain"]], body: isScript ? JSON.stringify({ error }) : error };
}

// Returns the answer, or the part that must arrive first.
async function attempt(request) {
  const { body, ...head } = request;
  try {
    for (;;) {
      const answer = copied(bridge.handle(JSON.stringify({ ...head, cookies: store.cookies }), body));
      if (!answer.needs) return await finish(request, answer);
      if (answer.needs === "part") return answer;
      for (const name of answer.names) {
        const content = answer.content ?? (await store.photo(name)) ?? new ArrayBuffer(0);
        if (answer.needs === "photos") photos.set(name, content);
        else bitmaps.set(name, await pictures.decode(content));
      }
    }
  } finally {
    for (const bitmap of bitmaps.values()) bitmap?.close();
    bitmaps.clear();
    photos.clear();
  }
}

async function finish(request, answer) {
  const name = answer.body.length < 100 && new TextDecoder().decode(answer.body);
  if (name?.startsWith?.("photo ")) answer.body = await (photos.get(name) ?? store.photo(name));
  // An answer with this header has changed nothing, though it is to a POST.
  const mayHaveChanged = request.method === "POST" && !answer.headers.some(([header]) => header === "X-Nothing-Stored");
  if (!mayHaveChanged && JSON.stringify(answer.cookies) === JSON.stringify(store.cookies)) return answer;
  try {
    const inUse = mayHaveChanged ? new Set(copied(bridge.photo_names())) : null;
    const added = [...photos].filter(([each]) => inUse?.has(each) && !store.photos.has(each));
    const contents = await Promise.all(added.map(async ([each, content]) => [each, await content]));
    await store.save(answer.cookies, mayHaveChanged ? databaseFile() : null, inUse, contents);
  } catch (error) {
    python.FS.writeFile(DATABASE, store.file, { canOwn: true });
    if (error instanceof NotOwnerError) postMessage({ lostOwnership: true });
    if (mayHaveChanged) return refusal(request, 507, NOT_STORED);
  }
  if (mayHaveChanged) postMessage({ stored: true });
  return answer;
}

let queue = start().then(
  () => postMessage({}),
  (error) => postMessage({ error: error.message, name: error.name }),
);

function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

// While a request waits for a part, the others go on.
async function answerTo(request) {
  for (;;) {
    const answer = await inTurn(() => attempt(request));
    if (!answer.needs) return answer;
    try {
      await addPart(answer.names[0]);
    } catch {
      return refusal(request, 424, `${NOT_ARRIVED[answer.names[0]]} has not been downloaded yet. Connect to the internet and try again.`);
    }
  }
}

onmessage = async ({ data: request, ports: [reply] }) => {
  if (request.prepare) return addPart("reader").then(() => inTurn(() => bridge.load_reader()));
  const answer = await answerTo(request).catch((error) => {
    console.error(error);
    return refusal(request, 500, "Something went wrong in pokergrid. Close it and open it again.");
  });
  reply.postMessage(answer);
};
