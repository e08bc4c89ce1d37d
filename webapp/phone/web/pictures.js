// In place of Pillow: the browser decodes, turns, scales and encodes.
const UNDER_TRANSPARENCY = "rgb(90, 110, 95)";

// Returns the picture that the decoder sends to a port, as `Picture` in python/browser.py describes it.
export function pictureAt(port, hasJpeg = false) {
  const next = () => new Promise((resolve) => Object.assign(port, { onmessage: ({ data }) => resolve(data) }));
  return next().then((picture) => ({ ...picture, jpeg: hasJpeg ? next() : undefined }));
}

export function penFor(width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return Object.assign(pen, { imageSmoothingQuality: "medium", fillStyle: UNDER_TRANSPARENCY });
}

// Frees a canvas's memory now, which the collector would do too late for a run of photos.
export const release = ({ canvas }) => Object.assign(canvas, { width: 0, height: 0 });

export function paintText(text, font, ink, paper, ascent, height) {
  const width = Math.max(1, Math.ceil(Object.assign(penFor(1, 1), { font }).measureText(text).width));
  const [pen, rgb] = [Object.assign(penFor(width, height), { fillStyle: paper }), new Uint8Array(width * height * 3)];
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { font, fillStyle: ink }).fillText(text, 0, ascent);
  takeRgb(pen, rgb);
  release(pen);
  return { width, rgb };
}

export function takeRgb(pen, rgb) {
  const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  for (let at = 0, to = 0; at < data.length; at += 4) {
    rgb[to++] = data[at];
    rgb[to++] = data[at + 1];
    rgb[to++] = data[at + 2];
  }
}

// Copies the pixels at once, and returns a promise of their JPEG.
export async function encode(heap, from, width, height, scale) {
  const pixels = new ImageData(width, height);
  for (let at = 0, { data } = pixels; at < data.length; at += 4) {
    data[at] = heap[from++];
    data[at + 1] = heap[from++];
    data[at + 2] = heap[from++];
    data[at + 3] = 255;
  }
  let pen = penFor(width, height);
  pen.putImageData(pixels, 0, 0);
  if (scale < 1) {
    const small = penFor(Math.round(width * scale), Math.round(height * scale));
    small.drawImage(pen.canvas, 0, 0, small.canvas.width, small.canvas.height);
    release(pen);
    pen = small;
  }
  const jpeg = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  release(pen);
  return jpeg.arrayBuffer();
}
