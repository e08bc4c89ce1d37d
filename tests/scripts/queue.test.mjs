import assert from "node:assert/strict";
import test from "node:test";
import { load } from "./load.mjs";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const photo = () => ({ url: "photo", fields: [], file: { field: "photo", content: Promise.resolve("bytes") } });

// Returns the queue, and a log of what it did. `answer` gives the status and the JSON for a change.
async function queueWith(answer, { unsent = [], chosen = undefined, shell = undefined } = {}) {
  const [log, kept, nothing] = [[], new Set(unsent), () => {}];
  const sendUntilAnswered = async ({ url, fields }) => {
    if (!fields) return { url };
    const [status, body] = await answer(url, Object.fromEntries(fields));
    log.push(`${url} ${status}`);
    return { status, text: JSON.stringify(body) };
  };
  const page = { document: { body: { setAttribute: nothing, removeAttribute: nothing } }, location: { href: "here" } };
  const queue = await load("static/js/queue.js", page, {
    "./address.js": { addressInHistory: nothing, isStepBack: nothing, shell, tab: { addEventListener: nothing } },
    "./messages.js": {
      activity: nothing,
      ask: () => chosen,
      showNotice: nothing,
      showProblem: (text) => text && log.push(text),
    },
    "./network.js": { sendUntilAnswered },
    "./page.js": { draw: ({ url }) => log.push(`draw ${url}`), state: {} },
    "./storage.js": {
      forgetUnsent: (change) => kept.delete(change),
      keepUnsent: (change) => kept.add(change),
      remember: nothing,
      unsentChanges: () => unsent,
    },
  });
  return { ...queue, log, kept };
}

test("changes go in order however slow each answer is, and only the last page is drawn", async () => {
  const queue = await queueWith((url) => pause(30 - 10 * url).then(() => [200, { location: `after ${url}` }]));
  for (const url of [0, 1, 2]) queue.send({ url, fields: [] });
  await pause(300);
  assert.deepEqual([queue.log, queue.kept.size], [["0 200", "1 200", "2 200", "draw after 2"], 0]);
});

test("a refusal is shown, and the taps behind it still go", async () => {
  const queue = await queueWith((url) => (url ? [200, { location: "next" }] : [400, { error: "No." }]));
  for (const url of [0, 1]) queue.send({ url, fields: [] });
  await pause(50);
  assert.deepEqual(queue.log, ["0 400", "No.", "1 200", "draw next"]);
});

test("what an earlier page left unsent goes first", async () => {
  const queue = await queueWith(() => [200, { location: "next" }], { unsent: [{ url: "old", fields: [] }] });
  queue.send({ url: "new", fields: [] });
  await pause(50);
  assert.deepEqual(queue.log.slice(0, 2), ["old 200", "new 200"]);
});

test("a photo is kept until its question is answered, and then goes again with the answer", async () => {
  const chosen = pause(100).then(() => ({ fields: { join: "yes" } }));
  const queue = await queueWith((_, { join }) => (join ? [200, { location: "game" }] : [409, { answers: [] }]), { chosen });
  queue.send(photo());
  await pause(20);
  assert.equal(queue.kept.size, 1);
  await pause(200);
  assert.deepEqual([queue.log, queue.kept.size], [["photo 409", "photo 200", "draw game"], 0]);
});

test("a photo waits for the reader's download without holding up other taps", async () => {
  let isThere = false;
  const shell = { isStarted: true, readerArrives: pause(100).then(() => (isThere = true)) };
  const queue = await queueWith((url) => [url === "photo" && !isThere ? 424 : 200, { location: url }], { shell });
  queue.send(photo());
  queue.send({ url: "tap", fields: [] });
  await pause(300);
  assert.deepEqual(queue.log, ["photo 424", "tap 200", "draw tap", "photo 200", "draw photo"]);
});
