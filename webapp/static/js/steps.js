// Runs of taps that show at once, ahead of the server's answers.
import { announce } from "./messages.js";
import { setAddress } from "./address.js";
import { all, fieldsOf, make, onDrawn, one } from "./dom.js";
import { moveOn } from "./page.js";
import { send, visit, waiting } from "./queue.js";
import { recall, remember } from "./storage.js";

const chosenRank = (form) => form.querySelector("[name=rank]:checked");
const isRed = (button) => button.classList.contains("red");

// Parts of the page that depend on the taps cannot be used until it has been drawn again.
function markStale() {
  for (const part of all("[data-stale]")) part.classList.add("stale");
}

// `data-steps` lists the places or lines still to fill: each one's url, title, places in the map, and what it shows.
export function takeStep(form, button, fields) {
  const [step, ...rest] = JSON.parse(form.dataset.steps);
  const rank = chosenRank(form);
  const label = (button.name === "suit" ? rank.dataset.label : "") + (button.dataset.label ?? "");
  const face = { place: step.places[0], label, isRed: isRed(button), page: form.dataset.subject };
  paint(face);
  if (rank) rank.checked = false;
  delete form.dataset.edited;
  form.dispatchEvent(new Event("change", { bubbles: true }));
  markStale();
  if (rest.length) {
    form.dataset.steps = JSON.stringify(rest);
    form.querySelector("[data-step-title]").textContent = rest[0].title;
    for (const [at, cell] of all(".outline span", form).entries())
      cell.classList.toggle("marked", rest[0].places.includes(at));
    moveOn(rest[0].url);
    announce(rest[0].title);
  } else form.dataset.sent = "";
  const others = fields.filter(([name]) => name !== "seen");
  send({
    url: step.url,
    fields: [...others, ["seen", JSON.stringify(step.seen)]],
    face,
    isStep: true,
    hasNext: rest.length > 0,
  });
}

function paint({ place, label, isRed, page }) {
  const cell = all(`[data-subject="${page}"] .outline span`)[place];
  if (cell && label) Object.assign(cell, { textContent: label, className: isRed ? "filled red" : "filled" });
}

// `data-taps` names the field of the page's address that lists the tapped cards.
export function addTap(form, button) {
  const [list, rank] = [form.elements[form.dataset.taps], chosenRank(form)];
  list.value += button.name === "suit" ? `,${rank.value}${button.value}` : button.value;
  if (button.name === "suit") {
    const card = make("span", { className: `card small ${isRed(button) ? "red" : ""}` });
    card.append(make("b", { textContent: rank.dataset.label }), button.dataset.label);
    one("[data-tapped]").append(card);
  }
  markStale();
  setAddress(`?${new URLSearchParams(fieldsOf(form))}`);
  keepEntry();
  visit(location.href);
}

// A link within a run. Cards tapped next add to what it asks for, and steps wait, visibly, for its page.
export function followLink(url) {
  const wanted = new URL(url).searchParams;
  for (const field of all("input[type=hidden]:is([data-taps] *)")) field.value = wanted.get(field.name) ?? "";
  for (const form of all("form[data-steps]")) form.dataset.sent = "";
  markStale();
  visit(url);
}

// On a page marked `data-resume` the address holds the entry, which is offered again after the player has left.
export const entryKey = () => `entry ${location.pathname}`;

function keepEntry() {
  if (one("[data-resume]")) remember(entryKey(), location.search ? location.href : null);
}

onDrawn(({ detail }) => {
  if (detail?.isNew && one("[data-resume]") && !location.search && recall(entryKey())) visit(recall(entryKey()));
  else keepEntry();
  for (const { face } of waiting) if (face) paint(face);
});
