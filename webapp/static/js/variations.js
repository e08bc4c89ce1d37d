// Keeps a form's variations consistent, and its one-line summary in step with its fields.
import { all, on, onDrawn, one } from "./dom.js";

// The first choice in each group is the plain game.
const isChosen = (input) =>
  !["solo", "opponent"].includes(input.name) &&
  (input.type === "checkbox" || input !== input.closest("fieldset")?.querySelector("input"));

function summarise(details) {
  const titles = all("input:checked", details)
    .filter(isChosen)
    .map((input) => one("b", input.parentElement).textContent);
  for (const line of all("[data-variations]", details.closest("form")))
    line.textContent = titles.join(", ") || line.dataset.variations || "Classic";
}

// A set of house rules lists each field's value. One that no choice has is the family's own.
on("click", "button[data-rules]", ({ form, dataset }) => {
  for (const [name, value] of Object.entries(JSON.parse(dataset.rules))) {
    const inputs = all(`input[name=${name}]`, form);
    const chosen = inputs.find((input) => input.value === value) ?? inputs.find((input) => input.value === "own");
    for (const input of inputs) input.checked = input === chosen;
    if (chosen?.value === "own") one(`input[name="${name} own"]`, form).value = value;
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Choosing a variation puts back to plain any that cannot go with it.
on("input", "input:checked", (chosen) => {
  for (const input of isChosen(chosen) ? all("input[data-excludes]:checked", chosen.form) : []) {
    const excluded = input.dataset.excludes.split(" ");
    for (const name of input === chosen ? excluded : excluded.includes(chosen.name) ? [input.name] : []) {
      const first = one(`input[name=${name}]`, chosen.form);
      first.checked = first.type === "radio";
    }
  }
});

on("input", "details:has([data-variations])", summarise);
// After a draft has been put back.
onDrawn(() => queueMicrotask(() => all("form[data-edited] details:has([data-variations])").forEach(summarise)));
