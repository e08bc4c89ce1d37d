// Follows a game: sends a picture whenever the table has changed and come to rest. cli/video.py does so for a video.
import { tab } from "./address.js";
import { closeCamera, grab, openCamera } from "./camera.js";
import { onDrawn, one, wait } from "./dom.js";
import { differ, thumbnail } from "./motion.js";
import { sendUntilAnswered } from "./network.js";
import { parsed, visit } from "./queue.js";

const LOOK_MS = 160;
// After so many looks with no movement a picture is taken, and then a second. That one is read only if the first
// left a question, but is taken at once, since the table may change before the answer comes.
const [STILL_LOOKS, SECOND_LOOK] = [3, 7];
// Pictures wait while a slow phone reads an earlier one.
const MAX_WAITING = 12;
// The last card may still be swapped.
const RESULT_MS = 12_000;

let current = null;
// The game's pictures outlast a pause of the camera, so that none is lost or overtaken.
let queue = null;

const page = () => one("[data-follow]");

function say(words) {
  const line = one("#follow-status");
  if (line && line.textContent !== words) line.textContent = words;
}

async function start() {
  const [video, url] = [one("video", page()), page().dataset.follow];
  if (queue?.url !== url) queue = { url, waiting: [], held: [], mark: "", isSending: false };
  const session = { queue, changed: Date.now(), stream: null, awake: null };
  current = session;
  try {
    session.stream = await openCamera();
    if (session !== current) return closeCamera(session.stream);
    video.srcObject = session.stream;
    await video.play();
  } catch {
    return say("The camera could not be opened. Allow it for this site, or go turn by turn.");
  }
  // Another app may take the camera for a while.
  session.stream.getVideoTracks()[0].onended = () => {
    if (session === current) stop();
    wait(1000).then(update);
  };
  session.awake = tab.navigator.wakeLock?.request("screen").catch(() => null);
  await watch(session, video);
}

function stop() {
  closeCamera(current.stream);
  current.awake?.then((lock) => lock?.release());
  current = null;
}

async function watch(session, video) {
  let [previous, lastRead, still, wantsSecond] = [null, null, 0, false];
  while (await wait(LOOK_MS).then(() => session === current)) {
    const look = thumbnail(video);
    still = previous && !differ(previous, look) ? still + 1 : 0;
    previous = look;
    if (!still) session.changed = Date.now();
    const isNew = still >= STILL_LOOKS - 1 && (!lastRead || differ(lastRead, look));
    if (isNew || (wantsSecond && still >= SECOND_LOOK)) {
      [lastRead, wantsSecond] = [look, isNew];
      add(session.queue, { file: await grab(video), isNew });
    }
    const result = page()?.dataset.result;
    if (session.queue.waiting.length) session.changed = Date.now();
    if (result && Date.now() - session.changed > RESULT_MS) return visit(result);
  }
}

// Pictures that were taken are still sent after the camera has stopped.
async function add(queue, picture) {
  if (queue.waiting.filter(({ wasHeld }) => !wasHeld).length >= MAX_WAITING) queue.waiting.pop();
  queue.waiting.push(picture);
  if (queue.isSending) return;
  queue.isSending = true;
  while (queue.waiting.length) {
    if (queue.waiting[0].isNew || queue.mark) await readNext(queue);
    else if (queue.held.length) queue.held.push({ ...queue.waiting.shift(), wasHeld: true });
    else queue.waiting.shift();
  }
  queue.isSending = false;
}

async function readNext(queue) {
  const [picture] = queue.waiting;
  say("Reading…");
  const fields = Object.entries({ mark: queue.mark, held: queue.held.length && !picture.wasHeld ? "yes" : "" });
  const answer = await sendUntilAnswered({ url: queue.url, fields, file: picture.file });
  const { mark = "", hold, again, trouble, error, revision } = parsed(answer.text);
  queue.waiting.shift();
  if (revision === undefined) return say(error ?? "That picture could not be read.");
  const held = [...queue.held, { ...picture, wasHeld: true }];
  queue.held = hold ? held.slice(-hold) : [];
  if (again) return queue.waiting.unshift(...held);
  queue.mark = mark;
  say(mark ? "Looking again…" : trouble || "Watching. Play on.");
  if (page() && String(revision) !== one("main").dataset.revision) visit(location.href);
}

function update() {
  const isWanted = Boolean(page()) && !document.hidden;
  if (current && (!isWanted || (current.stream && one("video", page()).srcObject !== current.stream))) stop();
  if (isWanted && !current) start();
}

onDrawn(update);
document.addEventListener("visibilitychange", update);
addEventListener("pagehide", () => current && stop());
