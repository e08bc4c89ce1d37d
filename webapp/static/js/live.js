// Keeps the page up to date by asking for its revision. A held connection would cost the laptop a thread a phone.
import { isStartPage } from "./address.js";
import { one } from "./dom.js";
import { OFFLINE, activity } from "./messages.js";
import { attempt } from "./network.js";
import { draw, state } from "./page.js";

const POLL_MS = 1500;
const PATIENCE_MS = 5000;
let isChecking = false;
let failures = 0;

async function hasChanged(url, revision) {
  const answer = await attempt({ url, patience: PATIENCE_MS });
  failures = answer.status ? 0 : failures + 1;
  if (failures > 1 && !state.busy) activity(OFFLINE);
  else if (!state.busy && one("#activity").textContent === OFFLINE) activity("");
  return answer.status === 200 && String(JSON.parse(answer.text).revision) !== revision;
}

async function check() {
  const { poll, revision } = document.querySelector("main").dataset;
  if (!poll || isChecking || state.busy || document.hidden) return;
  isChecking = true;
  const drawings = state.drawings;
  const isOvertaken = () => state.busy || state.drawings !== drawings;
  try {
    if (revision && !(await hasChanged(poll, revision))) return;
    // Redrawing would close a phone's keyboard under the player's thumb.
    if (document.activeElement.matches("textarea, input:not([type])")) return;
    const page = await attempt({ url: location.href, patience: PATIENCE_MS });
    if (page.status && !isOvertaken()) draw(page, "refresh");
  } finally {
    isChecking = false;
  }
}

if (isStartPage) check();
setInterval(check, POLL_MS);
document.addEventListener("visibilitychange", check);
addEventListener("online", check);
// A page brought back by Back still holds forms that were already sent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
