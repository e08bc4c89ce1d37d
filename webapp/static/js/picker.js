// Once a rank is tapped, the suit keys show the four cards and dim those in use.
import { all, on, onDrawn, one } from "./dom.js";

function update() {
  const rank = one(".picker [name=rank]:checked");
  for (const key of all("button.suit")) {
    const isUsed = Boolean(rank?.dataset.used.includes(key.value));
    const card = rank ? `${rank.getAttribute("aria-label")} of ${key.dataset.suit}` : key.dataset.suit;
    key.disabled = !rank;
    key.classList.toggle("used", isUsed);
    key.querySelector("b").textContent = rank?.dataset.label ?? "";
    key.setAttribute("aria-label", isUsed ? `${card}, in use` : card);
  }
}

// On the page of doubts, tapping a guess overrules the list of all cards.
on("click", ".doubt input", (guess) => Object.assign(one("select", guess.closest(".doubt")), { value: "" }));

document.addEventListener("change", update);
onDrawn(update);

// Enter on a rank would press the form's first button, which is another card.
on("keydown", "input[name=rank]", (rank, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  rank.click();
  one("button.suit").focus();
});
