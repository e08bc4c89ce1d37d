// "Count it up": goes through the lines one by one. With reduced motion, each step waits for a tap.
import { all, on, onDrawn } from "./dom.js";

const STEP_MS = 1100;
let steps = [];
let timer;

const button = () => document.getElementById("count-up");
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function light(points) {
  const seat = points?.closest(".seat");
  for (const place of all("#result [data-place]")) {
    const isHere = Boolean(seat?.contains(place));
    place.classList.toggle("in-line", isHere && points.dataset.in.includes(place.dataset.place));
    place.classList.toggle("making", isHere && points.dataset.making.includes(place.dataset.place));
  }
  document.getElementById("count-says").textContent = points?.dataset.says ?? "";
}

function step() {
  const points = steps.shift();
  if (!points) return stop();
  light(points);
  points.classList.add("counted");
  points.closest(".seat").querySelector(".total").textContent = points.dataset.total;
  if (!isCalm()) timer = setTimeout(step, STEP_MS);
}

function stop() {
  clearTimeout(timer);
  for (const points of steps.splice(0))
    points.closest(".seat").querySelector(".total").textContent = points.dataset.total;
  for (const points of all(".points.counted")) points.classList.remove("counted");
  document.getElementById("result").classList.remove("lighting");
  button().textContent = "Count it up";
  light(null);
}

on("click", "#count-up", () => {
  const result = document.getElementById("result");
  if (result.classList.contains("lighting")) return isCalm() ? step() : stop();
  steps = all(".points[data-index]", result).sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index));
  for (const total of result.querySelectorAll(".total")) total.textContent = "0";
  result.classList.add("lighting");
  result.scrollIntoView({ block: "nearest" });
  button().textContent = isCalm() ? "Next line" : "Skip";
  step();
});

// A redrawn page has its true totals back.
onDrawn(() => {
  clearTimeout(timer);
  steps = [];
});
