// Paints a sheet's PDF as a PNG, without the empty paper at the bottom.
// @ts-expect-error The build adds it.
import * as pdfjs from "./pdfjs/pdf.js";

const SCALE = 2.4;
const MARGIN = 36;
pdfjs.GlobalWorkerOptions.workerSrc = new URL("pdfjs/pdf.worker.js", import.meta.url).href;

export async function paintPdf(data) {
  const loading = pdfjs.getDocument({ data, isEvalSupported: false, useWasm: false });
  const page = await (await loading.promise).getPage(1);
  const viewport = page.getViewport({ scale: SCALE });
  const canvas = Object.assign(document.createElement("canvas"), { width: viewport.width, height: viewport.height });
  await page.render({ canvas, viewport }).promise;
  await loading.destroy();
  const pen = canvas.getContext("2d");
  const picture = pen.getImageData(0, 0, canvas.width, canvas.height);
  const lastInk = picture.data.findLastIndex((level) => level < 255) / 4 / canvas.width;
  canvas.height = Math.min(canvas.height, lastInk + MARGIN * SCALE);
  pen.putImageData(picture, 0, 0);
  return (await new Promise((resolve) => canvas.toBlob(resolve, "image/png"))).arrayBuffer();
}
