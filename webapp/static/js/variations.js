// Keeps the one-line summary of a form's names and variations in step with its fields.

// The first choice in each group is the plain game.
const isChosen = (input) => input.name !== "solo" && (input.type === "checkbox" || input !== input.closest("fieldset")?.querySelector("input"));

function update({ target }) {
  const details = target.closest("details:has([data-variations])") ?? target.querySelector("details:has([data-variations])");
  if (!details) return;
  const chosen = [...details.querySelectorAll("input:checked")].filter(isChosen);
  details.querySelector("[data-variations]").textContent = chosen.map((input) => input.parentElement.querySelector("b").textContent).join(", ") || "Classic";
  const boxes = [...details.querySelectorAll("[name=name]")].slice(0, details.querySelector("[name=solo]:checked") ? 1 : undefined);
  const names = boxes.map((box, at) => box.value.trim() || (at < 2 ? `Player ${at + 1}` : "")).filter(Boolean);
  for (const line of details.querySelectorAll("[data-names]")) line.textContent = names.join(", ").replace(/, ([^,]*)$/, " and $1");
}

// Choosing a variation puts back to plain any that cannot go with it.
function resetExcluded({ target }) {
  if (!target.checked || !isChosen(target)) return;
  for (const group of target.form.querySelectorAll("[data-excludes]")) {
    const [own, others] = [group.querySelector("input").name, group.dataset.excludes.split(" ")];
    for (const name of target.name === own ? others : others.includes(target.name) ? [own] : []) {
      const first = target.form.querySelector(`[name=${name}]`);
      first.checked = first.type === "radio";
    }
  }
}

document.addEventListener("input", resetExcluded, true);
document.addEventListener("input", update);
document.addEventListener("drawn", () => document.querySelectorAll("form[data-edited]").forEach((target) => update({ target })));
