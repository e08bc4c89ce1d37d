// Takes a file from the player, and hands one to them.
import { shell, tab } from "./address.js";
import { make } from "./dom.js";
import { activity, ask, showNotice, showProblem } from "./messages.js";
import { askShell } from "./network.js";

const IN_MEMORY_BYTES = 50e6;
// Chromium says that it can share any file, and then refuses all but a few types.
const CHROMIUM_SHARES = /^(image\/|text\/csv|application\/pdf)/;

// Returns a copy, read once. An iPhone may send a file that is on its disk with no content.
export async function copyOf(file) {
  if (file.size > IN_MEMORY_BYTES) return new Response(file.stream()).blob();
  return new Blob([await file.arrayBuffer()], { type: file.type });
}

export const canShare = (file) =>
  Boolean(tab.navigator.canShare?.({ files: [file] })) && (!("chrome" in tab) || CHROMIUM_SHARES.test(file.type));

// The link is the tab's own, since Firefox and Safari block a download that starts in a frame.
export function save(file) {
  const link = tab.document.body.appendChild(make("a", { href: URL.createObjectURL(file), download: file.name }));
  link.dataset.native = "";
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
  showNotice(`Saved as ${file.name}, in your downloads.`);
}

// Returns whether the file was handed over, which it is not if the player closes the share sheet.
export async function share(file, mayAskAgain = true) {
  try {
    await tab.navigator.share({ files: [file] });
  } catch (error) {
    if (error.name === "AbortError") return false;
    // The share sheet opens only soon after a tap, and making the file may have taken longer.
    const isLate = error.name === "NotAllowedError" && mayAskAgain;
    if (isLate && (await ask("The file is ready.", [{ label: "Save or share it", is_safe: true }])))
      return share(file, false);
    save(file);
  }
  return true;
}

// On a phone the shell makes the file, since a download would go past the service worker.
export async function download(url) {
  if (!shell) return location.assign(url);
  showProblem("");
  activity("Making the file…", null);
  const { status, headers, body } = await askShell({ url, onProgress: (doing, share) => activity(`${doing}…`, share) });
  activity("");
  if (status !== 200) return showProblem(JSON.parse(await new Response(body).text()).error);
  const about = new Headers(headers);
  const [, plain, encoded] = about.get("Content-Disposition").match(/filename="?([^";]+)"?(?:.*UTF-8''(.+))?/);
  const file = new File([body], encoded ? decodeURIComponent(encoded) : plain, {
    type: about.get("Content-Type").split(";")[0],
  });
  if (!canShare(file)) save(file);
  else if (!(await share(file))) return;
  document.dispatchEvent(new CustomEvent("saved", { detail: url }));
}
