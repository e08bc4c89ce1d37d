// The shell's three workers: Python's, the networks' and the decoder of photos.
// As in core/reader.py. It is also enough to read a photo by.
const KEPT_SIDE = 2048;

const running = [];
const [betweenPythonAndNetworks, betweenDecoderAndNetworks] = [new MessageChannel(), new MessageChannel()];
// Counts requests in memory that Python's worker can see while it is busy, so that one can stop its warm-up.
const requests = self.SharedArrayBuffer && new Int32Array(new SharedArrayBuffer(4));
let python, decoder, notePythonMade;
const pythonMade = new Promise((resolve) => {
  notePythonMade = resolve;
});

const startWorker = (name) => running[running.push(new Worker(`${name}.js`, { type: "module" })) - 1];

export function stopWorkers() {
  for (const worker of running) worker.terminate();
}

function decode(photo, reply) {
  if (!decoder) {
    decoder = startWorker("decoder");
    decoder.postMessage({}, [betweenDecoderAndNetworks.port1]);
  }
  decoder.postMessage({ longSide: KEPT_SIDE, ...photo }, [reply]);
}

// Returns once the worker can take questions, which is before its networks are loaded.
export function startNetworks(files) {
  const networks = startWorker("networks");
  networks.postMessage({ files }, [betweenPythonAndNetworks.port2, betweenDecoderAndNetworks.port2]);
  return new Promise((onmessage, reject) =>
    Object.assign(networks, { onmessage, onerror: ({ message }) => reject(new Error(message)) }),
  );
}

// Returns once Python can answer. `listeners` get the worker's other messages, by their one field.
export function startPython(files, listeners) {
  python = startWorker("worker");
  // Pyodide avoids a crash on iOS, but in a worker it cannot tell an iPad from a Mac without this.
  python.postMessage({ files, requests, maxTouchPoints: navigator.maxTouchPoints }, [betweenPythonAndNetworks.port1]);
  notePythonMade();
  return new Promise((resolve, reject) => {
    python.onerror = (event) => reject(new Error(event.message));
    python.onmessage = async ({ data, ports: [reply] }) => {
      const [[name, value]] = Object.entries(data);
      if (name === "started") resolve(null);
      else if (name === "failed") reject(Object.assign(new Error(value.message), { name: value.name }));
      else if (name === "decode") decode(value, reply);
      else {
        const answer = await listeners[name]?.(value);
        reply?.postMessage(answer);
      }
    };
  });
}

// Returns Python's answer, however long it takes. `onProgress` gets what is being done, and the share done.
export async function ask(request, onProgress) {
  const [answers, pictures, { file }] = [new MessageChannel(), new MessageChannel(), request];
  await pythonMade;
  // Nobody waits for the answer to a page's regular question whether it is out of date.
  if (requests && !request.path.endsWith("/revision")) Atomics.add(requests, 0, 1);
  if (file?.isPicture)
    decode({ blob: file.content, isUpload: true, wantsJpeg: file.field === "photo" }, pictures.port2);
  python.postMessage(request, [answers.port2, pictures.port1]);
  return new Promise((resolve) => {
    answers.port1.onmessage = ({ data }) => (data.doing ? onProgress?.(data.doing, data.share) : resolve(data));
  });
}
