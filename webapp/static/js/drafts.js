// What has been typed into a form, but not yet sent, survives a reload and the Back button.
import { recall, remember } from "./storage.js";

const keyOf = (form) => `draft ${location.pathname} ${form.getAttribute("id")}`;
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea")];
const isTick = (field) => ["checkbox", "radio"].includes(field.type);

// Null for an untouched field, which then follows the server.
function editOf(field) {
  const [now, given] = isTick(field) ? [field.checked, field.defaultChecked] : [field.value, field.defaultValue];
  return now === given ? null : now;
}

export function forget(form) {
  remember(keyOf(form), null);
  delete form.dataset.edited;
}

document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-draft]");
  if (!form) return;
  form.dataset.edited = "";
  remember(keyOf(form), fieldsOf(form).map(editOf));
});

document.addEventListener("drawn", () => {
  for (const form of document.querySelectorAll("form[data-draft]:not([data-edited])")) {
    const draft = recall(keyOf(form));
    if (!draft) continue;
    fieldsOf(form).forEach((field, index) => {
      if (draft[index] !== null) field[isTick(field) ? "checked" : "value"] = draft[index];
    });
    form.dataset.edited = "";
  }
});
