// Requests that outlast a dropped connection. Resending is safe: the server carries out each form only once.
import { shell } from "./address.js";
import { wait } from "./dom.js";
import { activity, HOST, OFFLINE } from "./messages.js";

const RETRY_MS = 1500;
const SILENCE_MS = 30000;
const SCRIPT = ["X-Pokergrid", "script"];

// Returns the status, which is 0 if no answer came, and the text. A request with `fields` is a POST.
/** @type {(request: AppRequest) => Promise<{status: number, text: string, url: string}>} */
export async function attempt(request) {
  if (!shell) return overNetwork(request);
  const { status, headers, body } = await askShell(request, request.fields ? [SCRIPT] : []);
  const next = new Headers(headers).get("Location");
  return next ? attempt({ url: next }) : { status, text: await new Response(body).text(), url: request.url };
}

export async function sendUntilAnswered(request) {
  for (;;) {
    const answer = await attempt(request);
    if (answer.status !== 0 && answer.status !== 503) return answer;
    activity(answer.status ? `The ${HOST} is busy. Trying again…` : OFFLINE);
    await wait(RETRY_MS);
  }
}

// The shell's worker has no connection to lose, so its answer is awaited for as long as it takes.
/** @param {AppRequest} request */
export function askShell({ url, fields, file, onProgress }, headers = [SCRIPT]) {
  const { pathname: path, search } = new URL(url, location.href);
  const type = ["Content-Type", "application/x-www-form-urlencoded"];
  const body = new TextEncoder().encode(String(new URLSearchParams(fields)));
  return shell.ask(
    { method: fields ? "POST" : "GET", path, query: search.slice(1), headers: [...headers, type], body, file },
    onProgress,
  );
}

// After a silence it gives up, unless the laptop is still at work on it. It is XMLHttpRequest, because
// fetch cannot report an upload's progress.
/** @param {AppRequest} request */
function overNetwork({ url, fields, file, onProgress, patience = SILENCE_MS }) {
  const [request, id] = [new XMLHttpRequest(), `${Date.now()}${Math.random()}`];
  const body = file ? new FormData() : fields && new URLSearchParams();
  for (const [name, value] of fields ?? []) body.append(name, value);
  if (body instanceof FormData) body.append(file.field, file.content, file.name);
  let timer;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const isRunning = body && (await attempt({ url: `/running/${id}` })).text.includes("true");
      if (!isRunning) request.abort();
      else if (request.readyState !== request.DONE) keepWaiting();
    }, patience);
  };
  return new Promise((resolve) => {
    request.open(body ? "POST" : "GET", url);
    for (const [name, value] of body ? [SCRIPT, ["X-Request-Id", id]] : []) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => {
      keepWaiting();
      if (file) onProgress?.("Sending", loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(timer);
      resolve({ status: request.status, text: request.responseText, url: request.responseURL });
    };
    keepWaiting();
    request.send(body);
  });
}
