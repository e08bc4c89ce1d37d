// Keeps a form's variations consistent, and its one-line summary in step with its fields.
import { all, on, onDrawn, one } from "./dom.js";

// The first choice in each group is the plain game.
const isChosen = (input) =>
  input.name !== "solo" && (input.type === "checkbox" || input !== input.closest("fieldset")?.querySelector("input"));

function summarise(details) {
  const titles = all("input:checked", details)
    .filter(isChosen)
    .map((input) => one("b", input.parentElement).textContent);
  one("[data-variations]", details).textContent = titles.join(", ") || "Classic";
  const boxes = all("input[name=name]", details).slice(0, one("[name=solo]:checked", details) ? 1 : undefined);
  const names = boxes.map((box, at) => box.value.trim() || (at < 2 ? `Player ${at + 1}` : "")).filter(Boolean);
  for (const line of all("[data-names]", details)) line.textContent = names.join(", ").replace(/, ([^,]*)$/, " and $1");
}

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
