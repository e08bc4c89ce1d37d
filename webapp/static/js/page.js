// Redraws the page from the server's HTML, keeping whatever the player is in the middle of.
import { announce, trouble } from "./messages.js";
import { setAddress } from "./navigation.js";

export const state = { busy: false, drawings: 0 };

// `inPlace` is for a change that someone else made: nothing on this phone should seem to move.
export function draw(answer, inPlace) {
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  const [before, after] = [document.querySelector("main"), page.querySelector("main")];
  if (!after) return trouble(`That page could not be shown (error ${answer.status}).`);
  const isSamePage = new URL(answer.url).pathname === location.pathname;
  const [subject, newSubject] = [before, after].map((main) => main.querySelector("[data-subject]")?.dataset.subject);
  const hasMoved = isSamePage && subject !== newSubject;
  if (hasMoved) trouble("This grid has just been turned, swapped or replaced. Look again.");
  // Patching keeps the elements, so a tap that has begun still ends, and an open camera still has its input.
  if (isSamePage && !hasMoved) patch(before, after);
  else {
    before.replaceWith(after);
    after.focus({ preventScroll: true });
  }
  if (!inPlace) patch(document.getElementById("top"), page.getElementById("top"));
  const [notices, newNotices] = [document, page].map((each) => each.getElementById("notices"));
  if (!inPlace || newNotices.children.length) notices.replaceChildren(...newNotices.children);
  document.title = page.title;
  setAddress(answer.url);
  if (!isSamePage) scrollTo(0, 0);
  state.drawings += 1;
  document.dispatchEvent(new Event("drawn"));
  announce([...document.querySelectorAll("[data-announce]")].map((element) => element.textContent).join(". "));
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
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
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

document.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (details) details.dataset.toggled = "";
});
