// Counts a game up, line by line. With reduced motion, each step waits for a tap.
import { all, on, onDrawn, one } from "./dom.js";

const STEP_MS = 1100;

let steps = [];
let timer;

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function light(points) {
  const seat = points?.closest(".seat");
  for (const place of all("#counting [data-place]")) {
    const isHere = Boolean(seat?.contains(place));
    place.classList.toggle("in-line", isHere && points.dataset.in.includes(place.dataset.place));
    place.classList.toggle("making", isHere && points.dataset.making.includes(place.dataset.place));
  }
  one("#count-says").textContent = points?.dataset.says ?? "";
}

function step() {
  clearTimeout(timer);
  const points = steps.shift();
  light(points);
  one("#counting").classList.toggle("lighting", Boolean(points));
  one("#count-on").hidden = !points;
  if (!points) return;
  points.classList.add("counted");
  one(".total", points.closest(".seat")).textContent = points.dataset.total;
  if (!isCalm()) timer = setTimeout(step, STEP_MS);
}

on("click", "#count-on", () => {
  do step();
  while (!isCalm() && !one("#count-on").hidden);
});

onDrawn(() => {
  clearTimeout(timer);
  if (!one("#counting")) return;
  steps = all(".points[data-index]").sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index));
  for (const total of all("#counting .total")) total.textContent = "0";
  one("#count-on").textContent = isCalm() ? "Next line" : "Skip to the end";
  step();
});
