// The camera in the page. It sends one frame at a time and draws what the reader answers, so late frames are dropped.
import { cameras, chooseNextCamera, closeCamera, grab, hasCamera, noteCamera, openCamera } from "./camera.js";
import { on, one, wait } from "./dom.js";
import { showProblem } from "./messages.js";
import { slide, thumbnail } from "./motion.js";
import { tab } from "./address.js";
import { attempt } from "./network.js";
import { sendCards } from "./photos.js";

const FRAME_MS = 120;
// The long side of a frame in which the cards are only followed.
const SMALL_FRAME = 416;
// How many such frames come between two that are read.
const FOLLOWED_FRAMES = 3;
const MOTION_MS = 80;
const NO_CARDS_MS = 60_000;
const element = (id) => document.getElementById(id);
const dialog = one("dialog#viewfinder");
const [video, overlay] = [one("video", dialog), one("svg", dialog)];
let wantsPhoto = false;
let current = null;

// Unless it `goesOn` to a photo or a result, the form that opened the camera is told that nothing came of it.
function close(message = "", goesOn = false) {
  closeCamera(current?.stream);
  if (current && !goesOn) current.input.dispatchEvent(new Event("cancel"));
  if (current && message) showProblem(message);
  current = video.srcObject = null;
  dialog.close();
}

async function open(input) {
  const { form } = input;
  current = { input, name: crypto.randomUUID(), grids: form.solo?.checked ? "1" : form.dataset.scan };
  const scan = current;
  overlay.replaceChildren();
  showProblem("");
  element("scan-hint").textContent = "Opening the camera…";
  dialog.showModal();
  try {
    scan.stream = await openCamera();
    if (scan !== current) return closeCamera(scan.stream);
    video.srcObject = scan.stream;
    await video.play();
  } catch {
    if (scan !== current) return;
    noteCamera(false);
    return close("The camera could not be opened here. Tap the button again to take a photo.");
  }
  const [track] = scan.stream.getVideoTracks();
  track.onended = () => close("The camera has stopped.");
  element("scan-torch").hidden = !track.getCapabilities?.().torch;
  element("scan-torch").setAttribute("aria-pressed", "false");
  element("scan-hint").textContent = "Getting the card reader ready…";
  cameras().then(({ length }) => Object.assign(element("scan-other"), { hidden: length < 2 }));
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
      // A reload would lose the scan, so the last whole frame goes with it.
      const file = { field: "photo", name: "frame.jpg", content: Promise.resolve(scan.lastFrame) };
      close("", true);
      return sendCards(scan.input.form, { file, fields: [["scan", scan.name]] });
    }
    scan.follow = progress.follow ? FOLLOWED_FRAMES : Math.max(0, (scan.follow ?? 0) - 1);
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

async function sendFrame(scan) {
  const [{ name, grids }, follow] = [scan, scan.follow > 0 && !scan.isFinishing];
  const file = await grab(video, follow ? SMALL_FRAME / Math.max(video.videoWidth, video.videoHeight) : 1);
  if (!follow) scan.lastFrame = file.content;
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
  if (!hasCamera() || wantsPhoto) return;
  event.preventDefault();
  open(input);
});

element("scan-finish").onclick = () => {
  current.isFinishing = true;
  element("scan-hint").textContent = "Finishing…";
};
element("scan-photo").onclick = () => {
  const { input } = current;
  close("", true);
  wantsPhoto = true;
  input.click();
  wantsPhoto = false;
};
element("scan-gallery").onclick = () => {
  const { form } = current.input;
  close("", true);
  one(".gallery input", form).click();
};
element("scan-other").onclick = async () => {
  const { input, stream } = current;
  await chooseNextCamera(stream);
  close("", true);
  open(input);
};
on("click", "#scan-torch", async (target) => {
  const torch = target.getAttribute("aria-pressed") !== "true";
  await current.stream.getVideoTracks()[0].applyConstraints({ advanced: [{ torch }] });
  target.setAttribute("aria-pressed", String(torch));
});
element("scan-close").onclick = dialog.oncancel = () => close();
document.addEventListener("visibilitychange", () => document.hidden && close());
addEventListener("pagehide", () => close());
tab.addEventListener("popstate", () => close());
