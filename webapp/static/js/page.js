// Redraws the page from the server's HTML, keeping whatever the player is in the middle of.
import { announce, trouble } from "./messages.js";

export const state = { busy: false, drawings: 0 };

// `inPlace` is for a change that someone else made: nothing on this phone should seem to move.
export function draw(answer, inPlace) {
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  const [before, after] = [document.querySelector("main"), page.querySelector("main")];
  const isSamePage = new URL(answer.url).pathname === location.pathname;
  const focused = document.activeElement;
  const rank = before.querySelector("[name=rank]:checked");
  const [subject, newSubject] = [before, after].map((main) => main.querySelector("[data-subject]")?.dataset.subject);
  if (inPlace && subject !== newSubject) trouble("This grid has just been turned, swapped or replaced. Look again.");
  else if (inPlace && rank) after.querySelector(`[name=rank][value="${rank.value}"]`)?.setAttribute("checked", "");
  if (isSamePage) {
    for (const details of before.querySelectorAll("details[id][data-toggled]")) {
      const twin = page.getElementById(details.id);
      if (twin) Object.assign(twin, { open: details.open }).dataset.toggled = "";
    }
  }
  // An open camera reports to the very input that opened it, and a half-filled form must keep its words.
  const kept = inPlace ? [...before.querySelectorAll("input[type=file][id], form[id][data-edited]")] : [];
  before.replaceWith(after);
  for (const element of kept) document.getElementById(element.id)?.replaceWith(element);
  if (!inPlace) {
    document.getElementById("top").replaceWith(page.getElementById("top"));
    document.getElementById("notices").replaceChildren(...page.getElementById("notices").children);
  }
  document.title = page.title;
  history.replaceState(null, "", answer.url);
  if (!isSamePage) scrollTo(0, 0);
  state.drawings += 1;
  document.dispatchEvent(new Event("drawn"));
  const refocus = focused.isConnected ? focused : twinOf(focused);
  (refocus && !refocus.disabled ? refocus : after).focus({ preventScroll: true });
  announce([...after.querySelectorAll("[data-announce]")].map((element) => element.textContent).join(". "));
}

function twinOf(element) {
  if (element.id) return document.getElementById(element.id);
  const href = element.getAttribute("href");
  return href && document.querySelector(`main a[href="${CSS.escape(href)}"]`);
}

document.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (details) details.dataset.toggled = "";
});
