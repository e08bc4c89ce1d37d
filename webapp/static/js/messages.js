// The strips that say what went wrong, and what is under way.
import { make, on, one } from "./dom.js";

function show(regionId, text) {
  const region = document.getElementById(regionId);
  if (!text) return void region.replaceChildren();
  if (region.textContent === text) return region.firstElementChild;
  const message = make("p", { className: "message", textContent: text });
  region.replaceChildren(message);
  return message;
}

export const HOST = document.body.dataset.host;
export const OFFLINE = `No connection to the ${HOST}. Trying again…`;

export const showProblem = (text) => void show("problem", text);
export const showNotice = (text) => void show("notices", text);

// Returns the chosen answer, or nothing if the question is cancelled. The page can be used meanwhile.
// The main button is the first safe answer, or else the one that changes nothing.
export function ask(text, answers) {
  const question = make("div", { className: "message question" });
  const [safe, risky] = [true, false].map((isSafe) => answers.filter((answer) => answer.is_safe === isSafe));
  const cancel = answers.some(({ fields }) => fields && !Object.keys(fields).length) ? [] : [{ label: "Cancel" }];
  question.append(make("p", { textContent: text }));
  one("#questions").append(question);
  return new Promise((resolve) => {
    for (const [at, answer] of (safe.length ? [...safe, ...risky, ...cancel] : [...cancel, ...risky]).entries()) {
      const onclick = () => {
        question.remove();
        resolve(answers.includes(answer) ? answer : undefined);
      };
      question.append(
        make("button", { className: `button wide ${at ? "" : "primary"}`, textContent: answer.label, onclick }),
      );
    }
  });
}

// `progress` runs from 0 to 1; null shows a bar with no end, and leaving it out shows none.
export function activity(text, progress) {
  const message = show("activity", text);
  if (!text || progress === undefined) return;
  const bar = message.querySelector("progress") ?? message.appendChild(document.createElement("progress"));
  if (progress !== null) bar.value = progress;
}

// For screen readers, which do not notice a page being redrawn.
const announcer = make("p", { className: "unseen", role: "status" });
document.querySelector(".messages").append(announcer);

export function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

on("click", "#problem .message, #notices .message", (message) => message.remove());
