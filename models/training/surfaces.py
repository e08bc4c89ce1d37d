"""What the cards lie on, and what lies among them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from pokergrid.models.training import artwork
from pokergrid.models.training.chance import Chance
from pokergrid.models.training.lettering import stamp
from pokergrid.models.training.pips import pip_masks
from pokergrid.models.training.sources import Sources, load_picture
from pokergrid.vision.arrays import Pixels

SIZE = (512, 512)


def surface(chance: Chance, sources: Sources) -> Pixels:
    if not sources.tables or (sources.draws_too and chance.one_in(1.8)):
        return chance.choice([plain, plain, wood, wood, knit, checks, dots, ornament, play_mat])(chance)
    texture = load_picture(chance.choice(sources.tables))
    if sources.draws_too and chance.one_in(3):
        return cv2.transform(texture, np.diag(np.array(chance.colour(value=(0.4, 1))) / 200))
    return texture


def _shaded(colour: tuple[int, int, int], shade: Pixels) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour])


def plain(chance: Chance) -> Pixels:
    """Felt, cloth or laminate; a third of them as white as the cards."""
    colour = chance.colour(saturation=(0, 0.12), value=(0.75, 1)) if chance.one_in(3) else chance.colour()
    weave = chance.clouds(SIZE, (256, 256)) * chance.uniform(0, 0.07)
    return _shaded(colour, 1 + weave + chance.clouds(SIZE, (9, 9)) * chance.uniform(0, 0.05))


def wood(chance: Chance) -> Pixels:
    rings = np.sin(chance.clouds(SIZE, (2, chance.randint(4, 14))) * chance.uniform(4, 25)) * chance.uniform(0.02, 0.2)
    shade = 1 + rings + chance.clouds(SIZE, (8, 256)) * chance.uniform(0.02, 0.1)
    if chance.one_in(3):
        shade[:: chance.randint(40, 200)] *= 0.3
    return _shaded(chance.colour((0.02, 0.11), (0.25, 0.8), (0.25, 0.9)), shade)


def knit(chance: Chance) -> Pixels:
    """Wool, wicker and carpet: ridges with deep shadows between them, in bands of two colours."""
    y, x = np.indices(SIZE, np.float32)
    period, zigzag = chance.uniform(1.5, 6), np.abs(x % (width := chance.uniform(12, 120)) - width / 2)
    ridges = np.sin((y + zigzag) / period + chance.clouds(SIZE, (40, 40))) * np.sin(x / period * chance.uniform(0.2, 1))
    shade = (1 + ridges * chance.uniform(0.2, 0.7) + chance.clouds(SIZE, (200, 200)) * 0.15).clip(0)
    bands = ((y + zigzag) // chance.uniform(40, 260) % 2)[..., None]
    return np.where(bands, *(_shaded(chance.colour(value=(0.15, 0.8)), shade) for _ in range(2)))


def checks(chance: Chance) -> Pixels:
    """Gingham, stripes and tiles, some of them the size of a card."""
    period, share = chance.randint(12, 130), chance.choice([0.5, 0.5, chance.uniform(0.05, 0.3)])
    across = (np.arange(SIZE[0]) % period < period * share)[None]
    down = (np.arange(SIZE[1]) % int(period * chance.choice([1, 1, 1.4])) < period * share)[:, None]
    mix = chance.choice([across / 2 + down / 2, across ^ down, across | down, across + down * 0])
    ground = chance.colour(saturation=(0, 0.2), value=(0.8, 1)) if chance.one_in(1.5) else chance.colour()
    palette = np.linspace(ground, chance.colour(), 3).astype(np.uint8)
    return palette[(mix * 2).astype(int)]


def dots(chance: Chance) -> Pixels:
    canvas = Image.new("RGB", SIZE, chance.colour())
    pen, step, colour = ImageDraw.Draw(canvas), chance.randint(20, 90), chance.colour(value=(0.5, 1))
    radius, as_stars = step * chance.uniform(0.12, 0.4), chance.one_in(3)
    for row, y in enumerate(range(0, SIZE[1] + step, step)):
        for x in range(row % 2 * step // 2, SIZE[0] + step, step):
            if as_stars:
                artwork.star(pen, (x, y), radius, colour)
            else:
                pen.circle((x, y), radius, colour)
    return np.asarray(canvas)


def ornament(chance: Chance) -> Pixels:
    colours = [chance.colour() for _ in range(chance.randint(2, 5))]
    return np.asarray(artwork.pattern(chance, SIZE, colours, chance.randint(10, 130)))


def play_mat(chance: Chance) -> Pixels:
    canvas = Image.fromarray(plain(chance))
    colours = [*(chance.colour() for _ in range(chance.randint(1, 6))), (240, 240, 235)]
    artwork.scribble(canvas, chance, colours, chance.randint(15, 300), chance.uniform(25, 140))
    for _ in range(chance.randint(0, 5)):
        artwork.small_print(canvas, chance, chance.choice(colours), chance.uniform(0, 512), chance.uniform(10, 50))
    return np.asarray(canvas)


def clutter(chance: Chance) -> tuple[Pixels, tuple[float, float]]:
    """One thing that is no card, as an RGBA picture, with its size in card widths."""
    canvas = Image.new("RGBA", (160, 160))
    pen, colour, white = ImageDraw.Draw(canvas), chance.colour(), (240, 240, 235)
    kind = chance.choice(["chip", "chip", "chip", "hand", "paper", "phone", "pen", "blob", "blob", "box"])
    across = chance.uniform(0.6, 2.2)
    size = (across, across * chance.uniform(0.7, 1.5))
    if kind == "chip":
        pen.circle((80, 80), 78, colour)
        for angle in range(0, 360, 60):
            pen.arc((2, 2, 158, 158), angle, angle + 22, white, 18)
        pen.circle((80, 80), 44, chance.choice([colour, white]), white, 3)
        if chance.one_in(2):
            pips, ink = list(pip_masks(chance).values()), chance.choice([colour, (30, 30, 30), (200, 30, 40)])
            stamp(canvas, chance.choice(pips), ink, (80, 80), (36, 36))
            for turn in np.linspace(0, 2 * np.pi, chance.randint(0, 9), endpoint=False):
                stamp(canvas, chance.choice(pips), ink, (80 + 50 * np.cos(turn), 80 + 50 * np.sin(turn)), (16, 16))
        size = (chance.uniform(0.6, 0.8),) * 2
    elif kind == "hand":
        skin = chance.colour((0.03, 0.08), (0.25, 0.6), (0.35, 0.95))
        pen.ellipse((25, 60, 135, 165), skin)
        for finger in range(5):
            pen.line((45 + finger * 18, 100, 10 + finger * 35, 8 + abs(finger - 2) * 14), skin, 19)
        size = (1.8, 2.6)
    elif kind == "paper":
        pen.rectangle((0, 0, 160, 160), chance.colour(saturation=(0, 0.3), value=(0.85, 1)))
        for y in range(15, 150, chance.randint(12, 70)):
            artwork.small_print(canvas, chance, (40, 40, 60), y, chance.uniform(4, 9))
        size = (chance.uniform(1.2, 3.3), chance.uniform(2.4, 4.5))
    elif kind == "phone":
        pen.rounded_rectangle((0, 0, 159, 159), 12, chance.colour(value=(0.02, 0.2)), colour, 3)
        size = (1.15, 2.4)
    elif kind == "pen":
        pen.rectangle((0, 0, 160, 160), colour)
        size = (chance.uniform(0.12, 0.3), 2.3)
    elif kind == "box":
        pen.rectangle((0, 0, 160, 160), colour)
        artwork.scribble(canvas, chance, [chance.colour(), white], 6, 70)
        for y in (30, 120):
            artwork.small_print(canvas, chance, white, y, chance.uniform(12, 26))
        size = (chance.uniform(1.1, 2), chance.uniform(0.5, 2.2))
    else:
        pen.circle((80, 80), 78, chance.choice([colour, white]))
        artwork.flourish(canvas, chance, [colour, chance.colour()], (chance.randint(20, 150),) * 2)
    return np.asarray(canvas), size
