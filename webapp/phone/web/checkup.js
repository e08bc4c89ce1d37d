// Tries what the app relies on, and says what works. It needs none of the app, so it runs where that cannot start.
import { ask, startNetworks, startPython, stopWorkers } from "./workers.js";

const LOW_SPACE = 200e6;
const UNDER_WAY = "checking the reader";
const element = (id) => document.getElementById(id);
const good = (words) => ({ isGood: true, words });
const bad = (words) => ({ isGood: false, words });
const lines = [];

const release = async () => (await (await fetch("release.json")).json()).files;

async function voice() {
  const local = () => speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith("en"));
  // WebKit stays silent unless it is first asked during a tap.
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  if (!local()) await new Promise((resolve) => setTimeout(resolve, 1000));
  if (!local()) return bad("There is no English voice on this phone. Add one in its settings, to hear the lessons.");
  await new Promise((onend, onerror) =>
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance("Hello"), { voice: local(), onend, onerror })),
  );
  return good("It spoke. If you heard nothing, turn the sound up.");
}

async function camera() {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1920 } });
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true, playsInline: true });
  try {
    await video.play();
    const size = `${video.videoWidth} by ${video.videoHeight} pixels`;
    if (Math.max(video.videoWidth, video.videoHeight) >= 1280) return good(`It gives ${size}.`);
    return bad(`It gives only ${size}. Hold it close, or take photos with the phone's own camera.`);
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

async function storage() {
  const [name, opening] = ["pokergrid check", indexedDB.open("pokergrid check")];
  opening.onupgradeneeded = () => opening.result.createObjectStore("test").put(new Uint8Array(1e6), 1);
  await new Promise((onsuccess, reject) => Object.assign(opening, { onsuccess, onerror: () => reject(opening.error) }));
  opening.result.close();
  indexedDB.deleteDatabase(name);
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < LOW_SPACE) return bad("There is little room. Free some space, or remove old photos.");
  if (await navigator.storage?.persisted?.()) return good("The browser has agreed to keep your games.");
  return good("Games can be stored. Add pokergrid to the home screen and make backups, or the browser may erase them.");
}

const report = () => ["pokergrid: check this phone", navigator.userAgent, ...lines].join("\n");
const reportFile = () => new File([report()], "pokergrid-check.txt", { type: "text/plain" });

async function saving() {
  const way = navigator.canShare?.({ files: [reportFile()] }) ? "are offered to other apps" : "go to your downloads";
  return good(`Files ${way}. Tap "Save it as a file" below, and look for it.`);
}

async function offline() {
  if (!navigator.serviceWorker?.controller)
    return bad("Open pokergrid outside private browsing, and not inside another app.");
  const { length } = await downloads.missing(Object.values(await release()));
  return length
    ? bad("The download is not finished. Open pokergrid with a connection.")
    : good("Everything is on this phone.");
}

async function reader() {
  // The mark outlives a page that the browser kills.
  const wasKilled = localStorage.getItem(UNDER_WAY);
  if (wasKilled)
    return bad("The browser closed the page the last time. Close other tabs and apps, or update the phone.");
  localStorage.setItem(UNDER_WAY, "yes");
  const files = downloads.keysOf(await release());
  await Promise.all([startNetworks(files), startPython(files, { part: () => true })]);
  const [path, headers] = [`${new URL(downloads.base).pathname}app/check`, [["X-Pokergrid", "script"]]];
  const { body } = await ask({ method: "GET", path, query: "", headers, body: new Uint8Array() });
  const { error, right, cards, seconds } = await new Response(body).json();
  const words = `It read ${right} of ${cards} known cards, in ${seconds} seconds.`;
  if (error || right < cards) return bad(error ?? `${words} Update the phone, and until then enter cards by hand.`);
  return self.SharedArrayBuffer ? good(words) : bad(`${words} It is slow in this browser, so try another.`);
}

// Each with its seconds, and what to do if it fails.
/** @type {[string, () => Promise<{isGood: boolean, words: string}>, number, string][]} */
const CHECKS = [
  ["The voice", voice, 5, "Lessons will be silent, so read them aloud."],
  ["The camera", camera, 20, "If there is one, allow it for this site. Until then, choose photos from the gallery."],
  ["Storage", storage, 5, "Leave private browsing, or free some space."],
  ["Saving a file", saving, 1, "Try another browser."],
  ["Working offline", offline, 5, "Open pokergrid once with a connection."],
  ["The card reader", reader, 60, "Close other tabs and apps, or update the phone."],
];

element("start").onclick = async () => {
  element("start").hidden = true;
  for (const [title, check, seconds, advice] of CHECKS) {
    const row = element("results").appendChild(
      Object.assign(document.createElement("li"), { textContent: `${title}…` }),
    );
    const late = new Promise((_, reject) => setTimeout(reject, seconds * 1000, { name: "no answer" }));
    const { isGood, words } = await Promise.race([check(), late]).catch((error) =>
      bad(`It did not work (${error.name ?? error.error}). ${advice}`),
    );
    lines.push(`${isGood ? "✓" : "✗"} ${title}: ${words}`);
    Object.assign(row, { textContent: lines.at(-1), className: isGood ? "good" : "bad" });
  }
  stopWorkers();
  element("report").hidden = false;
  localStorage.removeItem(UNDER_WAY);
};

element("copy").onclick = async () => {
  await navigator.clipboard.writeText(report());
  element("copy").textContent = "Copied";
};

element("save").onclick = () => {
  const file = reportFile();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
};
