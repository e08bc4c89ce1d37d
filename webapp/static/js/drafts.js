// What has been typed into a form, but not saved, survives a reload and the Back button, and is marked as unsaved.
import { all, on, onDrawn } from "./dom.js";
import { visit } from "./queue.js";
import { entryKey } from "./steps.js";
import { recall, remember } from "./storage.js";

const KEPT_MS = 12 * 3600 * 1000;
const inputsOf = (form) => all("input:not([type=hidden], [type=file]), textarea", form);
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const property = (field) => (isTick(field) ? "checked" : "value");

export const draftKey = (form) =>
  form.closest("[data-resume]") ? entryKey() : `draft ${location.pathname} ${form.getAttribute("id")}`;

// Marks the fields that differ from what the page first showed, and returns whether there are any.
function mark(form, values, originals) {
  const changed = inputsOf(form).filter(
    (field, at) => values[at] !== originals[at] && (field.type !== "radio" || values[at]),
  );
  for (const field of inputsOf(form)) field.closest("label").classList.toggle("changed", changed.includes(field));
  const titles = changed.map((field) =>
    (field.closest("label").querySelector("b") ?? field.closest("label").firstChild).textContent.trim(),
  );
  for (const list of form.querySelectorAll("[data-changed]"))
    list.textContent = [...new Set(titles.map((title) => title.split(",")[0]))].join(", ");
  form.toggleAttribute("data-edited", changed.length > 0);
  return changed.length > 0;
}

const originalsOf = (form) =>
  inputsOf(form).map((field) => (isTick(field) ? field.defaultChecked : field.defaultValue));

// A form that keeps no draft must still not be redrawn once it is in use.
on("input", "form[data-held]", (form) => form.toggleAttribute("data-edited", true));

on("input", "form[data-draft]", (form, { target }) => {
  if (target instanceof HTMLInputElement && target.type === "file") return;
  const [values, originals] = [inputsOf(form).map((field) => field[property(field)]), originalsOf(form)];
  const draft = { values, originals, seen: form.seen?.value, at: Date.now() };
  remember(draftKey(form), mark(form, values, originals) ? draft : null);
});

on("reset", "form", (form) => {
  remember(draftKey(form), null);
  visit(location.href, "return");
});

// A draft comes back with the state that it was made from, so that saving it changes only what was altered.
onDrawn(() => {
  for (const form of all("form[data-draft]:not([data-edited])")) {
    const draft = recall(draftKey(form));
    if (!draft || Date.now() - draft.at > KEPT_MS || draft.values.length !== inputsOf(form).length) continue;
    inputsOf(form).forEach((field, at) => {
      const original = isTick(field) ? "defaultChecked" : "defaultValue";
      Object.assign(field, { [original]: draft.originals[at], [property(field)]: draft.values[at] });
    });
    if (draft.seen) form.seen.value = draft.seen;
    mark(form, draft.values, draft.originals);
  }
});
