"""Synthetic hand-held video, made from one picture of a table."""

import cv2
import numpy as np

SIZE = (1920, 1080)


def view(picture, middle=(0.5, 0.5), height=1.0, degrees=0.0, blur=0.0, glare=None):
    """One frame. `middle` and `height` are shares of the picture, `glare` of the frame, and `blur` is in pixels."""
    centre = np.multiply(middle, picture.shape[1::-1])
    motion = cv2.getRotationMatrix2D(centre.tolist(), degrees, SIZE[1] / height / len(picture))
    motion[:, 2] += np.divide(SIZE, 2) - centre
    edge = np.median(picture[:8], (0, 1)).tolist()
    frame = cv2.warpAffine(picture, motion, SIZE, borderValue=edge)
    if blur >= 2:
        frame = cv2.blur(frame, (round(blur), max(1, round(blur / 3))))
    if glare:
        across, down = (
            np.exp(-(((np.arange(side) - at * side) / 95) ** 2)) for at, side in zip(glare, SIZE, strict=True)
        )
        light = (np.outer(down, across) * 700).clip(0, 255).astype(np.uint8)
        frame = cv2.add(frame, cv2.merge([light] * 3))
    return frame


def hand_held(picture, seed, count):
    """Frames with shake, blur, and a patch of glare that wanders over the cards."""
    rng, middle, degrees = np.random.default_rng(seed), np.array([0.5, 0.5]), 0.0
    phase = rng.uniform(0, 6.3)
    for number in range(count):
        middle += rng.normal(0, 0.008, 2) + (0.5 - middle) * 0.3
        degrees += rng.normal(0, 0.8) - degrees * 0.3
        glare = (0.5 + 0.17 * np.sin(phase + number * 0.6), 0.5 + 0.3 * np.cos(phase * 2 + number * 0.45))
        yield view(picture, middle, 1.02, degrees, rng.exponential(2.5), glare)


def as_jpeg(frame):
    return cv2.imencode(".jpg", frame[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def write_video(path, frames, rate=1):
    """Writes the Y4M that Chromium plays, in a loop, as its camera."""
    with path.open("wb") as video:
        video.write(f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            video.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
