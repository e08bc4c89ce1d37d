// Shared memory in which the networks' worker leaves an answer while Python's worker waits for it.
// It holds the state, the number of outputs, and then for each output its axes, its shape and its numbers.
const BYTES = 4 << 20;
const [WAITING, ANSWERED, FAILED] = [0, 1, 2];
const PATIENCE_MS = 120_000;

export const newMailbox = () => new SharedArrayBuffer(BYTES);

// `outputs` is null for a failure.
export function deliver(mailbox, outputs) {
  const [words, numbers] = [new Int32Array(mailbox), new Float32Array(mailbox)];
  let at = 2;
  for (const { shape, data } of outputs ?? []) {
    words.set([shape.length, ...shape], at);
    numbers.set(data, at + 1 + shape.length);
    at += 1 + shape.length + data.length;
  }
  words[1] = outputs?.length;
  Atomics.store(words, 0, outputs ? ANSWERED : FAILED);
  Atomics.notify(words, 0);
}

// Calls `ask`, and returns the outputs once they are delivered; null for a failure.
export function collect(mailbox, ask) {
  const words = new Int32Array(mailbox);
  Atomics.store(words, 0, WAITING);
  ask();
  Atomics.wait(words, 0, WAITING, PATIENCE_MS);
  if (Atomics.load(words, 0) !== ANSWERED) return null;
  let at = 2;
  return Array.from({ length: words[1] }, () => {
    const shape = [...words.subarray(at + 1, at + 1 + words[at])];
    const start = at + 1 + shape.length;
    at = start + shape.reduce((all, side) => all * side);
    return { shape, data: new Float32Array(mailbox, 4 * start, at - start).slice() };
  });
}
