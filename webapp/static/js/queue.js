// Sends changes one at a time and in order, however long the network takes, then draws the page that follows.
// Every change of page goes through here too.
import { addressInHistory, isStepBack, shell, tab } from "./address.js";
import { activity, ask, showNotice, showProblem } from "./messages.js";
import { sendUntilAnswered } from "./network.js";
import { draw, state } from "./page.js";
import { forgetUnsent, keepUnsent, remember, unsentChanges } from "./storage.js";

const NOT_DOWNLOADED = 424;
const UNREADABLE = {
  photo: "That photo did not get through. If it is not here, choose it again.",
  backup:
    "That file could not be read. If it is in Google Drive or another cloud, download it first, and choose it again.",
};

/** @type {Change[]} */
export const waiting = [];
let nextPage = null;
let onBack = null;
let refusedUrl = null;

/** @param {Change} change */
export function send(change) {
  keepUnsent(change);
  waiting.push(change);
  work();
}

// `how` is as for `draw`.
export function visit(url, how = "replace") {
  nextPage = { url, how };
  work();
}

async function work() {
  if (state.busy) return;
  state.busy = true;
  document.body.setAttribute("aria-busy", "true");
  // A refusal in the middle of a run of taps stays until it is dismissed, or that step succeeds.
  if (!waiting[0]?.isStep && nextPage?.how !== "refresh") showProblem("");
  if (shell && !shell.isStarted) activity("Starting…", null);
  try {
    while (waiting.length || nextPage) await (waiting.length ? deliver(waiting[0]) : drawNext());
  } finally {
    state.busy = false;
    document.body.removeAttribute("aria-busy");
    activity("");
  }
}

async function deliver(change) {
  const answer = await answerTo(change);
  const [reply, isSaved] = [parsed(answer.text), answer.status === 200];
  waiting.shift();
  if (answer.status === NOT_DOWNLOADED && change.file?.field === "photo") return keepForTheReader(change);
  // A photo is kept until its question is answered, so that a reload asks again.
  if (!(reply.answers && change.file)) forgetUnsent(change);
  if (isSaved && change.url === refusedUrl) showProblem("");
  if (!isSaved) refusedUrl = change.url;
  if (isSaved && change.draft) remember(change.draft, null);
  change.onDone?.(isSaved);
  if (reply.answers) ask(reply.error, reply.answers).then((chosen) => sendAgain(change, chosen?.fields ?? {}));
  else if (!isSaved) showProblem(reply.error ?? `That was refused (error ${answer.status}).`);
  // A page that the player has asked for meanwhile goes first.
  if (change.stay || ["open", "return"].includes(nextPage?.how)) return;
  if (change.hasNext || change.restored || (change.isStep && !isSaved))
    nextPage = { url: location.href, how: "replace" };
  else if (isSaved && !waiting.length && !change.leave && isStepBack(reply.location)) {
    await goBack();
    if (reply.location.endsWith("#top")) nextPage = { url: reply.location, how: "return" };
  } else if (isSaved) nextPage = { url: reply.location, how: change.leave ? "open" : "replace" };
}

// Other taps need not wait behind it.
function keepForTheReader(change) {
  showNotice("Your photo is kept. It is scored as soon as the card reader has been downloaded.");
  shell.readerArrives.then(() => {
    waiting.push(change);
    work();
  });
}

async function answerTo(change) {
  const content = await change.file?.content.catch(() => null);
  if (change.file && !content) return { status: 400, text: JSON.stringify({ error: UNREADABLE[change.file.field] }) };
  return sendUntilAnswered({ ...change, file: change.file && { ...change.file, content } });
}

function sendAgain(change, fields) {
  forgetUnsent(change);
  const kept = change.fields.filter(([name]) => !(name in fields));
  if (Object.keys(fields).length) send({ ...change, fields: [...kept, ...Object.entries(fields)], restored: false });
}

// Returning to the game is a step back, so that corrections do not pile up behind the Back button.
function goBack() {
  tab.history.back();
  return new Promise((resolve) => {
    onBack = resolve;
  });
}

tab.addEventListener("popstate", () => {
  visit(addressInHistory(), "return");
  onBack?.();
});

async function drawNext() {
  const wanted = nextPage;
  const page = await sendUntilAnswered({ url: wanted.url });
  // A tap that came meanwhile has made this page out of date.
  if (wanted !== nextPage || waiting.length) return;
  nextPage = null;
  draw({ ...page, url: page.url.split("#")[0] }, wanted.how);
  if (wanted.url.endsWith("#top")) scrollTo(0, 0);
}

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

waiting.push(...unsentChanges());
if (waiting.length) work();
