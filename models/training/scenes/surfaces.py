"""What the cards lie on, and what lies among them."""

import string

import cv2
import numpy as np
from PIL import Image, ImageDraw

from pokergrid.models.training.scenes import artwork, hands
from pokergrid.models.training.scenes.lettering import stamp
from pokergrid.models.training.scenes.pips import pip_masks
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Sources, load_picture
from pokergrid.vision.arrays import Pixels

SIZE = (512, 512)
PRINT = string.ascii_letters + string.digits + " " * 14


def surface(rng: Rng, sources: Sources) -> Pixels:
    if not sources.tables or (sources.adds_drawings and rng.one_in(1.8)):
        return rng.choice([plain, plain, wood, wood, knit, checks, dots, ornament, play_mat, newspaper])(rng)
    texture = load_picture(rng.choice(sources.tables))
    if sources.adds_drawings and rng.one_in(3):
        return cv2.transform(texture, np.diag(np.array(rng.colour(value=(0.4, 1))) / 200))
    return texture


def _shaded(colour: tuple[int, int, int], shade: Pixels) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour])


def plain(rng: Rng) -> Pixels:
    """Felt, cloth or laminate; a third of them as white as the cards."""
    colour = rng.colour(saturation=(0, 0.12), value=(0.75, 1)) if rng.one_in(3) else rng.colour()
    weave = rng.smooth_noise(SIZE, (256, 256)) * rng.uniform(0, 0.07)
    return _shaded(colour, 1 + weave + rng.smooth_noise(SIZE, (9, 9)) * rng.uniform(0, 0.05))


def wood(rng: Rng) -> Pixels:
    rings = np.sin(rng.smooth_noise(SIZE, (2, rng.randint(4, 14))) * rng.uniform(4, 25)) * rng.uniform(0.02, 0.2)
    shade = 1 + rings + rng.smooth_noise(SIZE, (8, 256)) * rng.uniform(0.02, 0.1)
    if rng.one_in(3):
        shade[:: rng.randint(40, 200)] *= 0.3
    return _shaded(rng.colour((0.02, 0.11), (0.25, 0.8), (0.25, 0.9)), shade)


def knit(rng: Rng) -> Pixels:
    """Wool, wicker and carpet: ridges with deep shadows between them, in bands of two colours."""
    y, x = np.indices(SIZE, np.float32)
    period, zigzag = rng.uniform(1.5, 6), np.abs(x % (width := rng.uniform(12, 120)) - width / 2)
    ridges = np.sin((y + zigzag) / period + rng.smooth_noise(SIZE, (40, 40))) * np.sin(x / period * rng.uniform(0.2, 1))
    shade = (1 + ridges * rng.uniform(0.2, 0.7) + rng.smooth_noise(SIZE, (200, 200)) * 0.15).clip(0)
    bands = ((y + zigzag) // rng.uniform(40, 260) % 2)[..., None]
    return np.where(bands, *(_shaded(rng.colour(value=(0.15, 0.8)), shade) for _ in range(2)))


def checks(rng: Rng) -> Pixels:
    """Gingham, stripes and tiles, some of them the size of a card."""
    period, share = rng.randint(12, 130), rng.choice([0.5, 0.5, rng.uniform(0.05, 0.3)])
    across = (np.arange(SIZE[0]) % period < period * share)[None]
    down = (np.arange(SIZE[1]) % int(period * rng.choice([1, 1, 1.4])) < period * share)[:, None]
    mix = rng.choice([across / 2 + down / 2, across ^ down, across | down, across + down * 0])
    ground = rng.colour(saturation=(0, 0.2), value=(0.8, 1)) if rng.one_in(1.5) else rng.colour()
    palette = np.linspace(ground, rng.colour(), 3).astype(np.uint8)
    return palette[(mix * 2).astype(int)]


def dots(rng: Rng) -> Pixels:
    canvas = Image.new("RGB", SIZE, rng.colour())
    pen, step, colour = ImageDraw.Draw(canvas), rng.randint(20, 90), rng.colour(value=(0.5, 1))
    radius, as_stars = step * rng.uniform(0.12, 0.4), rng.one_in(3)
    for row, y in enumerate(range(0, SIZE[1] + step, step)):
        for x in range(row % 2 * step // 2, SIZE[0] + step, step):
            if as_stars:
                artwork.star(pen, (x, y), radius, colour)
            else:
                pen.circle((x, y), radius, colour)
    return np.asarray(canvas)


def ornament(rng: Rng) -> Pixels:
    colours = [rng.colour() for _ in range(rng.randint(2, 5))]
    return np.asarray(artwork.pattern(rng, SIZE, colours, rng.randint(10, 130)))


def play_mat(rng: Rng) -> Pixels:
    canvas = Image.fromarray(plain(rng))
    colours = [*(rng.colour() for _ in range(rng.randint(1, 6))), (240, 240, 235)]
    artwork.scribble(canvas, rng, colours, rng.randint(15, 300), rng.uniform(25, 140))
    for _ in range(rng.randint(0, 5)):
        artwork.small_print(canvas, rng, rng.choice(colours), rng.uniform(0, 512), rng.uniform(10, 50))
    return np.asarray(canvas)


def newspaper(rng: Rng) -> Pixels:
    """Columns of print with headlines, boxes and pictures, on paper as pale as a card."""
    canvas = Image.new("RGB", SIZE, rng.colour((0.08, 0.16), (0, 0.15), (0.75, 0.98)))
    pen, column, ink = ImageDraw.Draw(canvas), rng.randint(60, 170), rng.colour(value=(0.05, 0.3))
    for left in range(4, SIZE[0], column):
        y, right = 0, left + column - 8
        while y < SIZE[1]:
            height, size = rng.randint(20, 110), rng.choice([5, 5, 6, 8, rng.randint(12, 40)])
            if rng.one_in(5):
                canvas.paste(artwork.figure(rng, (column - 8, height + 20), ink, [rng.colour(), ink]), (left, y))
                height += 20
            else:
                block = Image.new("L", (column - 8, height))
                lines = ("".join(rng.choices(PRINT, k=2 * column // size)) for _ in range(height // size))
                ImageDraw.Draw(block).text((0, 0), "\n".join(lines), 255, spacing=1, font_size=size)
                canvas.paste(ink if not rng.one_in(8) else (200, 30, 40), (left, y), block)
            if rng.one_in(3):
                pen.rectangle((left - 2, y - 2, right + 2, y + height + 2), None, ink)
            y += height + 6
    return np.asarray(canvas)


def mat(rng: Rng, sources: Sources) -> Pixels:
    """Returns something flat that cards can lie on, in RGBA: a placemat, a tray, or a box drawn on the table."""
    canvas = Image.fromarray(surface(rng, sources)).resize((256, 256)).convert("RGBA")
    shape, radius = Image.new("L", canvas.size), rng.randint(0, 30)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, 255, 255), radius, rng.choice([0, 40, 255, 255]))
    canvas.putalpha(shape)
    if rng.one_in(1.5):
        ImageDraw.Draw(canvas).rounded_rectangle((0, 0, 255, 255), radius, None, rng.colour(), rng.randint(1, 5))
    return np.asarray(canvas)


def clutter(rng: Rng) -> tuple[Pixels, tuple[float, float]]:
    """Returns an object that is not a card, as an RGBA picture, with its size in card widths."""
    canvas = Image.new("RGBA", (160, 160))
    pen, colour, white = ImageDraw.Draw(canvas), rng.colour(), (240, 240, 235)
    kind = rng.choice(["chip", "chip", "chip", "hand", "paper", "phone", "phone", "pen", "blob", "blob", "box"])
    across = rng.uniform(0.6, 2.2)
    size = (across, across * rng.uniform(0.7, 1.5))
    if kind == "chip":
        pen.circle((80, 80), 78, colour)
        for angle in range(0, 360, 60):
            pen.arc((2, 2, 158, 158), angle, angle + 22, white, 18)
        pen.circle((80, 80), 44, rng.choice([colour, white]), white, 3)
        if rng.one_in(2):
            pips, ink = list(pip_masks(rng).values()), rng.choice([colour, (30, 30, 30), (200, 30, 40)])
            stamp(canvas, rng.choice(pips), ink, (80, 80), (36, 36))
            for turn in np.linspace(0, 2 * np.pi, rng.randint(0, 9), endpoint=False):
                stamp(canvas, rng.choice(pips), ink, (80 + 50 * np.cos(turn), 80 + 50 * np.sin(turn)), (16, 16))
        size = (rng.uniform(0.6, 0.8),) * 2
    elif kind == "hand":
        picture, size = hands.hand(rng)
        return picture[: len(picture) * 2 // 3], (size[0] * 0.8, size[1] * 0.55)
    elif kind == "paper":
        pen.rectangle((0, 0, 160, 160), rng.colour(saturation=(0, 0.3), value=(0.85, 1)))
        for y in range(15, 150, rng.randint(12, 70)):
            artwork.small_print(canvas, rng, (40, 40, 60), y, rng.uniform(4, 9))
        size = (rng.uniform(1.2, 3.3), rng.uniform(2.4, 4.5))
    elif kind == "phone":
        body = rng.colour(value=(0.02, 0.2)) if rng.one_in(1.5) else colour
        pen.rounded_rectangle((0, 0, 159, 159), 12, body, rng.choice([colour, white]), rng.randint(1, 6))
        if rng.one_in(2):
            pen.rounded_rectangle((12, 8, rng.randint(40, 70), rng.randint(22, 40)), 6, (20, 20, 25))
        size = (across := rng.uniform(0.95, 1.3), across * rng.uniform(1.8, 2.2))
    elif kind == "pen":
        pen.rectangle((0, 0, 160, 160), colour)
        size = (rng.uniform(0.12, 0.3), 2.3)
    elif kind == "box":
        pen.rectangle((0, 0, 160, 160), colour)
        artwork.scribble(canvas, rng, [rng.colour(), white], 6, 70)
        for y in (30, 120):
            artwork.small_print(canvas, rng, white, y, rng.uniform(12, 26))
        size = (rng.uniform(1.1, 2), rng.uniform(0.5, 2.2))
    else:
        pen.circle((80, 80), 78, rng.choice([colour, white]))
        artwork.flourish(canvas, rng, [colour, rng.colour()], (rng.randint(20, 150),) * 2)
    return np.asarray(canvas), size
