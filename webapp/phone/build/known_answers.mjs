// Prints each network's answers to the probe, as ONNX Runtime's WebAssembly gives them here.
// Usage: node known_answers.mjs RUNTIME_FOLDER WEIGHTS_FOLDER
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, weights] = process.argv.slice(2);
const [ort, { NETWORKS, probe }] = await Promise.all(
  ["ort.wasm.min.mjs", "inference.mjs"].map((name) => import(pathToFileURL(`${runtime}/${name}`))),
);
Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: readFileSync(`${runtime}/ort-wasm-simd-threaded.wasm`) });
const known = {};
for (const name of NETWORKS) {
  const session = await ort.InferenceSession.create(readFileSync(`${weights}/${name}.onnx`), { logSeverityLevel: 3 });
  known[name] = (await probe(ort, session, name)).map((number) => Number(number.toPrecision(4)));
}
console.log(JSON.stringify(known));
