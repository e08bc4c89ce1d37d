// The camera in the page. It sends one frame at a time and draws what the reader answers, so late frames are dropped.
import { make, on, one, wait } from "./dom.js";
import { showProblem } from "./messages.js";
import { slide, thumbnail } from "./motion.js";
import { tab } from "./address.js";
import { attempt } from "./network.js";
import { sendCards } from "./photos.js";

const FRAME_MS = 120;
// The long side of a frame in which the cards are only followed.
const SMALL_FRAME = 416;
const MOTION_MS = 80;
const NO_CARDS_MS = 60_000;
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
const element = (id) => document.getElementById(id);
const dialog = one("dialog#viewfinder");
const [video, overlay] = [one("video", dialog), one("svg", dialog)];
const canvas = make("canvas", {});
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
  if (current && message) showProblem(message);
  current = video.srcObject = null;
  dialog.close();
}

async function open(input) {
  const { form } = input;
  current = { input, name: crypto.randomUUID(), grids: form.solo?.checked ? "1" : form.dataset.scan };
  const scan = current;
  overlay.replaceChildren();
  element("scan-hint").textContent = "Opening the camera…";
  dialog.showModal();
  try {
    scan.stream = await navigator.mediaDevices.getUserMedia(CAMERA);
    if (scan !== current) return scan.stream.getVideoTracks()[0].stop();
    video.srcObject = scan.stream;
    await video.play();
  } catch {
    if (scan !== current) return;
    hasCamera = false;
    document.body.classList.remove("has-camera");
    return close("The camera could not be opened here. Tap the button again to take a photo.");
  }
  const [track] = scan.stream.getVideoTracks();
  track.onended = () => close("The camera has stopped.");
  element("scan-torch").hidden = !track.getCapabilities?.().torch;
  element("scan-torch").setAttribute("aria-pressed", "false");
  element("scan-hint").textContent = "Getting the card reader ready…";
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
  if (outlined)
    overlay.setAttribute(
      "viewBox",
      [...outlined.drift.map((then, axis) => then - drift[axis]), ...outlined.size].join(" "),
    );
}

async function followReader(scan) {
  let lastCards = Date.now();
  while (scan === current) {
    const [pause, { isFinishing, drift }] = [wait(FRAME_MS), scan];
    const answer = await sendFrame(scan);
    if (scan !== current) return;
    if (answer.status !== 200)
      return close(answer.status ? JSON.parse(answer.text).error : "The connection was lost. Try again.");
    const progress = JSON.parse(answer.text);
    if (progress.done || isFinishing) {
      if (progress.done) navigator.vibrate?.(80);
      close();
      return sendCards(scan.input.form, { fields: [["scan", scan.name]] });
    }
    scan.follow = progress.follow;
    scan.outlined = { drift, size: progress.size };
    placeOutlines(scan);
    draw(progress);
    if (scan.isFinishing) element("scan-hint").textContent = "Finishing…";
    if (progress.cards.length) lastCards = Date.now();
    if (Date.now() - lastCards > NO_CARDS_MS)
      return close("No cards were in view for a minute, so the camera was turned off.");
    await pause;
  }
}

async function sendFrame({ name, grids, follow }) {
  const scale = follow ? SMALL_FRAME / Math.max(video.videoWidth, video.videoHeight) : 1;
  Object.assign(canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const content = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
  const file = { field: "frame", name: "frame.jpg", content, isPicture: true };
  return attempt({
    url: dialog.dataset.url,
    fields: Object.entries({ scan: name, grids, follow: follow ? "yes" : "" }),
    file,
  });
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
      const mark = shape("text", {
        x: (x1 + x2) / 2,
        y: (y1 + y2) / 2,
        "font-size": Math.hypot(x2 - x1, y2 - y1) * 0.45,
      });
      mark.textContent = sure ? "✓" : "?";
      const card = shape("g", { class: sure ? "sure" : "doubtful" });
      card.append(shape("polygon", { points: corners.join(" ") }), mark);
      return card;
    }),
  );
  if (element("scan-hint").textContent !== hint) element("scan-hint").textContent = hint;
}

on("click", "input[capture]", (input, event) => {
  if (!hasCamera || wantsPhoto) return;
  event.preventDefault();
  open(input);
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
element("scan-gallery").onclick = () => {
  const { form } = current.input;
  close();
  one(".gallery input", form).click();
};
on("click", "#scan-torch", async (target) => {
  const torch = target.getAttribute("aria-pressed") !== "true";
  await current.stream.getVideoTracks()[0].applyConstraints({ advanced: [{ torch }] });
  target.setAttribute("aria-pressed", String(torch));
});
element("scan-close").onclick = dialog.oncancel = () => {
  current.input.dispatchEvent(new Event("cancel"));
  close();
};
document.addEventListener("visibilitychange", () => document.hidden && close());
addEventListener("pagehide", () => close());
tab.addEventListener("popstate", () => close());
lookForCamera();
