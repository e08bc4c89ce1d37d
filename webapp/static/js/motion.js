// Compares the camera's pictures: whether anything has moved, and how far the whole picture has slid.
const LONG_SIDE = 160;
const REACH = 5;
// Two pictures differ if so many of their pixels do by so many levels.
const [PIXELS, LEVELS] = [6, 22];
const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

// Returns a small copy of the picture, and how many of the video's pixels one of its own spans.
export function thumbnail(video) {
  const scale = Math.max(video.videoWidth, video.videoHeight) / LONG_SIDE;
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side / scale));
  Object.assign(pen.canvas, { width, height });
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(video, 0, 0, width, height);
  return { width, height, scale, data: pen.getImageData(0, 0, width, height).data };
}

// Whether two thumbnails differ, once a change of light is taken out. Each colour counts, as a green back and a
// face can have the same level of green.
export function differ(before, after) {
  if (before.width !== after.width) return true;
  const [was, now] = [before.data, after.data];
  const gains = [0, 1, 2].map((colour) => {
    const ratios = new Float32Array(was.length >> 6).map(
      (_, at) => (now[60 * at + colour] + 8) / (was[60 * at + colour] + 8),
    );
    return ratios.sort()[ratios.length >> 1];
  });
  const hasChanged = (at) => Math.abs(now[at] + 8 - gains[at % 4] * (was[at] + 8)) > LEVELS;
  let changed = 0;
  for (let at = 0; at < was.length; at += 4) if (hasChanged(at) || hasChanged(at + 1) || hasChanged(at + 2)) changed++;
  return changed >= PIXELS;
}

function difference(before, after, across, down) {
  const { width, height } = before;
  let sum = 0;
  for (let y = REACH + 1; y < height - REACH - 1; y++) {
    for (let x = REACH + 1; x < width - REACH - 1; x++) {
      sum += (before.data[(y * width + x) * 4 + 1] - after.data[((y + down) * width + x + across) * 4 + 1]) ** 2;
    }
  }
  return sum;
}

// Returns how far right and down the picture moved between two thumbnails, in the video's pixels.
export function slide(before, after) {
  const at = (across, down) => difference(before, after, across, down);
  let [x, y, least] = [0, 0, at(0, 0)];
  if (!least || before.width !== after.width) return [0, 0];
  for (let down = -REACH; down <= REACH; down++) {
    for (let across = -REACH; across <= REACH; across++) {
      const sum = at(across, down);
      if (sum < least) [x, y, least] = [across, down, sum];
    }
  }
  // The lowest point of a parabola through the best step and its neighbours gives the fraction of a pixel.
  const fraction = (less, more) => (Math.min(less, more) > least ? (less - more) / (less + more - 2 * least) / 2 : 0);
  return [x + fraction(at(x - 1, y), at(x + 1, y)), y + fraction(at(x, y - 1), at(x, y + 1))].map(
    (step) => step * after.scale,
  );
}
