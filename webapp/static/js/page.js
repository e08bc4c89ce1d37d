// Redraws the page from the server's HTML, keeping whatever the player is in the middle of.
import { setAddress, tab } from "./address.js";
import { all, on, one } from "./dom.js";
import { announce, showProblem } from "./messages.js";

export const state = { busy: false, drawings: 0 };
let shownPath = location.pathname;

// For a page that has moved on to its next step by itself. Its next drawing then keeps what has been tapped since.
export function moveOn(address) {
  setAddress(address);
  shownPath = location.pathname;
}

// `how` is "open" for a new page in the history, "return" for one that Back or Forward led to, "replace" for the next
// state of this one, and "refresh" for a change that someone else made, where nothing should seem to move.
export function draw(answer, how) {
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  const [before, after] = [one("main"), one("main", page)];
  if (!after) return showProblem(`That page could not be shown (error ${answer.status}).`);
  const { pathname } = new URL(answer.url, location.href);
  const isSamePage = pathname === shownPath && ["replace", "refresh"].includes(how);
  const [subject, newSubject] = [before, after].map((main) => one("[data-subject]", main)?.dataset.subject);
  const hasMoved = isSamePage && subject !== newSubject;
  if (hasMoved) showProblem("This grid has just been turned, given away or replaced. Look again.");
  setAddress(answer.url, how === "open");
  document.dispatchEvent(new Event("drawing"));
  // Patching keeps the elements, so a tap that has begun still ends, and an open camera still has its input.
  if (isSamePage && !hasMoved) patch(before, after);
  else {
    before.replaceWith(after);
    after.focus({ preventScroll: true });
  }
  if (how !== "refresh") for (const bar of ["#top", "#tabs"]) patch(one(bar), one(bar, page));
  const notices = one("#notices", page).children;
  if (how !== "refresh" || notices.length) one("#notices").replaceChildren(...notices);
  if (!isSamePage) scrollTo(0, how === "return" ? (tab.history.state?.scrollY ?? 0) : 0);
  document.title = tab.document.title = page.title;
  shownPath = pathname;
  state.drawings += 1;
  document.dispatchEvent(new CustomEvent("drawn", { detail: { isNew: !isSamePage } }));
  announce(
    all("[data-announce]")
      .map((element) => element.textContent.trim().replace(/\.$/, ""))
      .join(". ") || (isSamePage ? "" : page.title),
  );
}

const idOf = (node) => node.getAttribute?.("id");

function patch(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  // A form in use stays as its player saw it, since that is what its change is made from.
  if (node.hasAttribute("data-edited")) return;
  if (node.dataset.load && node.dataset.load === wanted.dataset.load) return;
  if (node.hasAttribute("data-toggled")) Object.assign(wanted, { open: node.open }).dataset.toggled = "";
  for (const { name } of [...node.attributes]) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const spare = [...node.childNodes];
  const pairs = [...wanted.childNodes].map((child) => {
    const at = spare.findIndex((each) => each.nodeName === child.nodeName && idOf(each) === idOf(child));
    return [child, at < 0 ? null : spare.splice(at, 1)[0]];
  });
  for (const child of spare) child.remove();
  pairs.forEach(([child, twin], at) => {
    if (node.childNodes[at] !== twin) node.insertBefore(twin ?? child, node.childNodes[at] ?? null);
    if (twin) patch(twin, child);
  });
}

on("click", "summary", (summary) => summary.parentElement.toggleAttribute("data-toggled", true));
