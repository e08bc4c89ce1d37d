"""Invented pictures for court cards, jokers, aces and backs."""

import math
import string

from PIL import Image, ImageChops, ImageDraw, ImageOps

from pokergrid.models.training.scenes.lettering import installed_fonts, stamp, word_mask
from pokergrid.models.training.scenes.pips import pip_masks
from pokergrid.models.training.scenes.rng import Colour, Rng

COURT_COLOURS = [(200, 30, 40), (235, 190, 40), (35, 60, 150), (25, 25, 30)]


def scribble(canvas: Image.Image, rng: Rng, colours: list[Colour], count: int, reach: float) -> None:
    """Strews shapes and hatching, each up to `reach` pixels across."""
    pen = ImageDraw.Draw(canvas)
    for _ in range(count):
        x, y, colour = rng.random() * canvas.width, rng.random() * canvas.height, rng.choice(colours)
        across, down = rng.uniform(2, reach / 2), rng.uniform(2, reach / 2)
        box = (x - across, y - down, x + across, y + down)
        match rng.randrange(5):
            case 0:
                pen.ellipse(box, colour, rng.choice(colours))
            case 1:
                pen.arc(box, rng.uniform(0, 360), rng.uniform(0, 360), colour, rng.randint(1, 4))
            case 2:
                lean = rng.uniform(-across, across)
                for step in range(0, int(across) + 1, 4):
                    pen.line((x + step, y, x + step + lean, y + down), colour)
            case _:
                points = [(x + rng.uniform(-across, across), y + rng.uniform(-down, down)) for _ in range(4)]
                pen.polygon(points, colour, rng.choice(colours))


def figure(rng: Rng, size: tuple[int, int], paper: Colour, colours: list[Colour]) -> Image.Image:
    """A crowned head on a patterned robe."""
    width, height = size
    canvas = Image.new("RGB", size, paper)
    robe = Image.new("RGB", size, rng.choice(colours))
    scribble(robe, rng, [*colours, paper], 55, width * 0.5)
    x, y, radius = width * rng.uniform(0.5, 0.6), height * 0.36, width * rng.uniform(0.12, 0.19)
    shape = Image.new("L", size)
    outline = [(0, height), (width * rng.uniform(0, 0.2), y + radius * 1.6), (x, y), (width, y + radius * 1.5), size]
    ImageDraw.Draw(shape).polygon(outline, 255)
    canvas.paste(robe, mask=shape)
    pen, line = ImageDraw.Draw(canvas), colours[-1]
    pen.ellipse((x - radius * 1.35, y - radius, x + radius * 1.35, y + radius * 1.4), rng.choice(colours), line)
    pen.ellipse((x - radius, y - radius * 1.2, x + radius, y + radius * 1.2), paper, line, 2)
    for side in (-0.4, 0.4):
        pen.ellipse((x + side * radius - 2, y - 5, x + side * radius + 2, y - 1), line)
    pen.arc((x - radius / 2, y, x + radius / 2, y + radius * 0.7), 20, 160, line, 2)
    spikes = rng.choice((5, 7, 9))
    crown = [(x + radius * 2.6 * (i / (spikes - 1) - 0.5), y - radius * (2.1 - i % 2 * 0.7)) for i in range(spikes)]
    pen.polygon([(x - radius, y - radius * 0.7), *crown, (x + radius, y - radius * 0.7)], rng.choice(colours), line)
    return canvas


def double_ended(top: Image.Image) -> Image.Image:
    whole = Image.new("RGB", (top.width, top.height * 2))
    whole.paste(top)
    whole.paste(top.rotate(180), (0, top.height))
    return whole


def flourish(canvas: Image.Image, rng: Rng, colours: list[Colour], size: tuple[int, int]) -> None:
    """Symmetric engraving in an oval at the middle of the card."""
    corner = ((canvas.width - size[0]) // 2, (canvas.height - size[1]) // 2)
    patch = canvas.crop((*corner, corner[0] + size[0], corner[1] + size[1]))
    scribble(patch, rng, colours, rng.randint(40, 220), rng.uniform(12, 45))
    patch.paste(ImageOps.mirror(patch.crop((0, 0, size[0] // 2, size[1]))), (size[0] // 2, 0))
    oval = Image.new("L", size)
    ImageDraw.Draw(oval).ellipse((0, 0, *size), 255)
    canvas.paste(patch, corner, oval)


def small_print(canvas: Image.Image, rng: Rng, colour: Colour, y: float, height: float) -> None:
    font = rng.choice(installed_fonts().upright)
    letters = rng.choices(string.ascii_uppercase, k=rng.randint(4, 12))
    step = min(height * 0.8, canvas.width * 0.6 / len(letters))
    for place, letter in enumerate(letters):
        x = canvas.width / 2 + (place - len(letters) / 2 + 0.5) * step
        stamp(canvas, word_mask(letter, font), colour, (x, y), (step * 0.85, height))


def star(pen: ImageDraw.ImageDraw, centre: tuple[float, float], radius: float, colour: Colour) -> None:
    points = [(radius * (0.42 if i % 2 else 1), i * math.pi / 5) for i in range(10)]
    pen.polygon([(centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for r, a in points], colour)


def pattern(rng: Rng, size: tuple[int, int], colours: list[Colour], tile_size: int) -> Image.Image:
    """A mirrored tile, repeated."""
    quarter = Image.new("RGB", (tile_size, tile_size), colours[0])
    scribble(quarter, rng, colours, rng.randint(2, 5) + tile_size // 3, max(6, min(40, tile_size)))
    canvas = Image.new("RGB", (size[0] + 2 * tile_size, size[1] + 2 * tile_size))
    strip = Image.new("RGB", (canvas.width, tile_size))
    for x in range(0, canvas.width, tile_size):
        strip.paste(ImageOps.mirror(quarter) if x // tile_size % 2 else quarter, (x, 0))
    for y in range(0, canvas.height, tile_size):
        canvas.paste(ImageOps.flip(strip) if y // tile_size % 2 else strip, (0, y))
    return ImageChops.offset(canvas, size[0] // 2 % tile_size, size[1] // 2 % tile_size).crop((0, 0, *size))


def _scatter_pips(art: Image.Image, rng: Rng, colours: list[Colour]) -> None:
    """Draws suit signs on a back, as some real backs have, so that they are not mistaken for faces."""
    pips, size, only_border = list(pip_masks(rng).values()), rng.uniform(14, 34), rng.one_in(2)
    art.paste(art.crop((art.width // 3, art.height // 3, art.width // 3 + 1, art.height // 3 + 1)).resize(art.size))
    across, down = int(art.width / size / 1.3), int(art.height / size / 1.3)
    for column in range(across):
        for row in range(down):
            if not only_border or column in (0, across - 1) or row in (0, down - 1):
                at = ((column + 0.5) * art.width / across, (row + 0.5) * art.height / down)
                stamp(art, pips[(row + column) % 4], colours[0], at, (size, size), row > down / 2)
    stamp(art, rng.choice(pips), rng.colour(), (art.width / 2, art.height / 2), (size * 2.5, size * 2.5))


def back(rng: Rng, size: tuple[int, int]) -> Image.Image:
    paper = rng.colour(saturation=(0, 0.05), value=(0.92, 1))
    hue = rng.choice([(-0.03, 0.02), (0.56, 0.68), (0, 1)])
    ink = rng.colour(hue, (0.55, 1), (0.15, 0.85)) if not rng.one_in(6) else rng.colour(value=(0.05, 0.2))
    colours = [ink, paper, rng.choice([ink, paper, rng.colour()])]
    margin = 0 if rng.one_in(5) else rng.randint(8, 24)
    inner = (size[0] - 2 * margin, size[1] - 2 * margin)
    if rng.one_in(5):
        art = Image.new("RGB", inner, ink)
        scribble(art, rng, [rng.colour() for _ in range(5)], rng.randint(0, 60), rng.uniform(30, 220))
    else:
        art = pattern(rng, inner, colours, rng.choice([4, 5, 6, 8, 11, 16, 30, 60, 120]))
    for inset in rng.sample(range(0, 30, 5), rng.randint(0, 3)):
        box = (inset, inset, inner[0] - inset - 1, inner[1] - inset - 1)
        ImageDraw.Draw(art).rounded_rectangle(box, rng.randint(0, 12), None, rng.choice(colours), 3)
    if rng.one_in(2):
        flourish(art, rng, colours, (rng.randint(60, 150), rng.randint(60, 220)))
    if rng.one_in(5):
        _scatter_pips(art, rng, colours[1:])
    if rng.one_in(6):
        small_print(art, rng, paper, inner[1] * rng.uniform(0.2, 0.8), rng.uniform(15, 40))
    canvas = Image.new("RGB", size, paper)
    canvas.paste(art, (margin, margin))
    return canvas
