// Runs one network. The build uses this too, to note the answers that each browser must give.
export const NETWORKS = ["detector", "square", "index", "face", "spotter", "under"];
const PROBES = { detector: [1, 3, 64, 64], square: [1, 96, 96, 3], face: [1, 80, 64, 3] };
const CROP = [1, 96, 80, 3];
// Processors round eight-bit sums a little differently.
const TOLERANCE = 0.1;

// Returns each output's shape and numbers.
export async function run(ort, session, data, shape) {
  const input = new ort.Tensor(data instanceof Float32Array ? "float32" : "uint8", data, shape);
  const outputs = await session.run({ [session.inputNames[0]]: input });
  return session.outputNames.map((name) => ({ shape: [...outputs[name].dims], data: outputs[name].data }));
}

// Returns some of the network's answers for a fixed pattern.
export async function probe(ort, session, name) {
  const shape = PROBES[name] ?? CROP;
  const levels = Uint8Array.from({ length: shape[1] * shape[2] * shape[3] }, (_, at) => ((at * at) >> 9) + 3 * at);
  const [{ data }] = await run(
    ort,
    session,
    name === "detector" ? Float32Array.from(levels, (x) => x / 255) : levels,
    shape,
  );
  return [...data.subarray(0, 512)];
}

export function answersAgree(found, known) {
  const [error, size] = [found.map((each, at) => each - known[at]), known].map((numbers) => Math.hypot(...numbers));
  return found.length === known.length && error <= size * TOLERANCE;
}
