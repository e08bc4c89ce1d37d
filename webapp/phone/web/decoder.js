// A worker that opens photos, so that Python can start, or read one, meanwhile.
import { penFor, release, takeRgb } from "./pictures.js";

// As `stretch` in vision/photo/sizes.py: a panorama stays longer.
const stretch = (long, short) => Math.min(Math.max(1, long / short / 1.8), 5);

// Answers with the pixels, which have no width if the file cannot be opened; then, if asked, with their JPEG.
self.onmessage = async ({ data, ports }) => {
  const [{ blob, longSide, wantsJpeg }, reply] = [data, ports[0]];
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
  reply.postMessage({ width, height, fullWidth, fullHeight, rgb }, [rgb.buffer]);
  const jpeg = wantsJpeg && (await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 }));
  release(pen);
  if (jpeg) reply.postMessage(await jpeg.arrayBuffer());
};
