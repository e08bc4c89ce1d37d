// Shared memory in which the networks' worker leaves an answer while Python's worker waits for it.
// An answer is a list of outputs, each with its `shape` and `data`, or else an error's `name` and `message`.
const BYTES = 4 << 20;
// After the first word, which says whether there is an answer, its outline as JSON; then the outputs' numbers.
const OUTLINE_BYTES = 1024;
const PATIENCE_MS = 120_000;

export const newMailbox = () => new SharedArrayBuffer(BYTES);

export function deliver(mailbox, answer) {
  const outputs = Array.isArray(answer) ? answer : [];
  const outline = outputs.length
    ? outputs.map(({ shape }) => shape)
    : { ...answer, message: answer.message.slice(0, 200) };
  const text = new TextEncoder().encode(JSON.stringify(outline));
  new Uint8Array(mailbox, 4).set(text);
  let at = OUTLINE_BYTES;
  for (const { data } of outputs) {
    new Float32Array(mailbox, at).set(data);
    at += data.byteLength;
  }
  Atomics.store(new Int32Array(mailbox), 0, text.length);
  Atomics.notify(new Int32Array(mailbox), 0);
}

// Calls `ask`, and returns the answer once it is delivered.
export function collect(mailbox, ask) {
  const words = new Int32Array(mailbox);
  Atomics.store(words, 0, 0);
  ask();
  if (Atomics.wait(words, 0, 0, PATIENCE_MS) === "timed-out") return { name: "Error", message: "it gave no answer." };
  const outline = JSON.parse(new TextDecoder().decode(new Uint8Array(mailbox, 4, Atomics.load(words, 0)).slice()));
  if (!Array.isArray(outline)) return outline;
  let at = OUTLINE_BYTES;
  return outline.map((shape) => {
    const data = new Float32Array(
      mailbox,
      at,
      shape.reduce((all, side) => all * side),
    ).slice();
    at += data.byteLength;
    return { shape, data };
  });
}
