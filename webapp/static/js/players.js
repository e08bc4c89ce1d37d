// Picks players from the roster into a form's name boxes, and asks who won only when totals are level.
import { all, on, onDrawn, one } from "./dom.js";

const boxesOf = (form) => all("input[name=name]:not([type=hidden])", form).slice(0, form.solo?.checked ? 1 : undefined);
const isSame = (first, second) => first.trim().toLowerCase() === second.trim().toLowerCase();

function showNames(form) {
  const typed = boxesOf(form).map((box) => box.value.trim());
  const isPicked = (chip) => typed.some((name) => isSame(name, chip.dataset.player));
  for (const chip of all("[data-player]", form)) chip.setAttribute("aria-pressed", String(isPicked(chip)));
  const names = typed.map((name, at) => name || (at < 2 ? `Player ${at + 1}` : "")).filter(Boolean);
  for (const line of all("[data-names]", form)) line.textContent = names.join(", ").replace(/, ([^,]*)$/, " and $1");
}

// A tap takes a player out, or into the first empty box. With none empty, the first player makes way.
on("click", "button[data-player]", ({ form, dataset }) => {
  const boxes = boxesOf(form);
  const own = boxes.find((box) => isSame(box.value, dataset.player));
  const empty = boxes.find((box) => !box.value.trim());
  if (own) own.value = "";
  else if (empty) empty.value = dataset.player;
  else for (const [at, box] of boxes.entries()) box.value = boxes[at + 1]?.value ?? dataset.player;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

function showTie(form) {
  const extras = one("[data-head-starts]", form).dataset.headStarts.split(" ");
  const sums = all("input[name=total]", form).map(
    (box, at) => Number.parseInt(box.value, 10) + Number(extras[at] ?? 0),
  );
  const question = one("fieldset[data-if-level]", form);
  question.hidden = question.disabled = sums.filter((sum) => sum === Math.max(...sums)).length < 2;
}

on("input", "form:has(input[name=name])", showNames);
on("input", "form:has([data-if-level])", showTie);
// After a draft has been put back.
onDrawn(() =>
  queueMicrotask(() => {
    all("form:has([data-player], [data-names])").forEach(showNames);
    all("form:has([data-if-level])").forEach(showTie);
  }),
);
on("click", "#full-screen", () => one("#projector").requestFullscreen?.());
