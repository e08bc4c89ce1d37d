"""A phone held over the table: where it looks from, and what light, lens and JPEG do to the picture."""

import math
from functools import cache

import cv2
import numpy as np

from pokergrid.models.training.scenes.rng import Rng
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.polygons import transform


def _spin(degrees: float) -> Numbers:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _shift(x: float, y: float, scale: float = 1) -> Numbers:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]])


def choose_view(
    rng: Rng, subject: Points, size: tuple[int, int], fill: float, max_tilt: float, min_tilt: float = 0
) -> Numbers:
    """Returns a homography from table to picture in which the subject takes up `fill` of the frame."""
    centre = (subject.min(0) + subject.max(0)) / 2
    distance = max(np.ptp(subject, axis=0).max() / fill * rng.uniform(1, 1.8), 4)
    tilt = math.radians(rng.uniform(min_tilt, max_tilt) if rng.one_in(1.7) or min_tilt else rng.uniform(0, 15))
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    bearing = rng.uniform(0, 360) if rng.one_in(5) else rng.choice([0, 0, 90]) + rng.gauss(0, 5)
    view = _spin(rng.gauss(0, 3)) @ lean @ _spin(bearing) @ _shift(*-centre)
    width, height = np.ptp(transform(view, subject), axis=0)
    # People mostly turn the phone so that the cards fit the frame.
    if rng.one_in(1.15 if (height > width) == (size[0] > size[1]) else 10):
        view = _spin(rng.choice([90, 270])) @ view
    seen = transform(view, subject)
    scale = fill * (np.array(size) / np.ptp(seen, axis=0)).min()
    slack = np.array(size) - np.ptp(seen, axis=0) * scale
    x, y = slack * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)) - seen.min(0) * scale
    return _shift(x, y, scale) @ view


def apply_camera(rng: Rng, picture: Pixels, card_width: float, harshness: float) -> Pixels:
    """Returns the picture after light, lens, noise and JPEG. `harshness` runs from 0, for the best, to 1."""
    picture = _glare(rng, _light(rng, picture, harshness), harshness)
    picture = _lens(rng, picture, min(card_width, 160) / 100, harshness)
    grain, strength = grain_for(rng, picture), rng.random() ** 2 * (0.1 + 0.3 * harshness)
    picture = cv2.addWeighted(picture, 1, grain, strength, -128 * strength)
    if rng.one_in(4 / max(harshness, 1e-6)):
        picture = _as_video(rng, picture, min(card_width, 160) / 100)
    return _as_jpeg(picture, int(rng.uniform(90 - 55 * harshness, 95)))


def _as_video(rng: Rng, picture: Pixels, scale: float) -> Pixels:
    """Returns the picture as a video codec leaves it: in blocks, and with the colour drained from thin print."""
    size = picture.shape[1::-1]
    light, *colours = cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb))
    colours = [cv2.GaussianBlur(each, (0, 0), sigma) for sigma in [rng.uniform(1, 4) * scale] for each in colours]
    picture = cv2.cvtColor(cv2.merge([light, *colours]), cv2.COLOR_YCrCb2RGB)
    shrink = max(1, rng.uniform(0.8, 1.6) * scale)
    small = cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return cv2.resize(_as_jpeg(small, rng.randint(25, 70)), size)


def _as_jpeg(picture: Pixels, quality: int) -> Pixels:
    _, encoded = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.cvtColor(np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR)), cv2.COLOR_BGR2RGB)


def grain_for(rng: Rng, picture: Pixels) -> Pixels:
    """Returns a sensor's noise, about a level of 128, at the picture's size."""
    x, y = rng.randrange(200), rng.randrange(200)
    return _grain()[y : y + picture.shape[0], x : x + picture.shape[1]]


@cache
def _grain() -> Pixels:
    return np.random.default_rng(0).normal(128, 28, (2300, 2900, 3)).clip(0, 255).astype(np.uint8)


def _light(rng: Rng, picture: Pixels, harshness: float) -> Pixels:
    height, width = picture.shape[:2]
    small = (width // 6, height // 6)
    level = np.exp(rng.smooth_noise(small, (3, 3)) * rng.uniform(0.02, 0.08 + 0.25 * harshness))
    level *= rng.uniform(0.9 - 0.55 * harshness, 1.1)
    for _ in range(rng.choice([0, 0, 1, 2])):
        shadow = (rng.smooth_noise(small, (rng.randint(2, 6), rng.randint(2, 6))) > 0.4).astype(np.float32)
        softness = rng.choice([1, 3, 7, 15])
        level *= 1 - cv2.blur(shadow, (softness, softness)) * rng.uniform(0.1, 0.2 + 0.45 * harshness)
    warmth = max(-0.25, rng.gauss(0.04, 0.05 + 0.13 * harshness))
    cast = np.exp(np.array([warmth * 0.6, rng.gauss(0, 0.04), -warmth * 1.2]))
    light = cv2.merge([cv2.convertScaleAbs(level, alpha=128 * gain) for gain in cast / cast.max()])
    lit = cv2.multiply(picture, cv2.resize(light, (width, height)), scale=1 / 128)
    haze, gamma = rng.random() ** 3 * 0.25 * harshness, math.exp(rng.gauss(0, 0.18))
    lit = cv2.LUT(lit, ((haze + (1 - haze) * np.linspace(0, 1, 256) ** gamma) * 255).astype(np.uint8))
    saturation = rng.uniform(1 - 0.45 * harshness, 1.25) if not rng.one_in(60 / max(harshness, 1e-6)) else 0
    return cv2.transform(lit, np.eye(3) * saturation + np.array([[0.3, 0.59, 0.11]]) * (1 - saturation))


def _glare(rng: Rng, picture: Pixels, harshness: float) -> Pixels:
    if not rng.one_in(3.5):
        return picture
    height, width = picture.shape[:2]
    cells = (rng.randint(3, 10), rng.randint(3, 10))
    spots = np.clip(rng.smooth_noise((width // 8, height // 8), cells) - 0.6, 0, 1) * rng.uniform(0.1, 0.75) * harshness
    veil = cv2.resize(cv2.cvtColor(cv2.convertScaleAbs(spots, alpha=255), cv2.COLOR_GRAY2RGB), (width, height))
    return cv2.add(picture, cv2.multiply(cv2.bitwise_not(picture), veil, scale=1 / 255))


def _lens(rng: Rng, picture: Pixels, scale: float, harshness: float) -> Pixels:
    if rng.one_in(7):
        length = rng.uniform(1, 1 + 2.2 * harshness) * scale
        smear = np.zeros((11, 11), np.float32)
        x, y = (_spin(rng.uniform(0, 180))[:2, 0] * length).round().astype(int).tolist()
        cv2.line(smear, (5 - x, 5 - y), (5 + x, 5 + y), 1)
        return cv2.filter2D(picture, -1, smear / smear.sum())
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.random() ** 2 * (0.4 + 1.2 * harshness) * scale)
    if rng.one_in(3):
        amount = rng.uniform(0.3, 1.3)
        return cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
    return picture
