// Takes a file from the player, and hands one to them.
import { shell, tab } from "./address.js";
import { make } from "./dom.js";
import { activity, ask, showProblem } from "./messages.js";
import { askShell } from "./network.js";

// Returns a copy in memory. An iPhone may send a file that is on its disk with no content.
export const copyOf = async (file) => new Blob([await file.arrayBuffer()], { type: file.type });

export const canShare = (file) => Boolean(tab.navigator.canShare?.({ files: [file] }));

// The link is the tab's own, since Firefox and Safari block a download that starts in a frame.
export function save(file) {
  const link = tab.document.body.appendChild(make("a", { href: URL.createObjectURL(file), download: file.name }));
  link.dataset.native = "";
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

// Returns whether the file was handed over, which it is not if the player closes the share sheet.
export async function share(file, mayAskAgain = true) {
  try {
    await tab.navigator.share({ files: [file] });
  } catch (error) {
    if (error.name === "AbortError") return false;
    // The share sheet opens only soon after a tap, and making the file may have taken longer.
    if (error.name === "NotAllowedError" && mayAskAgain) {
      return (
        Boolean(await ask("The file is ready.", [{ label: "Save or share it", is_safe: true }])) && share(file, false)
      );
    }
    save(file);
  }
  return true;
}

// On a phone the shell makes the file, since a download would go past the service worker.
export async function download(url) {
  if (!shell) return location.assign(url);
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
