// A worker that opens photos, so that Python can start, or read one, meanwhile.
import { penFor, release, takeRgb } from "./pictures.js";
import { average } from "./pixels.js";

// As in vision/sizes.py and vision/networks/detector.py. If they differ, the detector only runs twice.
const stretch = (long, short) => Math.min(Math.max(1, long / short / 1.8), 5);
const [DETECTOR_SIDE, STRIDE, GREY] = [416, 32, 114];

let networks;

function previewOf(rgb, fullWidth, fullHeight) {
  const long = Math.max(fullWidth, fullHeight);
  const scale = Math.round(DETECTOR_SIDE * stretch(long, Math.min(fullWidth, fullHeight))) / long;
  if (scale > 1) return undefined;
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.max(1, Math.round(side * scale)));
  const preview = { width, height, rgb: new Uint8Array(width * height * 3) };
  average(rgb, fullWidth, fullHeight, preview.rgb, width, height);
  return preview;
}

function detectorInput({ width, height, rgb }) {
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / STRIDE) * STRIDE);
  const [data, unit] = [new Float32Array(3 * rows * columns), Math.fround(1 / 255)];
  data.fill(GREY * unit);
  for (let y = 0, at = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (let colour = 0; colour < 3; colour++) data[(colour * rows + y) * columns + x] = rgb[at++] * unit;
  return { data, shape: [1, 3, rows, columns] };
}

// Answers with the pixels, which have no width if the file cannot be opened; then, if asked, with their JPEG.
async function decode({ blob, longSide, isUpload, wantsJpeg }, reply) {
  const bitmap = await createImageBitmap(blob).catch(() => null);
  if (!bitmap) return reply.postMessage({ width: 0 });
  const { width: fullWidth, height: fullHeight } = bitmap;
  const long = Math.max(fullWidth, fullHeight);
  const scale = Math.min(1, (longSide * stretch(long, Math.min(fullWidth, fullHeight))) / long);
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.ceil(side * scale));
  const [pen, rgb] = [penFor(width, height), new Uint8Array(width * height * 3)];
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  takeRgb(pen, rgb);
  const preview = isUpload ? previewOf(rgb, width, height) : undefined;
  if (preview) networks.postMessage(detectorInput(preview));
  reply.postMessage({ width, height, fullWidth, fullHeight, rgb, preview }, [rgb.buffer]);
  const jpeg = wantsJpeg && (await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 }));
  release(pen);
  if (jpeg) reply.postMessage(await jpeg.arrayBuffer());
}

self.onmessage = ({ data, ports }) => {
  if (data.blob) decode(data, ports[0]);
  else [networks] = ports;
};
