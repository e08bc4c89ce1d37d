// Requests that outlast a dropped connection. Resending is safe: the server carries out each form only once.
import { HOST, OFFLINE, activity } from "./messages.js";

const RETRY_MS = 1500;
const SILENCE_MS = 30000;

// XMLHttpRequest, because fetch cannot report an upload's progress. Status 0 means that no answer came.
export function attempt(url, body, onProgress, patience = SILENCE_MS) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    let timer;
    const keepWaiting = (ms) => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), ms);
    };
    request.open(body ? "POST" : "GET", url);
    if (body) request.setRequestHeader("X-Pokergrid", "script");
    if (body) request.upload.onprogress = (event) => {
      keepWaiting(event.loaded < event.total ? patience : patience * 4);
      onProgress?.(event.loaded / event.total);
    };
    request.onloadend = () => {
      clearTimeout(timer);
      resolve({ status: request.status, text: request.responseText, url: request.responseURL });
    };
    keepWaiting(patience);
    request.send(body);
  });
}

export async function persist(url, body, onProgress) {
  for (;;) {
    const answer = await attempt(url, body, onProgress);
    if (answer.status !== 0 && answer.status !== 503) return answer;
    activity(answer.status ? `The ${HOST} is busy. Trying again…` : OFFLINE);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
