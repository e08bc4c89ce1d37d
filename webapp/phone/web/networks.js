// Runs the networks through ONNX Runtime's own WebAssembly exports, since its public interface is asynchronous and
// a WSGI call cannot wait. They may change with any version: pins.toml fixes it, and a test compares the answers.
const [FLOAT, BYTE, ON_CPU, ALL_OPTIMISATIONS, ERRORS_ONLY] = [1, 2, 1, 99, 3];
// 512 MB, in pages of 64 kB.
const MAX_PAGES = 8192;
const sessions = [];
let ort;

export async function startNetworks() {
  const compiling = WebAssembly.compileStreaming(fetch("onnxruntime/ort.wasm"));
  const [{ default: create }, compiled] = await Promise.all([
    import(new URL("onnxruntime/ort.js", location.href).href),
    compiling,
  ]);
  const { Memory } = WebAssembly;
  // It asks for a shared memory of up to 4 GB, which an iPhone refuses. It has no option for that.
  WebAssembly.Memory = new Proxy(Memory, {
    construct: (_, [limits]) =>
      new Memory({ ...limits, maximum: limits.shared ? Math.min(limits.maximum, MAX_PAGES) : limits.maximum }),
  });
  try {
    ort = await new Promise((resolve, reject) => {
      const instantiateWasm = (imports, done) =>
        WebAssembly.instantiate(compiled, imports).then((made) => done(made, compiled), reject);
      create({ instantiateWasm, numThreads: 1, locateFile: (name) => name }).then(resolve, reject);
    });
  } finally {
    WebAssembly.Memory = Memory;
  }
  check(ort._OrtInit(1, ERRORS_ONLY) === 0);
}

function check(isSound) {
  if (!isSound) throw new Error("ONNX Runtime failed.");
  return isSound;
}

const read = (address, count) => Array.from({ length: count }, (_, at) => ort.getValue(address + 4 * at, "i32"));

function onStack(numbers) {
  const address = ort.stackAlloc(4 * numbers.length);
  for (const [at, number] of numbers.entries()) ort.setValue(address + 4 * at, number, "i32");
  return address;
}

function onHeap(bytes) {
  const address = ort._malloc(bytes.length);
  ort.HEAPU8.set(bytes, address);
  return address;
}

// Returns a number for `run`.
export function load(model) {
  const [stack, address] = [ort.stackSave(), onHeap(model)];
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
  const handle = check(ort._OrtCreateSession(address, model.length, options));
  const answer = onStack([0, 0]);
  ort._OrtGetInputOutputCount(handle, answer, answer + 4);
  const names = Array.from({ length: 1 + read(answer, 2)[1] }, (_, index) => {
    ort._OrtGetInputOutputMetadata(handle, index, answer, answer + 4);
    return read(answer, 1)[0];
  });
  ort._OrtReleaseSessionOptions(options);
  ort._free(address);
  ort.stackRestore(stack);
  return sessions.push({ handle, input: names[0], outputs: names.slice(1) }) - 1;
}

// Returns each output's shape and the bytes of its floats.
export function run(session, bytes, isFloat, shape) {
  const { handle, input, outputs } = sessions[session];
  const [stack, address] = [ort.stackSave(), onHeap(bytes)];
  const tensor = check(
    ort._OrtCreateTensor(isFloat ? FLOAT : BYTE, address, bytes.length, onStack(shape), shape.length, ON_CPU),
  );
  const [results, about] = [onStack(outputs.map(() => 0)), onStack([0, 0, 0, 0])];
  try {
    check(
      ort._OrtRun(handle, onStack([input]), onStack([tensor]), 1, onStack(outputs), outputs.length, results, 0) === 0,
    );
    return read(results, outputs.length).map((result) => {
      ort._OrtGetTensorData(result, about, about + 4, about + 8, about + 12);
      const [, data, sides, axes] = read(about, 4);
      const shape = read(sides, axes);
      const answer = { shape, data: ort.HEAPU8.slice(data, data + shape.reduce((size, side) => size * side, 4)) };
      ort._OrtFree(sides);
      ort._OrtReleaseTensor(result);
      return answer;
    });
  } finally {
    ort._OrtReleaseTensor(tensor);
    ort._free(address);
    ort.stackRestore(stack);
  }
}
