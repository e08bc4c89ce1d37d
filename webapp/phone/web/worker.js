// Runs the Flask app under Pyodide. `python/browser.py` lists what Python is given here.
import { readFromCache } from "./cached.js";
import { collect, newMailbox } from "./mailbox.js";
import * as pictures from "./pictures.js";
import * as pixels from "./pixels.js";
import { fetchPart, SCRATCH, startPython, unpack } from "./python.js";
import { addBlob } from "./scratch.js";
import { Store } from "./store.js";

const BASE = new URL(".", location.href).pathname;
const [FOLDER, DATABASE] = ["/data", "/data/games.sqlite"];
const PART_NAMES = { reader: "The card reader", exports: "The part that makes score sheets" };
const PROGRESS_MS = 100;
const IDLE_MS = 150;
const store = new Store(`pokergrid ${BASE}`);
const parts = {};
const mailbox = self.SharedArrayBuffer ? newMailbox() : undefined;
let python, bridge, lastRefusal, started, networks;
let uploads = 0;
let mustStop = () => false;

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

// Sends a question, and returns the port at which the answer will come.
function post(to, question) {
  const { port1, port2 } = new MessageChannel();
  to.postMessage(question, [port2]);
  return port1;
}

const answerAt = (port) => new Promise((resolve) => Object.assign(port, { onmessage: ({ data }) => resolve(data) }));

function refusePart(name, error) {
  const causes = {
    TypeError: "has not been downloaded yet. Connect to the internet and try again.",
    RangeError: "could not get enough memory. Close other tabs and apps, and try again.",
    WrongAnswerError: "gives wrong answers in this browser, so it is off. Update the phone, or enter cards by hand.",
  };
  const message = `${PART_NAMES[name]} ${causes[error.name] ?? `could not start: ${error.message}`}`;
  refuse(error.name === "TypeError" ? 424 : 500, message);
}

async function loadPart(name) {
  try {
    if (!(await answerAt(post(self, { part: name })))) throw new TypeError("The download has stopped.");
    if (name === "exports") unpack(python, await fetchPart(name));
  } catch (error) {
    delete parts[name];
    refusePart(name, error);
  }
}

function addPart(name) {
  parts[name] ??= loadPart(name);
  return parts[name];
}

// Painting a PDF takes a document, which only the shell has.
async function paintPdf(pdf) {
  return (await answerAt(post(self, { pdf: bytesOf(pdf) }))) ?? refuse(500, "The picture could not be painted.");
}

// Returns the network's outputs if this worker can wait for them, and otherwise a promise of them.
function runNetwork(name, at, size, ...shape) {
  if (mustStop()) throw new Error("A request is waiting.");
  const { buffer } = heap().slice(at, at + shape.reduce((all, side) => all * side, size));
  const question = { name, data: size === 4 ? new Float32Array(buffer) : new Uint8Array(buffer), shape, mailbox };
  const checked = (answer) => (Array.isArray(answer) ? answer : refusePart("reader", answer));
  if (!mailbox) return answerAt(post(networks, question)).then(checked);
  return checked(collect(mailbox, () => networks.postMessage(question, [buffer])));
}

const browser = {
  storage,
  addPart,
  paintPdf,
  paintText: pictures.paintText,
  decode: (content, longSide) =>
    pictures.pictureAt(post(self, { decode: { blob: new Blob([bytesOf(content)]), longSide } })),
  copy: ({ rgb }, to) => heap().set(rgb, to),
  halve: (...numbers) => Reflect.apply(pixels.halve, null, [heap(), ...numbers]),
  encode: (from, width, height, scale) => pictures.encode(heap(), from, width, height, scale),
  warp: (...numbers) => Reflect.apply(pixels.warp, null, [heap(), ...numbers]),
  average: (from, width, height, to, toWidth, toHeight) =>
    pixels.average(heap().subarray(from), width, height, heap().subarray(to), toWidth, toHeight),
  canWait: Boolean(mailbox),
  runNetwork,
};

async function start({ files, maxTouchPoints }) {
  readFromCache(files);
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  [python] = await Promise.all([startPython(files), store.takeOver()]);
  python.FS.mkdirTree(FOLDER);
  storage.rollBack();
  bridge = python.globals.get("bridge");
  bridge.open(browser, location.origin, `${BASE}app`);
  // A new or upgraded database is stored now, so that a later failure has a sound file to go back to.
  if (store.hasChanged(databaseFile()))
    await store.save(store.cookies, databaseFile()).catch(() => store.keepUnstored(databaseFile()));
  bridge.remove_unused_photos().catch(() => {});
}

// Browsers make WebAssembly fast only once it has run, so the sample is read while the player aims.
async function readSampleWhenIdle(requests) {
  await Promise.all([started, addPart("reader")]);
  let seen;
  do {
    seen = Atomics.load(requests, 0);
    await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  } while (seen !== Atomics.load(requests, 0));
  if (uploads) return;
  await bridge.warm_up((isOn) => {
    mustStop = () => isOn && seen !== Atomics.load(requests, 0);
  });
}

// Returns the status, headers and body. A long body is gathered as blobs, which need not stay in memory.
async function answerTo({ file, ...asked }, [reply, decoder]) {
  const picture = file?.isPicture ? pictures.pictureAt(decoder, file.field === "photo") : undefined;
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

self.onmessage = async ({ data, ports }) => {
  if (data.files) {
    [networks] = ports;
    started = start(data);
    if (data.requests) readSampleWhenIdle(data.requests).catch(() => {});
    started.then(
      () => postMessage({ started: true }),
      ({ name, message }) => postMessage({ failed: { name, message } }),
    );
  } else ports[0].postMessage(await answerTo(data, ports).catch((error) => refusal(data, error)));
};
