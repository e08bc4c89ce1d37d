// The phone edition's own parts of a page: the offer to install, the storage in use, and noting a saved backup.
import { shell } from "./navigation.js";

async function update() {
  const isInstalled = parent.matchMedia("(display-mode: standalone)").matches || parent.navigator.standalone;
  for (const offer of document.querySelectorAll("[data-if-not-installed]")) offer.hidden = Boolean(isInstalled);
  for (const button of document.querySelectorAll("[data-install]")) button.hidden = !shell.installPrompt;
  for (const advice of document.querySelectorAll("[data-install-by-menu]")) advice.hidden = Boolean(shell.installPrompt);
  const line = document.querySelector("[data-storage]");
  if (!line || !navigator.storage?.estimate) return;
  const [{ usage }, isKept] = await Promise.all([navigator.storage.estimate(), navigator.storage.persisted?.()]);
  line.textContent = `With the app itself they take ${Math.ceil(usage / 1e6)} MB. ${
    isKept ? "The browser has agreed to keep them." : "The browser has not promised to keep them, so make backups."
  }`;
}

document.addEventListener("drawn", update);
document.addEventListener("saved", ({ detail: url }) => url.pathname.endsWith("/backup.zip") && fetch(new URL("backup/saved", url), { method: "POST" }));
document.addEventListener("click", ({ target }) => target.matches("[data-install]") && shell.installPrompt.prompt());
update();
