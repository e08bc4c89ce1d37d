// Paints the photo with its hands and points, where the server has placed them.
import { canShare, save, share } from "./files.js";
import { on, onDrawn } from "./dom.js";
import { showProblem } from "./messages.js";

const PANEL = 900;
const BAR = 110;
const [FELT, GOLD, INK] = ["#14533c", "#ffd75e", "#15191a"];
let file;

function write(pen, text, x, y, size, colour, width) {
  Object.assign(pen, {
    font: `700 ${size}px system-ui, sans-serif`,
    fillStyle: colour,
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(text, x, y, width);
}

function paintPanel(pen, { frame, size, lit, labels, cardWidth: unit }, image) {
  pen.scale(PANEL / frame[2], PANEL / frame[2]);
  pen.translate(-frame[0], -frame[1]);
  pen.beginPath();
  pen.rect(...frame);
  pen.clip();
  pen.drawImage(image, 0, 0, ...size);
  Object.assign(pen, { strokeStyle: GOLD, lineWidth: unit * 0.05, lineJoin: "round" });
  for (const outline of lit) {
    pen.beginPath();
    for (const corner of outline) pen.lineTo(...corner);
    pen.closePath();
    pen.stroke();
  }
  for (const { x, y, points, hand } of labels) {
    const box = [x - unit * 0.44, y - unit * 0.42, unit * 0.88, unit * 0.84];
    pen.fillStyle = pen.strokeStyle = points ? GOLD : "#e7efe8";
    pen.lineWidth = unit * 0.12;
    pen.fillRect(...box);
    pen.strokeRect(...box);
    write(pen, points, x, y - unit * 0.2, unit * 0.44, INK, unit * 0.9);
    const words = hand.length > 9 ? hand.split(/ (?=a kind|house|flush)/) : [hand];
    const top = y + unit * (0.24 - 0.09 * (words.length - 1));
    for (const [at, line] of words.entries()) write(pen, line, x, top + unit * 0.2 * at, unit * 0.19, INK, unit * 0.92);
  }
}

async function paint(canvas) {
  const { headline, notes, panels } = JSON.parse(canvas.dataset.drawing);
  const images = await Promise.all(panels.map(async ({ url }) => createImageBitmap(await (await fetch(url)).blob())));
  const top = BAR + notes.length * 44;
  canvas.width = panels.length * (PANEL + 24) + 24;
  canvas.height = top + 70 + Math.max(...panels.map(({ frame }) => (PANEL * frame[3]) / frame[2])) + 24;
  const pen = canvas.getContext("2d");
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(pen, headline, canvas.width / 2, BAR / 2 + 8, 68, GOLD, canvas.width - 48);
  for (const [at, note] of notes.entries())
    write(pen, note, canvas.width / 2, BAR + 18 + at * 44, 30, "#fff", canvas.width - 48);
  panels.forEach((panel, at) => {
    const left = 24 + at * (PANEL + 24);
    write(pen, panel.title, left + PANEL / 2, top + 32, 50, "#fff", PANEL);
    pen.save();
    pen.translate(left, top + 70);
    paintPanel(pen, panel, images[at]);
    pen.restore();
  });
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
  const made = new File([blob], canvas.dataset.name, { type: blob.type });
  document.getElementById("share-picture").hidden = !canShare(made);
  return made;
}

onDrawn(() => {
  const canvas = document.getElementById("picture");
  if (canvas) file = paint(canvas).catch(() => showProblem("The photo could not be loaded. It may have been removed."));
});

on("click", "#print", () => print());
on("click", "#save-picture", async () => (await file) && save(await file));
on("click", "#share-picture", async () => (await file) && share(await file));
