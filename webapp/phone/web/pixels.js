// In place of OpenCV: two loops over RGB pictures in Python's memory. A picture is its address, width and height.

// Samples bilinearly through a homography. Beyond the edge lies the level `outside`, or for -1 the edge itself.
export function warp(heap, from, width, height, to, toWidth, toHeight, outside, a, b, c, d, e, f, g, h, i) {
  const row = width * 3;
  const level = (x, y, colour) => {
    if (outside >= 0 && (x < 0 || y < 0 || x >= width || y >= height)) return outside;
    return heap[from + Math.min(Math.max(y, 0), height - 1) * row + Math.min(Math.max(x, 0), width - 1) * 3 + colour];
  };
  for (let y = 0; y < toHeight; y++) {
    for (let x = 0; x < toWidth; x++) {
      const scale = 1 / (g * x + h * y + i);
      const u = (a * x + b * y + c) * scale;
      const v = (d * x + e * y + f) * scale;
      const left = Math.floor(u) | 0;
      const top = Math.floor(v) | 0;
      const across = u - left;
      const down = v - top;
      const isInside = left >= 0 && top >= 0 && left < width - 1 && top < height - 1;
      for (let colour = 0, at = from + top * row + left * 3; colour < 3; colour++, at++) {
        const p = isInside ? heap[at] : level(left, top, colour);
        const q = isInside ? heap[at + 3] : level(left + 1, top, colour);
        const r = isInside ? heap[at + row] : level(left, top + 1, colour);
        const s = isInside ? heap[at + row + 3] : level(left + 1, top + 1, colour);
        heap[to++] = (p + (q - p) * across) * (1 - down) + (r + (s - r) * across) * down + 0.5;
      }
    }
  }
}

// Reduces by averaging the area that each new pixel covers.
export function average(heap, from, width, height, to, toWidth, toHeight) {
  const [across, down] = [width / toWidth, height / toHeight];
  const share = (pixel, start, length) => (Math.min(pixel + 1, start + length) - Math.max(pixel, start)) / length;
  const line = new Float32Array(width * 3);
  for (let y = 0; y < toHeight; y++) {
    line.fill(0);
    for (let row = Math.floor(y * down); row < Math.min((y + 1) * down, height); row++) {
      const [weight, start] = [share(row, y * down, down), from + row * width * 3];
      for (let at = 0; at < line.length; at++) line[at] += heap[start + at] * weight;
    }
    for (let at = 0; at < toWidth * 3; at++) {
      const left = ((at / 3) | 0) * across;
      let sum = 0.5;
      for (let x = left | 0; x < Math.min(left + across, width); x++)
        sum += line[x * 3 + (at % 3)] * share(x, left, across);
      heap[to++] = Math.min(sum, 255);
    }
  }
}
