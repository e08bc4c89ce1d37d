// Sends forms without leaving the page, one at a time, and tries until the laptop answers.
import { forget } from "./drafts.js";
import { activity, trouble } from "./messages.js";
import { persist } from "./network.js";
import { draw, state } from "./page.js";
import { recall, remember } from "./storage.js";

const LEAVING_MS = 3000;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

export async function exclusively(work) {
  if (state.busy) return;
  state.busy = true;
  document.body.setAttribute("aria-busy", "true");
  trouble("");
  try {
    await work();
  } finally {
    state.busy = false;
    document.body.removeAttribute("aria-busy");
    activity("");
  }
}

export async function post(url, body, { leave = false, onProgress, onSaved } = {}) {
  // Kept until it is answered, so that a reload while the connection is down still delivers it.
  remember("unsent", { url, body: body instanceof URLSearchParams ? body.toString() : null });
  const answer = await persist(url, body, onProgress);
  remember("unsent", null);
  const reply = parsed(answer.text);
  if (answer.status !== 200) return trouble(reply.error ?? `The laptop refused that (error ${answer.status}).`);
  onSaved?.();
  if (leave) location.assign(reply.location);
  else if (cameFrom(reply.location)) history.back();
  else {
    draw(await persist(reply.location));
    if (reply.location.endsWith("#top")) scrollTo(0, 0);
    return;
  }
  // The next page is on its way; a second tap until then would only be a repeat.
  await new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
}

// Returning to the game is a step back, so that corrections do not pile up behind the Back button.
function cameFrom(path) {
  return history.length > 1 && document.referrer === location.origin + path && location.pathname.startsWith(`${path}/`);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const isPost = form.getAttribute("method") === "post";
  if (!isPost && !("soft" in form.dataset)) return;
  event.preventDefault();
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  const url = form.getAttribute("action") ?? location.href;
  const hasFile = form.enctype === "multipart/form-data";
  exclusively(async () => {
    if (!isPost) return draw(await persist(`${location.pathname}?${new URLSearchParams(fields)}`));
    await post(url, hasFile ? fields : new URLSearchParams(fields), {
      leave: "leave" in form.dataset,
      onProgress: hasFile ? (share) => activity("Sending…", share) : undefined,
      onSaved: () => forget(form),
    });
  });
});

// The laptop answers faster than a finger lifts, so a double tap's second half would land on the redrawn page.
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
    if (link || event.target.closest("form button")) lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (link) {
      event.preventDefault();
      exclusively(async () => draw(await persist(link.href)));
    }
  },
  true,
);

const unsent = recall("unsent");
if (unsent?.body) exclusively(() => post(unsent.url, new URLSearchParams(unsent.body)));
else if (unsent) {
  remember("unsent", null);
  trouble("The page was reloaded while a photo or file was being sent. If it is not here, choose it again.");
}
