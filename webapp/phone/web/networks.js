// A worker that runs the networks. It gets ready, and finds a photo's cards, while Python is still starting.
import { readFromCache } from "./cached.js";
import { answersAgree, NETWORKS, probe, run } from "./inference.js";
import { deliver } from "./mailbox.js";

// 512 MB, in pages of 64 kB.
const MAX_PAGES = 8192;
const MAX_THREADS = 2;
// A browser optimises code that has run for a while, so these run when there is nothing else to do.
const WARM_UP = { square: [8, 96, 96, 3], index: [16, 96, 80, 3], face: [8, 80, 64, 3], detector: [1, 3, 224, 224] };

const sessions = {};
let ort, started;
let turn = Promise.resolve();
let isWanted = false;
let ahead = null;

// ONNX Runtime asks for a shared memory of up to 4 GB, which an iPhone refuses. It has no option for that.
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct: (Memory, [limits]) => new Memory({ ...limits, maximum: Math.min(limits.maximum, MAX_PAGES) }),
});

async function start() {
  const address = (name) => new URL(`onnxruntime/${name}`, location.href).href;
  ort = await import(address("ort.js"));
  ort.env.wasm.wasmPaths = { mjs: address("runtime.js"), wasm: address("runtime.wasm") };
  ort.env.wasm.numThreads = crossOriginIsolated ? Math.min(MAX_THREADS, navigator.hardwareConcurrency) : 1;
  const known = await (await fetch("weights/known.json")).json();
  for (const name of NETWORKS) {
    const model = new Uint8Array(await (await fetch(`weights/${name}.onnx`)).arrayBuffer());
    sessions[name] = await ort.InferenceSession.create(model, { enableCpuMemArena: false, logSeverityLevel: 3 });
    // iOS 16.4 computes some SIMD instructions wrongly (microsoft/onnxruntime#15644), which would misread cards.
    if (!answersAgree(await probe(ort, sessions[name], name), known[name]))
      throw new DOMException("", "WrongAnswerError");
  }
}

// ONNX Runtime takes one call at a time.
function inTurn(name, data, shape) {
  const answer = Promise.all([started, turn]).then(() => run(ort, sessions[name], data, shape));
  turn = answer.then(
    () => {},
    () => {},
  );
  return answer;
}

async function warmUp() {
  for (const [name, shape] of Object.entries(WARM_UP)) {
    await new Promise((resolve) => setTimeout(resolve));
    if (isWanted) return;
    const size = shape.reduce((all, side) => all * side);
    await inTurn(name, name === "detector" ? new Float32Array(size) : new Uint8Array(size), shape);
  }
}

const isAhead = (data) => ahead?.data.length === data.length && ahead.data.every((level, at) => level === data[at]);

function answerPython({ data: { name, data, shape, mailbox }, ports: [reply] }) {
  isWanted = true;
  const answer = name === "detector" && isAhead(data) ? ahead.answer : inTurn(name, data, shape);
  answer.catch(() => null).then((outputs) => (mailbox ? deliver(mailbox, outputs) : reply.postMessage(outputs)));
}

// The decoder sends what Python will first ask of the detector.
function detectAhead({ data: { data, shape } }) {
  ahead = { data, answer: inTurn("detector", data, shape) };
  ahead.answer.catch(() => {});
}

self.onmessage = ({ data: { files }, ports }) => {
  const [python, decoder] = ports;
  readFromCache(files);
  started = start();
  python.onmessage = answerPython;
  decoder.onmessage = detectAhead;
  started.then(
    () => {
      python.postMessage({});
      warmUp();
    },
    ({ name, message }) => python.postMessage({ error: { name, message } }),
  );
};
