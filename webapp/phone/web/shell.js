// The page that stays loaded: it owns the games, runs Python in a worker, and shows the app's pages in a frame.
export const { base } = downloads;
const ROOT = `${new URL(base).pathname}app`;
const RETRY_MS = 3000;
const element = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
const NO_STORAGE =
  "pokergrid cannot store anything here. The phone may be full, or the browser may be in private mode or block this site's storage.";
let worker, frame;
let isStopped = false;
let noteWorkerMade;
const workerMade = new Promise((resolve) => {
  noteWorkerMade = resolve;
});

function stop(message, button) {
  isStopped = true;
  worker?.terminate();
  frame?.remove();
  worker = frame = null;
  element("status").textContent = "";
  element("message").textContent = message;
  element("cover").hidden = false;
  element("progress").hidden = true;
  Object.assign(element("again"), { hidden: false, textContent: button, onclick: () => location.reload() });
}

// The newest tab takes the games. A frozen tab may not hear of it, so the worker also checks before it stores.
function takeOwnership() {
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(null));
    navigator.locks.request(`pokergrid ${base}`, { steal: true }, hold).catch(() => lostOwnership());
  });
}

const lostOwnership = () => stop("pokergrid is open in another tab or window.", "Use it here");

// A new release takes over only here, at the start, so never in the middle of an entry.
async function startServiceWorker() {
  const { serviceWorker } = navigator;
  const registration =
    (await serviceWorker.getRegistration(base).then((found) => found?.scope === base && found)) ||
    (await serviceWorker.register("sw.js"));
  const changed = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  // A copy of the site at a path above this one may have control so far.
  if (serviceWorker.controller?.scriptURL !== `${base}sw.js`) {
    registration.active?.postMessage("claim");
    await changed;
  } else if (await takeWaitingRelease(registration)) return null;
  registration.update().catch(() => {});
  return registration;
}

async function takeWaitingRelease({ waiting }) {
  if (!waiting) return false;
  const changed = new Promise((resolve) =>
    navigator.serviceWorker.addEventListener("controllerchange", () => resolve(true)),
  );
  waiting.postMessage("take over");
  if (!(await Promise.race([changed, pause(RETRY_MS)]))) return false;
  location.reload();
  return true;
}

// Tries until the files are there. `show` gets a line of text, and the progress.
async function download(files, registration, what, show) {
  while (!isStopped) {
    try {
      return await downloads.getAll(
        files,
        (done, all) => isStopped || show(`${what}: ${megabytes(done)} of ${megabytes(all)} MB`, done / all),
      );
    } catch (error) {
      if (error.name === "QuotaExceededError") throw error;
      show("The download has stopped. It will go on when there is a connection.");
      await Promise.all([pause(RETRY_MS), registration.update().catch(() => {})]);
      // The files may be gone because the site has a newer release.
      if (registration.waiting && !frame) await takeWaitingRelease(registration);
      else if (registration.waiting) return show("A new release is ready. Open pokergrid again to use it.");
    }
  }
}

// Python's memory is kept under `snapshotName`, which differs for each release.
function startWorker(snapshotName) {
  worker = new Worker("worker.js", { type: "module", name: snapshotName });
  noteWorkerMade();
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = async ({ data, ports: [reply] }) => {
      if (data.started) resolve(null);
      else if (data.error) reject(Object.assign(new Error(data.error), { name: data.name }));
      else if (data.lostOwnership) lostOwnership();
      else if (data.stored) navigator.storage?.persist?.();
      else if (data.pdf)
        reply.postMessage(await import("./png.js").then(({ paintPdf }) => paintPdf(data.pdf)).catch(() => null));
    };
  });
}

// Returns the worker's answer, however long it takes. `onProgress` gets what is being done, and the share done.
async function ask(request, onProgress) {
  await workerMade;
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => (data.doing ? onProgress?.(data.doing, data.share) : resolve(data));
  });
}

navigator.serviceWorker?.addEventListener("message", async ({ data: request, ports: [reply] }) => {
  reply.postMessage(isStopped ? null : await ask(request));
});
navigator.serviceWorker?.startMessages();

// What the framed page may use. The address after # is the frame's.
/** @type {Shell} */
const shell = {
  ask,
  addressOf: (url) => `#${url.pathname.slice(ROOT.length)}${url.search}`,
  pageUrl: () => `${ROOT}/${location.hash.replace(/^#\/*/, "")}`,
};
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  shell.installPrompt = event;
  frame?.contentDocument.dispatchEvent(new Event("drawn"));
});

function showFirstPage(url) {
  frame = Object.assign(document.createElement("iframe"), { title: "pokergrid", hidden: true, shell });
  frame.src = url;
  document.body.append(frame);
  return new Promise((resolve) => {
    frame.onload = () => {
      frame.hidden = false;
      element("cover").hidden = true;
      performance.mark("first page");
      resolve(null);
    };
  });
}

function showStatus(text, share) {
  if (isStopped) return;
  element(frame?.hidden === false ? "status" : "message").textContent = text;
  if (share) element("progress").setAttribute("value", share);
}

// Returns once the parts are on this phone, and whether that took a download.
async function getParts(parts, files, registration, what) {
  const wanted = files.filter(({ part }) => parts.includes(part));
  if (!(await downloads.missing(wanted)).length) return false;
  showStatus(`${what}…`);
  await download(wanted, registration, what, showStatus);
  // Nothing more can be done until pokergrid is opened again.
  if (isStopped || (await downloads.missing(wanted)).length) await new Promise(() => {});
  return true;
}

async function start() {
  await takeOwnership();
  const registration = await startServiceWorker();
  if (!registration) return;
  const release = (await (await fetch("release.json")).json()).files;
  const get = (what, ...parts) => getParts(parts, Object.values(release), registration, what);
  await get("Downloading", "home");
  // Home is ready made, so it shows before Python starts. Any other page has to wait.
  const isHome = shell.pageUrl() === `${ROOT}/`;
  if (isHome) await showFirstPage(`${ROOT}/start.html`);
  await get("The camera is ready. Getting the scorer, just this once", "core");
  showStatus(isHome ? "" : "Starting…");
  const snapshotName = ["core.part", "pyodide/python_stdlib.zip"].map((name) => release[name].hash).join("-");
  const started = startWorker(snapshotName).then(() => {
    shell.isStarted = true;
    return isHome || showFirstPage(shell.pageUrl());
  });
  const getRest = async () => {
    const isNew = await get("You can type cards now. Getting the card reader", "reader");
    ask({ prepareReader: true });
    return (await get("Getting the score sheets", "exports")) || isNew;
  };
  const [, isNew] = await Promise.all([started, getRest()]);
  if (isNew) showStatus("Ready. pokergrid now works with no network.");
  setTimeout(() => showStatus(""), 8000);
  document.body.dataset.ready = "";
}

if (window.canRun) {
  start().catch((error) => {
    const isStorage = ["QuotaExceededError", "SecurityError", "InvalidStateError", "UnknownError"].includes(error.name);
    if (isStorage && shell.isStarted)
      element("status").textContent = "The phone is too full for the card reader. You can still type cards.";
    else
      stop(
        isStorage ? NO_STORAGE : `pokergrid could not start. ${error.message.trim().split("\n").at(-1)}`,
        "Try again",
      );
  });
}
