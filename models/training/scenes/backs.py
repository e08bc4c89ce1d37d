"""Card backs like those of real decks: fine lattices, pictures, adverts and plain colours."""

import numpy as np
from PIL import Image, ImageDraw

from pokergrid.models.training.scenes import artwork
from pokergrid.models.training.scenes.rng import Colour, Rng
from pokergrid.vision.arrays import Pixels

Size = tuple[int, int]


def draw_back(rng: Rng, size: Size, photo: Pixels | None) -> Pixels:
    """Returns a back of a random kind. A picture back may be cut from `photo`."""
    paper = rng.colour(saturation=(0, 0.08), value=(0.88, 1))
    ink = rng.colour(rng.choice([(-0.04, 0.02), (0.55, 0.68), (0, 1)]), (0.4, 1), (0.1, 0.9))
    margin = 0 if rng.one_in(2) else rng.randint(6, 28)
    inner = (size[0] - 2 * margin, size[1] - 2 * margin)
    # With no border, a pattern is told from a tablecloth by its edge alone, which takes the most practice.
    weights = [8, 3, 2, 6, 4, 3, 1] if margin else [9, 7, 4, 2, 2, 1, 1]
    kind = rng.choices(["lattice", "tartan", "cloth", "engraving", "picture", "advert", "plain"], weights)[0]
    if kind == "lattice":
        art = _lattice(rng, inner, ink, rng.choice([paper, paper, rng.colour()]))
    elif kind == "tartan":
        art = _tartan(rng, inner, paper)
    elif kind == "cloth" and photo is not None:
        art = Image.fromarray(photo).rotate(rng.choice([0, 90])).resize(inner)
    elif kind == "engraving":
        art = _engraving(rng, inner, ink, paper)
    elif kind == "picture":
        art = _picture(rng, inner, photo)
    else:
        art = Image.new("RGB", inner, ink if kind == "plain" or not rng.one_in(4) else paper)
    if kind == "advert" or rng.one_in(8):
        _add_logo(art, rng, rng.choice([paper, rng.colour()]))
    for inset in rng.sample(range(0, 24, 4), rng.choice([0, 0, 1, 2, 3])):
        box = (inset, inset, inner[0] - inset - 1, inner[1] - inset - 1)
        ImageDraw.Draw(art).rounded_rectangle(box, rng.randint(0, 14), None, rng.choice([ink, paper]), 2)
    canvas = Image.new("RGB", size, paper if not rng.one_in(8) else rng.colour())
    canvas.paste(art, (margin, margin))
    return np.asarray(canvas)


def _lattice(rng: Rng, size: Size, ink: Colour, ground: Colour) -> Image.Image:
    """Returns diamonds, checks or dots in two colours."""
    y, x = np.indices(size[::-1], np.float32) - np.array(size[::-1], np.float32)[:, None, None] / 2
    period, slope = rng.uniform(5, 60 if rng.one_in(2) else 26), rng.choice([1, rng.uniform(0.5, 1)])
    axes = (x, y) if rng.one_in(4) else (x + y * slope, x - y * slope)
    first, second = (np.cos(axis * 2 * np.pi / period) for axis in axes)
    wave = rng.choice([np.maximum(first, second), first * second, (first + second) / 2])
    if rng.one_in(2):
        wave = wave + 0.6 * np.cos(axes[0] * np.pi / period / 2) * np.cos(axes[1] * np.pi / period / 2)
    share = np.clip((wave - np.quantile(wave[::3, ::3], rng.uniform(0.35, 0.85))) * 3 + 0.5, 0, 1)[..., None]
    return Image.fromarray((np.array(ink) * (1 - share) + np.array(ground) * share).astype(np.uint8))


def _tartan(rng: Rng, size: Size, paper: Colour) -> Image.Image:
    """Returns stripes of a few colours and widths, crossing at any angle."""
    inks = [paper, *(rng.colour(saturation=(0.1, 1), value=(0.2, 0.9)) for _ in range(rng.randint(1, 3)))]
    threads = np.repeat(
        [paper, *rng.choices(inks, k=(count := rng.randint(3, 14)))], rng.arrays.integers(1, 8, count + 1), 0
    )
    y, x = np.indices(size[::-1])
    slope = rng.uniform(0.4, 1.2)
    axes = (x, y) if rng.one_in(4) else (x + y * slope, x - y * slope)
    return Image.fromarray(np.mean([threads[axis.astype(int) % len(threads)] for axis in axes], 0).astype(np.uint8))


def _engraving(rng: Rng, size: Size, ink: Colour, paper: Colour) -> Image.Image:
    """Returns fine scrollwork with one or two medallions, the same both ways up."""
    art = artwork.pattern(rng, size, [ink, ink, paper], rng.choice([8, 14, 30, 60, 110]))
    pen, radius = ImageDraw.Draw(art), rng.uniform(25, 60)
    for height in rng.choice([(), (0.5,), (0.28, 0.72)]):
        middle = (size[0] / 2, size[1] * height)
        pen.circle(middle, radius, rng.choice([ink, paper]), paper, 3)
        for ring in range(rng.randint(0, 4)):
            pen.circle(middle, radius * (0.85 - 0.18 * ring), None, rng.choice([ink, paper]), rng.randint(1, 5))
        artwork.star(pen, middle, radius * rng.uniform(0.2, 0.7), rng.choice([ink, paper]))
    return artwork.double_ended(art.crop((0, 0, size[0], size[1] // 2))).resize(size)


def _picture(rng: Rng, size: Size, photo: Pixels | None) -> Image.Image:
    """Returns a one-way picture, as souvenir decks have."""
    sky, ground = np.array(rng.colour()), np.array(rng.colour())
    share = np.clip(np.linspace(-1, 2, size[1])[:, None] + rng.smooth_noise(size, (4, 5)) * 0.5, 0, 1)[..., None]
    art = Image.fromarray((sky * (1 - share) + ground * share).astype(np.uint8))
    if photo is not None and rng.one_in(2):
        art = Image.blend(art, Image.fromarray(photo).resize(size), rng.uniform(0.5, 1))
    artwork.scribble(art, rng, [rng.colour() for _ in range(5)], rng.randint(2, 50), rng.uniform(30, 200))
    return art


def _add_logo(art: Image.Image, rng: Rng, colour: Colour) -> None:
    if rng.one_in(2):
        artwork.flourish(art, rng, [colour, rng.colour()], (rng.randint(50, 150), rng.randint(50, 150)))
    for _ in range(rng.randint(1, 3)):
        artwork.small_print(art, rng, colour, art.height * rng.uniform(0.15, 0.85), rng.uniform(14, 48))
