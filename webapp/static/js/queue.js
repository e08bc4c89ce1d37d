// Sends changes one at a time and in order, however long the network takes, then draws the page that follows.
import { activity, ask, hasQuestions, trouble } from "./messages.js";
import { back, cameFrom, open } from "./navigation.js";
import { persist } from "./network.js";
import { draw, state } from "./page.js";
import { keysFrom, recall, remember } from "./storage.js";

const LEAVING_MS = 3000;
// Each change is {url, fields}, and may have: file, leave (open the answer as a new page), stay (draw nothing),
// isStep and hasNext (see steps.js), draft (a key to forget once it is saved), onProgress and onDone.
export const waiting = [];
let nextPage = null;
let count = 0;

export function send(change) {
  // Kept until it is answered, so that it is still delivered after a reload or a closed tab.
  change.key = `unsent ${Date.now()} ${String(count++).padStart(6, "0")}`;
  remember(change.key, change.file ? {} : change);
  waiting.push(change);
  work();
}

export function visit(url) {
  nextPage = url;
  work();
}

async function work() {
  if (state.busy) return;
  state.busy = true;
  document.body.setAttribute("aria-busy", "true");
  // A refusal in the middle of a run of taps stays until it is dismissed.
  if (!waiting[0]?.isStep) trouble("");
  try {
    while (waiting.length || nextPage) await (waiting.length ? deliver(waiting[0]) : drawNext());
  } finally {
    state.busy = false;
    document.body.removeAttribute("aria-busy");
    activity("");
  }
}

async function deliver(change) {
  const body = change.file ? new FormData() : new URLSearchParams();
  for (const [name, value] of change.fields) body.append(name, value);
  if (change.file) body.append(change.file.field, await change.file.content, change.file.name);
  const answer = await persist(change.url, body, change.onProgress);
  const reply = parsed(answer.text);
  waiting.shift();
  remember(change.key, null);
  if (answer.status === 200 && change.draft) remember(change.draft, null);
  change.onDone?.(answer.status === 200);
  if (reply.answers) ask(reply.error, reply.answers, ({ fields }) => send(answered(change, fields)));
  else if (answer.status !== 200) trouble(reply.error ?? `That was refused (error ${answer.status}).`);
  if (change.stay) return;
  if (change.hasNext || change.restored) nextPage = location.href;
  else if (answer.status === 200) await follow(reply.location, change.leave);
  else if (change.isStep) nextPage = location.href;
}

function answered(change, fields) {
  const kept = change.fields.filter(([name]) => !(name in fields));
  return { ...change, fields: [...kept, ...Object.entries(fields)], restored: false };
}

async function follow(url, leave) {
  const isFree = !waiting.length && !hasQuestions();
  if (isFree && leave) open(url);
  else if (isFree && isStepBack(url.split("#")[0])) back();
  else {
    nextPage = url;
    return;
  }
  // The next page is on its way; a second tap until then would only be a repeat.
  await new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
}

// Returning to the game is a step back, so that corrections do not pile up behind the Back button.
function isStepBack(path) {
  return cameFrom(path) && location.pathname.startsWith(`${path}/`);
}

async function drawNext() {
  const url = nextPage;
  const page = await persist(url);
  // A tap that came meanwhile has made this page out of date.
  if (url !== nextPage || waiting.length) return;
  nextPage = null;
  draw(page);
  if (url.endsWith("#top")) scrollTo(0, 0);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

let lostFile = false;
for (const key of keysFrom("unsent ")) {
  const change = recall(key);
  if (change?.url) waiting.push({ ...change, restored: true });
  else {
    remember(key, null);
    lostFile = true;
  }
}
if (waiting.length) work();
if (lostFile) trouble("The page was reloaded while a photo or file was being sent. If it is not here, choose it again.");
