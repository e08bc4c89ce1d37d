// The page that stays loaded: it owns the games, runs the workers, and shows the app's pages in a frame.
import { ask, startNetworks, startPython, stopWorkers } from "./workers.js";

export const { base } = downloads;
const ROOT = `${new URL(base).pathname}app`;
const RETRY_MS = 3000;
// No phone that can run the app takes so long to start, once it has the files.
const START_MS = 90_000;
const UNFINISHED_STARTS = `unfinished starts ${base}`;
const element = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
const NO_STORAGE =
  "pokergrid cannot store anything here. The phone may be full, or the browser may be in private mode or block this site's storage.";
const isInstalled = matchMedia("(display-mode: standalone)").matches || Boolean(Reflect.get(navigator, "standalone"));
// For each part of the download, a promise that it is on this phone.
/** @type {Record<string, any>[]} */
const [arrivals, noteArrived] = [{}, {}];
for (const part of ["reader", "exports"])
  arrivals[part] = new Promise((resolve) => Object.assign(noteArrived, { [part]: resolve }));
const downloadEvents = new EventTarget();
let frame;
let isStopped = false;

function stop(message, button) {
  isStopped = true;
  stopWorkers();
  frame?.remove();
  frame = null;
  element("status").textContent = "";
  element("message").textContent = message;
  element("cover").hidden = false;
  element("progress").hidden = true;
  Object.assign(element("again"), { hidden: false, textContent: button, onclick: () => location.reload() });
}

// Returns how many starts in a row have not finished, as when the browser kills a tab, after adding `more` to that.
// Without `more`, the count begins again.
function countStarts(more) {
  try {
    const count = more === undefined ? 0 : Number(localStorage.getItem(UNFINISHED_STARTS)) + more;
    localStorage.setItem(UNFINISHED_STARTS, String(count));
    return count;
  } catch {
    return 0;
  }
}

function fail(cause) {
  const isTwice = countStarts(0) >= 2;
  if (isTwice) countStarts();
  stop(`pokergrid ${isTwice ? "has failed to start twice" : "could not start"}. ${cause}`, "Try again");
  element("check").hidden = false;
}

// A player who leaves during the start has seen no failure.
addEventListener("pagehide", () => isStopped || shell.isStarted || countStarts());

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
    // The service worker's headers let the workers share memory, but only from the page's next load.
    if (!crossOriginIsolated && !history.state?.isReloaded) {
      history.replaceState({ ...history.state, isReloaded: true }, "");
      return location.reload();
    }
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
      downloadEvents.dispatchEvent(new Event("stopped"));
      show("The download has stopped. It will go on when there is a connection.");
      await Promise.all([pause(RETRY_MS), registration.update().catch(() => {})]);
      // The files may be gone because the site has a newer release.
      if (registration.waiting && !frame) await takeWaitingRelease(registration);
      else if (registration.waiting) return show("A new release is ready. Open pokergrid again to use it.");
    }
  }
}

navigator.serviceWorker?.addEventListener("message", async ({ data: request, ports: [reply] }) => {
  reply.postMessage(isStopped ? null : await ask(request));
});
navigator.serviceWorker?.startMessages();

// What the framed page may use. The address after # is the frame's. An installed iPhone app asks for the camera again
// whenever that changes (WebKit bug 215884), so there it is kept in the history's state alone.
/** @type {Shell} */
const shell = {
  ask,
  isInstalled,
  readerArrives: arrivals.reader,
  routeOf: (url) => url.pathname.slice(ROOT.length) + url.search,
  pageUrl: () => `${ROOT}/${(history.state?.route ?? location.hash).replace(/^#?\/*/, "")}`,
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

// Returns once the part is on this phone, and whether that took a download.
async function getPart(name, files, registration, what) {
  const wanted = files.filter(({ part }) => part === name);
  const isNew = (await downloads.missing(wanted)).length > 0;
  if (isNew) {
    showStatus(`${what}…`);
    await download(wanted, registration, what, showStatus);
    // Nothing more can be done until pokergrid is opened again.
    if (isStopped || (await downloads.missing(wanted)).length) await new Promise(() => {});
  }
  return isNew;
}

// What Python's worker may tell or ask the shell.
const listeners = {
  lostOwnership,
  stored: () => navigator.storage?.persist?.(),
  pdf: (pdf) => import("./png.js").then(({ paintPdf }) => paintPdf(pdf)).catch(() => null),
  // Whether the part arrives before the download next stops.
  part: (name) =>
    new Promise((resolve) => {
      arrivals[name].then(() => resolve(true));
      downloadEvents.addEventListener("stopped", () => resolve(false), { once: true });
    }),
};

async function start() {
  await takeOwnership();
  const registration = await startServiceWorker();
  if (!registration) return;
  const release = (await (await fetch("release.json")).json()).files;
  const files = downloads.keysOf(release);
  const get = (what, part) => getPart(part, Object.values(release), registration, what);
  await get("Downloading", "home");
  // Home is ready made, so it shows before Python starts. Any other page has to wait.
  const isHome = shell.pageUrl() === `${ROOT}/`;
  if (isHome) await showFirstPage(`${ROOT}/start.html`);
  await get("The camera is ready. Getting the scorer, just this once", "core");
  showStatus(isHome ? "" : "Starting…");
  if (countStarts(1) > 2) return fail("Closing other tabs and apps may help.");
  const tooSlow = pause(START_MS).then(() => Promise.reject(new Error("It took too long.")));
  const started = Promise.race([startPython(files, listeners), tooSlow]).then(() => {
    shell.isStarted = true;
    countStarts();
    return isHome || showFirstPage(shell.pageUrl());
  });
  const getRest = async () => {
    const isNew = await get("You can type cards now. Getting the card reader", "reader");
    await startNetworks(files);
    noteArrived.reader();
    const hasNewSheets = await get("Getting the score sheets", "exports");
    noteArrived.exports();
    return isNew || hasNewSheets;
  };
  const [, isNew] = await Promise.all([started, getRest()]);
  if (isNew) showStatus("Ready. pokergrid now works with no network.");
  setTimeout(() => showStatus(""), 8000);
  document.body.dataset.ready = "";
}

if (window.canRun) {
  start().catch((error) => {
    const isStorage = ["QuotaExceededError", "SecurityError", "InvalidStateError", "UnknownError"].includes(error.name);
    if (isStopped) return;
    if (isStorage && shell.isStarted) {
      element("status").textContent = "The phone is too full for the card reader. You can still type cards.";
      return setInterval(() => downloadEvents.dispatchEvent(new Event("stopped")), RETRY_MS);
    }
    fail(isStorage ? NO_STORAGE : error.message.trim().split("\n").at(-1));
  });
}
