// Runs the Flask app under Pyodide. `python/browser.py` lists what Python is given here.
import * as networks from "./networks.js";
import * as pictures from "./pictures.js";
import * as pixels from "./pixels.js";
import { fetchPart, SCRATCH, startPython, unpack } from "./python.js";
import { addBlob } from "./scratch.js";
import { Store } from "./store.js";

const BASE = new URL(".", location.href).pathname;
const [FOLDER, DATABASE] = ["/data", "/data/games.sqlite"];
const PART_NAMES = { reader: "The card reader", exports: "The part that makes score sheets" };
// As in reader/protocol.py. It is also enough to read a photo by.
const KEPT_SIDE = 2048;
const PROGRESS_MS = 100;
const store = new Store(`pokergrid ${BASE}`);
const parts = {};
let python, bridge, lastRefusal;
let uploads = 0;

const heap = () => python._module.HEAPU8;

// Returns a copy of Python's bytes.
const bytesOf = (proxy) => proxy.toJs();

function databaseFile() {
  const { contents, usedBytes } = python.FS.lookupPath(DATABASE).node;
  return new Uint8Array(contents.buffer, contents.byteOffset, usedBytes);
}

// Python's own error would hide the cause, so it is noted here for the answer.
function refuse(status, message) {
  lastRefusal = { status, message };
  throw new Error(message);
}

function notStored(error) {
  if (error.name === "NotOwnerError") postMessage({ lostOwnership: true });
  if (error.name !== "QuotaExceededError") {
    refuse(
      507,
      `The browser's storage did not answer (${error.name}), so this was not done. Close pokergrid and open it again.`,
    );
  }
  refuse(
    507,
    "The phone's storage is full, so this was not saved. Free some space, or remove old photos under Backup.",
  );
}

const storage = {
  get cookies() {
    return JSON.stringify(store.cookies);
  },
  keys: () => [...store.photos],
  has: (key) => store.photos.has(key),
  get: (key) => store.photo(key).catch(notStored),
  put: (key, jpeg) => store.putPhoto(key, jpeg instanceof ArrayBuffer ? jpeg : bytesOf(jpeg).buffer).catch(notStored),
  remove: (keys) => store.removePhotos(JSON.parse(keys)).catch(notStored),
  rollBack: () => python.FS.writeFile(DATABASE, store.file, { canOwn: true }),
  async save(cookies) {
    if (store.hasChanged(databaseFile())) {
      await store.save(JSON.parse(cookies), databaseFile()).catch(notStored);
      postMessage({ stored: true });
    } else if (cookies !== storage.cookies) {
      // A notice is not worth a refusal.
      await store.save(JSON.parse(cookies)).catch(() => {});
    }
  },
};

async function loadPart(name) {
  try {
    const [buffer] = await Promise.all([fetchPart(name), name === "reader" && networks.startNetworks()]);
    await started;
    unpack(python, buffer);
  } catch (error) {
    delete parts[name];
    const causes = {
      TypeError: "has not been downloaded yet. Connect to the internet and try again.",
      RangeError: "could not get enough memory. Close other tabs and apps, and try again.",
    };
    refuse(424, `${PART_NAMES[name]} ${causes[error.name] ?? `could not start: ${error.message}`}`);
  }
}

function addPart(name) {
  parts[name] ??= loadPart(name);
  return parts[name];
}

// Painting a PDF takes a document, which only the shell has.
function paintPdf(pdf) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ pdf: bytesOf(pdf) }, { transfer: [port2] });
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("The PDF could not be painted.")));
  });
}

const browser = {
  storage,
  addPart,
  paintPdf,
  paintText: pictures.paintText,
  decode: (content, longSide) => pictures.decode(new Blob([bytesOf(content)]), longSide),
  copy: ({ rgb }, to) => heap().set(rgb, to),
  halve: (...numbers) => Reflect.apply(pixels.halve, null, [heap(), ...numbers]),
  encode: (from, width, height, scale) => pictures.encode(heap(), from, width, height, scale),
  warp: (...numbers) => Reflect.apply(pixels.warp, null, [heap(), ...numbers]),
  average: (...numbers) => Reflect.apply(pixels.average, null, [heap(), ...numbers]),
  loadNetwork: (path) => networks.load(python.FS.readFile(path)),
  runNetwork: (session, at, size, ...shape) =>
    networks.run(session, heap().subarray(at, at + shape.reduce((all, side) => all * side, size)), size === 4, shape),
};

async function start() {
  [python] = await Promise.all([startPython(), store.takeOver()]);
  python.FS.mkdirTree(FOLDER);
  storage.rollBack();
  bridge = python.globals.get("bridge");
  bridge.open(browser, location.origin, `${BASE}app`);
  // A new or upgraded database is stored now, so that a later failure has a sound file to go back to.
  if (store.hasChanged(databaseFile()))
    await store.save(store.cookies, databaseFile()).catch(() => store.keepUnstored(databaseFile()));
  bridge.remove_unused_photos().catch(() => {});
}

const started = start();
started.then(
  () => postMessage({ started: true }),
  (error) => postMessage({ error: error.message, name: error.name }),
);

// Returns the status, headers and body. A long body is gathered as blobs, which need not stay in memory.
async function answerTo({ file, ...asked }, reply) {
  const picture = file?.isPicture ? pictures.decode(file.content, KEPT_SIDE, file.field === "photo") : undefined;
  await started;
  const upload = file && { field: file.field, name: file.name, path: `${SCRATCH}/upload-${uploads++}`, picture };
  const [answer, chunks] = [{ status: 0, headers: [] }, []];
  let shownAt = 0;
  const request = {
    ...asked,
    upload,
    begin: (status, headers) => Object.assign(answer, { status, headers: JSON.parse(headers) }),
    async write(chunk) {
      const bytes = bytesOf(chunk);
      chunks.push(chunks.length ? await new Response(bytes).blob() : bytes);
    },
    progress(doing, share) {
      if (performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      reply.postMessage({ doing, share });
    },
  };
  try {
    if (upload) addBlob(python.FS, upload.path, file.content);
    await bridge.handle(request);
    return { ...answer, body: chunks.length > 1 ? new Blob(chunks) : (chunks[0] ?? null) };
  } finally {
    if (upload) python.FS.unlink(upload.path);
  }
}

function refusal({ headers }, error) {
  const isKnown = lastRefusal && error.message.includes(lastRefusal.message);
  if (!isKnown) console.error(error);
  const { status, message } = isKnown
    ? lastRefusal
    : { status: 500, message: "Something went wrong in pokergrid. Close it and open it again." };
  const isScript = headers.some(([name]) => name.toLowerCase() === "x-pokergrid");
  return {
    status,
    headers: [["Content-Type", isScript ? "application/json" : "text/plain"]],
    body: isScript ? JSON.stringify({ error: message }) : message,
  };
}

// The first run of each network is slow, so one is made up, unless a real photo is already waiting.
async function prepareReader() {
  await Promise.all([addPart("reader"), started]);
  await bridge.prepare_reader();
  await new Promise((resolve) => setTimeout(resolve));
  if (!uploads) await bridge.warm_up();
}

self.onmessage = async ({ data: request, ports }) => {
  const [reply] = ports;
  if (request.prepareReader)
    reply.postMessage({
      status: await prepareReader().then(
        () => 200,
        () => 500,
      ),
    });
  else reply.postMessage(await answerTo(request, reply).catch((error) => refusal(request, error)));
};
