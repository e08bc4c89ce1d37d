// Once a rank is tapped, the suit keys show the four cards and dim those in use.

function update() {
  const rank = document.querySelector(".picker [name=rank]:checked");
  for (const key of document.querySelectorAll(".picker .suit")) {
    const isUsed = Boolean(rank?.dataset.used.includes(key.value));
    const card = rank ? `${rank.getAttribute("aria-label")} of ${key.dataset.suit}` : key.dataset.suit;
    key.disabled = !rank;
    key.classList.toggle("used", isUsed);
    key.querySelector("b").textContent = rank?.dataset.label ?? "";
    key.setAttribute("aria-label", isUsed ? `${card}, in use` : card);
  }
}

// On the page of doubts, tapping a guess overrules the list of all cards.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".doubt input")) target.closest(".doubt").querySelector("select").value = "";
});

document.addEventListener("change", update);
document.addEventListener("drawn", update);

// Enter on a rank would press the form's first button, which is another card.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "rank") return;
  event.preventDefault();
  event.target.click();
  document.querySelector(".picker .suit").focus();
});
