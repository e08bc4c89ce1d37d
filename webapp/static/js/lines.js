// Tapping a line lights the cards that make its hand.

document.addEventListener("click", (event) => {
  const line = event.target.closest("button[data-line]");
  if (!line) return;
  const isOn = line.getAttribute("aria-pressed") !== "true";
  for (const other of document.querySelectorAll("[data-line]")) other.setAttribute("aria-pressed", isOn && other === line);
  for (const board of document.querySelectorAll("[data-board]")) {
    const isLit = isOn && board.contains(line);
    board.classList.toggle("lighting", isLit);
    for (const place of board.querySelectorAll("[data-place]")) {
      place.classList.toggle("in-line", isLit && line.dataset.line.includes(place.dataset.place));
      place.classList.toggle("making", isLit && line.dataset.making.includes(place.dataset.place));
    }
    board.querySelector(".says").textContent = isLit ? line.dataset.says : "";
  }
});
