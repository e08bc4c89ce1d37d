// Picks players from the roster into a form's name boxes.
import { all, make, on, onDrawn, one } from "./dom.js";

const isAlone = (form) => form.solo?.checked || (form.opponent && form.opponent.value !== "friend");
const boxesOf = (form) => all("input[name=name]:not([type=hidden])", form).slice(0, isAlone(form) ? 1 : undefined);
const isSame = (first, second) => first.trim().toLowerCase() === second.trim().toLowerCase();

function showNames(form) {
  const typed = boxesOf(form).map((box) => box.value.trim());
  const isPicked = (chip) => typed.some((name) => isSame(name, chip.dataset.player));
  for (const chip of all("[data-player]", form)) chip.setAttribute("aria-pressed", String(isPicked(chip)));
  if (!form.hasAttribute("data-edited")) return;
  const names = typed.map((name, at) => name || (at < 2 ? `Player ${at + 1}` : "")).filter(Boolean);
  // Each name keeps its own direction.
  const parts = names.flatMap((name, at) => [
    at ? (at + 1 < names.length ? ", " : " and ") : "",
    make("bdi", { textContent: name }),
  ]);
  for (const line of all("[data-names]", form)) line.replaceChildren(...parts);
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

on("input", "form:has(input[name=name])", showNames);
// After a draft has been put back.
onDrawn(() => queueMicrotask(() => all("form:has([data-player], [data-names])").forEach(showNames)));
on("click", "#full-screen", () => one("#projector").requestFullscreen?.());
