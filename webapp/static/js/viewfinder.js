// The camera in the page. It sends one frame at a time and draws what the reader answers, so late frames are dropped.
import { trouble } from "./messages.js";
import { slide, thumbnail } from "./motion.js";
import { shell } from "./navigation.js";
import { attempt } from "./network.js";
import { sendScan } from "./photos.js";

const FRAME_MS = 200;
const MOTION_MS = 80;
const NO_CARDS_MS = 60_000;
const DOWNLOAD_MS = 600_000;
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
const element = (id) => document.getElementById(id);
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isReaderOnItsWay = () => Boolean(shell) && !("ready" in parent.document.body.dataset);
const dialog = element("viewfinder");
const [video, overlay] = dialog.querySelector(".view").children;
const canvas = document.createElement("canvas");
let hasCamera = false;
let wantsPhoto = false;
let current = null;

async function lookForCamera() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
  hasCamera = devices.some(({ kind }) => kind === "videoinput") && permission?.state !== "denied";
  document.body.classList.toggle("has-camera", hasCamera);
}

function close(message) {
  for (const track of current?.stream?.getTracks() ?? []) track.stop();
  if (current && message) trouble(message);
  current = video.srcObject = null;
  dialog.close();
}

async function open(input) {
  const { form } = input;
  const scan = (current = { input, name: crypto.randomUUID(), grids: form.elements.solo?.checked ? 1 : form.dataset.scan });
  overlay.replaceChildren();
  element("scan-hint").textContent = "Opening the camera…";
  dialog.showModal();
  try {
    scan.stream = await navigator.mediaDevices.getUserMedia(CAMERA);
    if (scan !== current) return scan.stream.getTracks().forEach((track) => track.stop());
    video.srcObject = scan.stream;
    await video.play();
  } catch {
    if (scan !== current) return;
    hasCamera = false;
    return close("The camera could not be opened here. Tap the button again to take a photo.");
  }
  const [track] = scan.stream.getVideoTracks();
  track.onended = () => close("The camera has stopped.");
  element("scan-torch").hidden = !track.getCapabilities?.().torch;
  element("scan-torch").setAttribute("aria-pressed", "false");
  element("scan-hint").textContent = isReaderOnItsWay() ? "The card reader is still downloading…" : "Looking for cards…";
  await Promise.all([followMotion(scan), followReader(scan)]);
}

// `scan.drift` is how far the picture has slid since the camera opened.
async function followMotion(scan) {
  scan.drift = [0, 0];
  let before = thumbnail(video);
  while (await wait(MOTION_MS).then(() => scan === current)) {
    const after = thumbnail(video);
    scan.drift = slide(before, after).map((step, axis) => step + scan.drift[axis]);
    before = after;
    placeOutlines(scan);
  }
}

function placeOutlines({ drift, outlined }) {
  if (outlined) overlay.setAttribute("viewBox", [...outlined.drift.map((then, axis) => then - drift[axis]), ...outlined.size].join(" "));
}

async function followReader(scan) {
  let lastCards = Date.now();
  while (scan === current) {
    const [pause, { isFinishing, drift }] = [wait(FRAME_MS), scan];
    const answer = await sendFrame(scan);
    if (scan !== current) return;
    if (answer.status !== 200) return close(answer.status ? JSON.parse(answer.text).error : "The connection was lost. Try again.");
    const progress = JSON.parse(answer.text);
    if (progress.done || isFinishing) {
      if (progress.done) navigator.vibrate?.(80);
      close();
      return sendScan(scan.input.form, scan.name);
    }
    scan.outlined = { drift, size: progress.size };
    placeOutlines(scan);
    draw(progress);
    if (scan.isFinishing) element("scan-hint").textContent = "Finishing…";
    if (progress.cards.length) lastCards = Date.now();
    if (Date.now() - lastCards > NO_CARDS_MS) return close("No cards were in view for a minute, so the camera was turned off.");
    await pause;
  }
}

async function sendFrame({ name, grids }) {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight }).getContext("2d").drawImage(video, 0, 0);
  const body = new FormData();
  body.set("scan", name);
  body.set("grids", grids);
  body.set("frame", await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9)), "frame.jpg");
  return attempt(dialog.dataset.url, body, null, isReaderOnItsWay() ? DOWNLOAD_MS : undefined);
}

function shape(tag, attributes) {
  const made = document.createElementNS(overlay.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function draw({ cards, hint }) {
  overlay.replaceChildren(
    ...cards.map(({ corners, sure }) => {
      const [[x1, y1], , [x2, y2]] = corners;
      const mark = shape("text", { x: (x1 + x2) / 2, y: (y1 + y2) / 2, "font-size": Math.hypot(x2 - x1, y2 - y1) * 0.45 });
      mark.textContent = sure ? "✓" : "?";
      const card = shape("g", { class: sure ? "sure" : "doubtful" });
      card.append(shape("polygon", { points: corners.join(" ") }), mark);
      return card;
    }),
  );
  if (element("scan-hint").textContent !== hint) element("scan-hint").textContent = hint;
}

document.addEventListener("click", (event) => {
  if (!hasCamera || wantsPhoto || !event.target.matches("form[data-scan] [capture]")) return;
  event.preventDefault();
  open(event.target);
});

element("scan-finish").onclick = () => {
  current.isFinishing = true;
  element("scan-hint").textContent = "Finishing…";
};
element("scan-photo").onclick = () => {
  const { input } = current;
  close();
  wantsPhoto = true;
  input.click();
  wantsPhoto = false;
};
element("scan-torch").onclick = async ({ target }) => {
  const torch = target.getAttribute("aria-pressed") !== "true";
  await current.stream.getVideoTracks()[0].applyConstraints({ advanced: [{ torch }] });
  target.setAttribute("aria-pressed", torch);
};
element("scan-close").onclick = dialog.oncancel = () => {
  current.input.dispatchEvent(new Event("cancel"));
  close();
};
document.addEventListener("visibilitychange", () => document.hidden && close());
addEventListener("pagehide", () => close());
lookForCamera();
