// The strips that say what went wrong, and what is under way.

function show(regionId, text) {
  const region = document.getElementById(regionId);
  if (!text) return region.replaceChildren();
  if (region.textContent === text) return region.firstChild;
  const message = Object.assign(document.createElement("p"), { className: "message", textContent: text });
  region.replaceChildren(message);
  return message;
}

export const HOST = document.body.dataset.host;
export const OFFLINE = `No connection to the ${HOST}. Trying again…`;

export function trouble(text) {
  show("trouble", text);
}

// A question stays until it is answered or cancelled. The page can be used meanwhile.
export function ask(text, answers, onAnswer) {
  const question = Object.assign(document.createElement("div"), { className: "message question" });
  question.append(Object.assign(document.createElement("p"), { textContent: text }));
  for (const answer of [...answers, { label: "Cancel" }]) {
    const button = Object.assign(document.createElement("button"), { className: "button wide", textContent: answer.label });
    button.classList.toggle("primary", answer === answers[0]);
    button.onclick = () => {
      question.remove();
      if (answer.fields) onAnswer(answer);
    };
    question.append(button);
  }
  document.getElementById("questions").append(question);
}

export const hasQuestions = () => document.querySelector(".question") !== null;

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
