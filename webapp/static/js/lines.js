// Tapping a line lights the cards that make its hand.
import { all, on } from "./dom.js";

on("click", "button[data-line]", (line) => {
  const isOn = line.getAttribute("aria-pressed") !== "true";
  for (const other of all("[data-line]")) other.setAttribute("aria-pressed", String(isOn && other === line));
  for (const board of all("[data-board]")) {
    const isLit = isOn && board.contains(line);
    board.classList.toggle("lighting", isLit);
    for (const place of all("[data-place]", board)) {
      place.classList.toggle("in-line", isLit && line.dataset.line.includes(place.dataset.place));
      place.classList.toggle("making", isLit && line.dataset.making.includes(place.dataset.place));
    }
    board.querySelector(".says").textContent = isLit ? line.dataset.says : "";
  }
});
