// The phone edition's own parts of a page: the offer to install, the storage in use, and noting a saved backup.
import { isStartPage, shell } from "./address.js";
import { all, on, onDrawn } from "./dom.js";
import { send } from "./queue.js";

async function update() {
  // Android blocks what Samsung Internet installs, as a "dangerous app" (SamsungInternet/support#123).
  const way = navigator.userAgent.includes("SamsungBrowser") ? "chrome" : shell.installPrompt ? "button" : "menu";
  for (const offer of all("[data-if-not-installed]")) offer.hidden = shell.isInstalled;
  for (const part of all("[data-install-by]")) part.hidden = !part.dataset.installBy.includes(way);
  const isKept = await navigator.storage?.persisted?.();
  for (const offer of all("[data-if-not-kept]")) offer.hidden = Boolean(isKept);
  const line = document.querySelector("[data-storage]");
  if (!line || !navigator.storage?.estimate) return;
  const { usage } = await navigator.storage.estimate();
  line.textContent = `With the app itself they take ${Math.ceil(usage / 1e6)} MB. ${
    isKept ? "The browser has agreed to keep them." : "The browser has not promised to keep them, so make backups."
  }`;
}

// The ready-made home page has the same tokens on every phone.
if (isStartPage) for (const token of all("input[name=once]")) token.value = crypto.randomUUID();

onDrawn(update);
document.addEventListener("saved", ({ detail: url }) => {
  if (url.endsWith("/backup.zip")) send({ url: url.replace(/\.zip$/, "/saved"), fields: [], stay: true });
});
on("click", "button[data-install-by]", () => shell.installPrompt.prompt());
update();
