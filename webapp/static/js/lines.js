// Tapping a line lights the cards that make its hand.

document.addEventListener("click", (event) => {
  const line = event.target.closest("button[data-line]");
  if (!line) return;
  const board = line.closest("[data-board]");
  const isOn = line.getAttribute("aria-pressed") !== "true";
  for (const other of board.querySelectorAll("[data-line]")) other.setAttribute("aria-pressed", isOn && other === line);
  board.classList.toggle("lighting", isOn);
  for (const place of board.querySelectorAll("[data-place]")) {
    place.classList.toggle("in-line", isOn && line.dataset.line.includes(place.dataset.place));
    place.classList.toggle("making", isOn && line.dataset.making.includes(place.dataset.place));
  }
  board.querySelector(".says").textContent = isOn ? line.dataset.says : "";
});
