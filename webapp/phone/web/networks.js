// A worker that runs the networks. It gets ready, and finds a photo's cards, while Python is still starting.
import { readFromCache } from "./cached.js";
import { answersAgree, NETWORKS, probe, run } from "./inference.js";
import { deliver } from "./mailbox.js";

// 512 MB, in pages of 64 kB.
const MAX_PAGES = 8192;
const MAX_THREADS = 3;

const sessions = {};
let runtime;
let turn = Promise.resolve();
let ahead = null;

// ONNX Runtime asks for a shared memory of up to 4 GB, which an iPhone refuses. It has no option for that.
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct: (Memory, [limits]) => new Memory({ ...limits, maximum: Math.min(limits.maximum, MAX_PAGES) }),
});

async function loadRuntime() {
  const address = (name) => new URL(`onnxruntime/${name}`, location.href).href;
  const ort = await import(address("ort.js"));
  ort.env.wasm.wasmPaths = { mjs: address("runtime.js"), wasm: address("runtime.wasm") };
  // One core is left for Python.
  const spare = Math.max(1, navigator.hardwareConcurrency - 1);
  ort.env.wasm.numThreads = self.SharedArrayBuffer ? Math.min(MAX_THREADS, spare) : 1;
  return { ort, known: await (await fetch("weights/known.json")).json() };
}

async function loadSession(name) {
  const [{ ort, known }, weights] = await Promise.all([runtime, fetch(`weights/${name}.onnx`)]);
  const options = { enableCpuMemArena: false, logSeverityLevel: 3 };
  const session = await ort.InferenceSession.create(new Uint8Array(await weights.arrayBuffer()), options);
  // iOS 16.4 computes some SIMD instructions wrongly (microsoft/onnxruntime#15644), which would misread cards.
  if (!answersAgree(await probe(ort, session, name), known[name])) throw new DOMException("", "WrongAnswerError");
  return session;
}

// Returns the network's outputs, or with no `data` only gets it ready. ONNX Runtime takes one call at a time.
function inTurn(name, data, shape) {
  const answer = turn.then(async () => {
    sessions[name] ??= loadSession(name);
    const session = await sessions[name];
    return data && run((await runtime).ort, session, data, shape);
  });
  turn = answer.catch(() => {});
  // ONNX Runtime puts the name of a lack of memory inside its own message.
  return answer.catch(({ name, message }) => ({ name: /RangeError/.test(message) ? "RangeError" : name, message }));
}

const isAhead = (data) => ahead?.data.length === data.length && ahead.data.every((level, at) => level === data[at]);

async function answerPython({ data: { name, data, shape, mailbox }, ports }) {
  const answer = await (name === "detector" && isAhead(data) ? ahead.answer : inTurn(name, data, shape));
  if (mailbox) deliver(mailbox, answer);
  else ports[0].postMessage(answer);
}

// The decoder sends what Python will first ask of the detector.
function detectAhead({ data: { data, shape } }) {
  ahead = { data, answer: inTurn("detector", data, shape) };
}

self.onmessage = async ({ data: { files }, ports }) => {
  readFromCache(files);
  runtime = loadRuntime();
  ports[0].onmessage = answerPython;
  ports[1].onmessage = detectAhead;
  postMessage("listening");
  // A real photo goes ahead of the networks that are not yet loaded.
  for (const name of NETWORKS) await inTurn(name);
};
