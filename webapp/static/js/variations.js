// Keeps the one-line summary of a form's variations in step with its ticks.

function update() {
  for (const summary of document.querySelectorAll("[data-variations]")) {
    const ticked = [...summary.closest("details").querySelectorAll("input:checked")];
    // The first choice in each group is the plain game.
    const chosen = ticked.filter((input) => input.type === "checkbox" || input !== input.closest("fieldset").querySelector("input"));
    summary.textContent = chosen.map((input) => input.parentElement.querySelector("b").textContent).join(", ") || "Classic";
  }
}

document.addEventListener("change", update);
document.addEventListener("drawn", update);
