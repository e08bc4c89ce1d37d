// Puts forms and links in the queue, in place of leaving the page.
import { draftKey, forget } from "./drafts.js";
import { activity } from "./messages.js";
import { send } from "./queue.js";
import { addTap, followLink, takeStep } from "./steps.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post" && !form.dataset.taps) return;
  event.preventDefault();
  if (form.dataset.taps) return addTap(form, submitter);
  if ("sent" in form.dataset) return;
  const entries = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  const fields = entries.filter(([, value]) => typeof value === "string");
  if (form.dataset.steps) return takeStep(form, submitter, fields);
  const [field, content] = entries.find(([, value]) => value instanceof File && value.name) ?? [];
  form.dataset.sent = "";
  // Anything typed while the form is on its way would be lost when it arrives.
  form.inert = "draft" in form.dataset;
  send({
    url: form.getAttribute("action") ?? location.href,
    fields,
    file: field && { field, content, name: content.name },
    leave: "leave" in form.dataset,
    draft: draftKey(form),
    onProgress: field && ((share) => activity("Sending…", share)),
    onDone: (isSaved) => {
      form.inert = false;
      if (isSaved) forget(form);
      else delete form.dataset.sent;
    },
  });
});

// The answer comes faster than a finger lifts, so a double tap's second half would land on the redrawn page.
let lastTap = { at: -Infinity };
let isTouch = false;
document.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
document.addEventListener(
  "click",
  (event) => {
    const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
    if (event.timeStamp - lastTap.at < DOUBLE_TAP_MS && isNear && (isTouch || event.detail > 1)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const link = event.target.closest("a[data-soft]");
    const form = event.target.closest("form button")?.form;
    // Within a run of cards or hands, quick taps on one spot are meant.
    const isInRun = form?.dataset.taps || JSON.parse(form?.dataset.steps ?? "[]").length > 1;
    if (link || (form && !isInRun)) lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (link) {
      event.preventDefault();
      followLink(link.href);
    }
  },
  true,
);
