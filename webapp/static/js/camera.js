// The camera, for the viewfinder and for following a game.
import { recall, remember } from "./storage.js";

const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const canvas = document.createElement("canvas");

export const hasCamera = () => document.body.classList.contains("has-camera");
export const noteCamera = (isThere) => document.body.classList.toggle("has-camera", isThere);

export async function cameras() {
  return ((await navigator.mediaDevices?.enumerateDevices()) ?? []).filter(({ kind }) => kind === "videoinput");
}

// Returns the stream of the camera that the player last chose, or else of one that faces away from them.
export async function openCamera() {
  const open = (wanted) => navigator.mediaDevices.getUserMedia({ video: { ...wanted, ...SIZE } });
  const [chosen, any] = [recall("camera"), () => open({ facingMode: "environment" })];
  if (!chosen) return any();
  return open({ deviceId: { exact: chosen } }).catch((error) => {
    if (error.name === "NotAllowedError") throw error;
    remember("camera", null);
    return any();
  });
}

// Some phones offer their fisheye lens first.
export async function chooseNextCamera(stream) {
  const ids = (await cameras()).map(({ deviceId }) => deviceId);
  remember("camera", ids[(ids.indexOf(stream.getVideoTracks()[0].getSettings().deviceId) + 1) % ids.length]);
}

export function closeCamera(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

// Returns the present picture as a file to send.
export async function grab(video, scale = 1) {
  Object.assign(canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const content = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
  return { field: "frame", name: "frame.jpg", content, isPicture: true };
}

async function lookForCamera() {
  const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
  noteCamera((await cameras()).length > 0 && permission?.state !== "denied");
}

lookForCamera();
