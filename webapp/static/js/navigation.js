// Moving between pages. In the phone edition the page is in a frame, and the shell round it owns the history.
import { canShare, save, share } from "./files.js";
import { activity, trouble } from "./messages.js";

export const shell = window.frameElement?.shell;

export function open(url) {
  if (shell) shell.open(new URL(url, location.href));
  else location.assign(url);
}

export const back = () => (shell ? shell.back() : history.back());

export function setAddress(url) {
  history.replaceState(null, "", url);
  shell?.mirror();
}

export function cameFrom(path) {
  return shell ? shell.previous() === path : history.length > 1 && document.referrer === location.origin + path;
}

// A plain download would go past the service worker, so the file is fetched.
async function download(url) {
  activity("Making the file…", null);
  const answer = await fetch(url, { headers: { "X-Pokergrid": "script" } });
  activity("");
  if (!answer.ok) return trouble((await answer.json()).error);
  const [, plain, encoded] = answer.headers.get("Content-Disposition").match(/filename="?([^";]+)"?(?:.*UTF-8''(.+))?/);
  const blob = await answer.blob();
  const file = new File([blob], encoded ? decodeURIComponent(encoded) : plain, { type: blob.type.split(";")[0] });
  if (!canShare(file)) save(file);
  else if (!(await share(file))) return;
  document.dispatchEvent(new CustomEvent("saved", { detail: url }));
}

if (shell) {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const url = link && new URL(link.getAttribute("href"), location.href);
    if (!link || event.defaultPrevented || url.protocol === "blob:" || link.getAttribute("target")) return;
    event.preventDefault();
    if (link.hasAttribute("download")) download(url);
    else open(url);
  });
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter } = event;
    const url = new URL(form.getAttribute("action") ?? location.href, location.href);
    url.search = new URLSearchParams([...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])]);
    ("download" in form.dataset ? download : open)(url);
  });
}
