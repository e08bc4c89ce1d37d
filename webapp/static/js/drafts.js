// What has been typed into a form, but not saved, survives a reload and the Back button, and is marked as unsaved.
import { entryKey } from "./steps.js";
import { recall, remember } from "./storage.js";

const KEPT_MS = 12 * 3600 * 1000;
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=file]), textarea")];
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const property = (field) => (isTick(field) ? "checked" : "value");

export const draftKey = (form) => (form.closest("[data-resume]") ? entryKey() : `draft ${location.pathname} ${form.getAttribute("id")}`);

export function forget(form) {
  delete form.dataset.edited;
}

// Marks the fields that differ from what the page first showed, and returns whether there are any.
function mark(form, values, originals) {
  const changed = fieldsOf(form).filter((field, at) => values[at] !== originals[at] && (field.type !== "radio" || values[at]));
  for (const field of fieldsOf(form)) field.closest("label").classList.toggle("changed", changed.includes(field));
  const titles = changed.map((field) => (field.closest("label").querySelector("b") ?? field.closest("label").firstChild).textContent.trim());
  for (const list of form.querySelectorAll("[data-changed]")) list.textContent = titles.map((title) => title.split(",")[0]).join(", ");
  form.toggleAttribute("data-edited", changed.length > 0);
  return changed.length > 0;
}

const originalsOf = (form) => fieldsOf(form).map((field) => (isTick(field) ? field.defaultChecked : field.defaultValue));

document.addEventListener("input", (event) => {
  // A form that keeps no draft must still not be redrawn once it is in use.
  event.target.closest("form[data-held]")?.toggleAttribute("data-edited", true);
  const form = event.target.closest("form[data-draft]");
  if (!form || event.target.type === "file") return;
  const [values, originals] = [fieldsOf(form).map((field) => field[property(field)]), originalsOf(form)];
  const draft = { values, originals, seen: form.elements.seen?.value, at: Date.now() };
  remember(draftKey(form), mark(form, values, originals) ? draft : null);
});

document.addEventListener("reset", ({ target: form }) => {
  remember(draftKey(form), null);
  location.reload();
});

// A draft comes back with the state that it was made from, so that saving it changes only what was altered.
document.addEventListener("drawn", () => {
  for (const form of document.querySelectorAll("form[data-draft]:not([data-edited])")) {
    const draft = recall(draftKey(form));
    if (!draft || Date.now() - draft.at > KEPT_MS || draft.values.length !== fieldsOf(form).length) continue;
    fieldsOf(form).forEach((field, at) => {
      field[isTick(field) ? "defaultChecked" : "defaultValue"] = draft.originals[at];
      field[property(field)] = draft.values[at];
    });
    if (draft.seen) form.elements.seen.value = draft.seen;
    mark(form, draft.values, draft.originals);
  }
});
