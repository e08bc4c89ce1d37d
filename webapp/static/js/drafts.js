// What has been typed into a form, but not yet sent, survives a reload and the Back button.
import { recall, remember } from "./storage.js";

const keyOf = (form) => `draft ${location.pathname} ${form.getAttribute("id")}`;
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea")];
const propertyOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");

export function forget(form) {
  remember(keyOf(form), null);
  delete form.dataset.edited;
}

document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-draft]");
  if (!form) return;
  form.dataset.edited = "";
  remember(keyOf(form), fieldsOf(form).map((field) => field[propertyOf(field)]));
});

document.addEventListener("drawn", () => {
  for (const form of document.querySelectorAll("form[data-draft]:not([data-edited])")) {
    const draft = recall(keyOf(form));
    if (!draft) continue;
    fieldsOf(form).forEach((field, index) => (field[propertyOf(field)] = draft[index]));
    form.dataset.edited = "";
  }
});
