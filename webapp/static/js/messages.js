// The strips that say what went wrong, and what is under way.

function show(regionId, text) {
  const region = document.getElementById(regionId);
  if (!text) return region.replaceChildren();
  if (region.textContent === text) return region.firstChild;
  const message = Object.assign(document.createElement("p"), { className: "message", textContent: text });
  region.replaceChildren(message);
  return message;
}

export const OFFLINE = "No connection to the laptop. Trying again…";

export function trouble(text) {
  show("trouble", text);
}

// `progress` runs from 0 to 1; null shows a bar with no end, and leaving it out shows none.
export function activity(text, progress) {
  const message = show("activity", text);
  if (!text || progress === undefined) return;
  const bar = message.querySelector("progress") ?? message.appendChild(document.createElement("progress"));
  if (progress !== null) bar.value = progress;
}

// For screen readers, which do not notice a page being redrawn.
const announcer = Object.assign(document.createElement("p"), { className: "unseen" });
announcer.setAttribute("role", "status");
document.querySelector(".messages").append(announcer);

export function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

document.addEventListener("click", (event) => event.target.closest("#trouble .message, #notices .message")?.remove());
