// In place of OpenCV: loops over RGB pictures in Python's memory. A picture is its address, width and height.

// Samples bilinearly through a homography. Beyond the edge lies the level `outside`, or for -1 the edge itself.
export function warp(heap, from, width, height, to, toWidth, toHeight, outside, a, b, c, d, e, f, g, h, i) {
  const [source, crop] = [heap.subarray(from, from + width * height * 3), heap.subarray(to)];
  const row = width * 3;
  for (let y = 0, next = 0; y < toHeight; y++) {
    for (let x = 0; x < toWidth; x++, next += 3) {
      const scale = 1 / (g * x + h * y + i);
      const u = (a * x + b * y + c) * scale;
      const v = (d * x + e * y + f) * scale;
      if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) {
        for (let colour = 0; colour < 3; colour++)
          crop[next + colour] = atEdge(source, width, height, u, v, colour, outside);
        continue;
      }
      // Whole numbers, in 256ths of a pixel, are several times quicker.
      const across = (u * 256) & 255;
      const down = (v * 256) & 255;
      for (let colour = 0, at = (v | 0) * row + (u | 0) * 3; colour < 3; colour++, at++) {
        const upper = source[at] * (256 - across) + source[at + 3] * across;
        const lower = source[at + row] * (256 - across) + source[at + row + 3] * across;
        crop[next + colour] = (upper * (256 - down) + lower * down + 32768) >> 16;
      }
    }
  }
}

function atEdge(source, width, height, u, v, colour, outside) {
  if (outside >= 0 && !(u > -1 && v > -1 && u < width && v < height)) return outside;
  let sum = 0.5;
  for (let y = Math.floor(v); y < v + 1; y++) {
    for (let x = Math.floor(u); x < u + 1; x++) {
      const at = Math.min(Math.max(y, 0), height - 1) * width + Math.min(Math.max(x, 0), width - 1);
      const isOutside = outside >= 0 && at !== y * width + x;
      sum += (isOutside ? outside : source[at * 3 + colour]) * (1 - Math.abs(u - x)) * (1 - Math.abs(v - y));
    }
  }
  return sum;
}

// Averages each square of four pixels.
export function halve(heap, from, width, to, toWidth, toHeight) {
  const [source, half, row] = [heap.subarray(from), heap.subarray(to), width * 3];
  for (let y = 0, next = 0; y < toHeight; y++) {
    for (let x = 0, at = 2 * y * row; x < toWidth; x++, at += 3) {
      for (let colour = 0; colour < 3; colour++, at++)
        half[next++] = (source[at] + source[at + 3] + source[at + row] + source[at + row + 3] + 2) >> 2;
    }
  }
}

// Reduces by averaging the area that each new pixel covers.
export function average(source, width, height, target, toWidth, toHeight) {
  const [across, down] = [width / toWidth, height / toHeight];
  const share = (pixel, start, length) => (Math.min(pixel + 1, start + length) - Math.max(pixel, start)) / length;
  const line = new Float32Array(width * 3);
  for (let y = 0, next = 0; y < toHeight; y++) {
    line.fill(0);
    for (let row = Math.floor(y * down); row < Math.min((y + 1) * down, height); row++) {
      const [weight, start] = [share(row, y * down, down), row * width * 3];
      for (let at = 0; at < line.length; at++) line[at] += source[start + at] * weight;
    }
    for (let at = 0; at < toWidth * 3; at++) {
      const left = ((at / 3) | 0) * across;
      let sum = 0.5;
      for (let x = left | 0; x < Math.min(left + across, width); x++)
        sum += line[x * 3 + (at % 3)] * share(x, left, across);
      target[next++] = Math.min(sum, 255);
    }
  }
}
