// Puts forms and links in the queue, in place of leaving the page.
import { shell } from "./address.js";
import { fieldsOf, on, onDrawn, one } from "./dom.js";
import { draftKey } from "./drafts.js";
import { copyOf, download } from "./files.js";
import { activity } from "./messages.js";
import { send, visit } from "./queue.js";
import { addTap, followLink, takeStep } from "./steps.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
// The ids of buttons that were tapped again before their page was redrawn.
const repeats = [];
const copies = new WeakMap();

// Android lets a file from a cloud be read once, and only soon after it is chosen.
on("change", "input[type=file]:not([name=photo])", ({ files }) => {
  for (const file of files)
    copies
      .set(file, copyOf(file))
      .get(file)
      .catch(() => {});
});

on("submit", "form", (form, event) => {
  event.preventDefault();
  const [button, url] = [event.submitter, form.getAttribute("action") ?? location.href];
  const fields = fieldsOf(form, button);
  if (form.dataset.taps) addTap(form, button);
  else if (form.getAttribute("method") !== "post") {
    const address = `${url.split("?")[0]}?${new URLSearchParams(fields)}`;
    if ("download" in form.dataset) download(address);
    else visit(address, "open");
  } else if ("sent" in form.dataset) {
    if ("repeats" in form.dataset) repeats.push(button.id);
  } else if (form.dataset.steps) takeStep(form, button, fields);
  else sendForm(form, url, fields);
});

function sendForm(form, url, fields) {
  const input = one("input[type=file]:not([name=photo])", form);
  const [chosen] = input?.files ?? [];
  if (chosen && !copies.has(chosen)) copies.set(chosen, copyOf(chosen));
  form.dataset.sent = "";
  // Anything typed while the form is on its way would be lost when it arrives.
  form.inert = "draft" in form.dataset;
  send({
    url,
    fields,
    file: chosen && { field: input.name, name: chosen.name, content: copies.get(chosen) },
    leave: "leave" in form.dataset,
    draft: draftKey(form),
    onProgress: (doing, share) => (share < 1 ? activity(`${doing}…`, share) : activity("Working…", null)),
    onDone: (isSaved) => {
      form.inert = false;
      // A box that keeps the focus would keep the page from being redrawn.
      if (isSaved && form.contains(document.activeElement) && document.activeElement instanceof HTMLInputElement)
        document.activeElement.blur();
      delete form.dataset[isSaved ? "edited" : "sent"];
      if (!isSaved) repeats.length = 0;
    },
  });
}

onDrawn(() => {
  const button = repeats.length && one(`button#${repeats.shift()}`);
  if (button) button.form.requestSubmit(button);
  else repeats.length = 0;
});

// The answer comes faster than a finger lifts, so a double tap's second half would land on the redrawn page.
let lastTap = { at: -Infinity, x: 0, y: 0 };
let isTouch = false;
on("pointerdown", "html", (_, event) => {
  isTouch = event.pointerType === "touch";
});
on("click", "*", (target, event) => {
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
  if (event.timeStamp - lastTap.at < DOUBLE_TAP_MS && isNear && (isTouch || event.detail > 1)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const link = target.closest("a[href]:not([target])");
  const form = target.closest("button")?.form;
  // Within a run of cards or hands, and on a button that repeats, quick taps on one spot are meant.
  const isInRun = form?.matches("[data-taps], [data-repeats]") || JSON.parse(form?.dataset.steps ?? "[]").length > 1;
  if (link?.matches("[data-replaces]") || (form && !isInRun))
    lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  if (!link || event.ctrlKey || event.metaKey || (!shell && link.matches("[download]"))) return;
  event.preventDefault();
  const url = new URL(link.getAttribute("href"), location.href).href;
  if (link.matches("[download]")) download(url);
  else if (link.matches("[data-replaces]")) followLink(url);
  else visit(url, "open");
});
