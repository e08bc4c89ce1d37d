"""Renders one synthetic photo of cards on a table, with the truth about each card."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from pokergrid.models.training.scenes import camera, surfaces
from pokergrid.models.training.scenes.drawn_deck import DrawnDeck
from pokergrid.models.training.scenes.layouts import Layout, Spot
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Deck, Sources
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.vision.arrays import Numbers, Pixels, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, UNIT_SQUARE, from_card, rolled, transform
from pokergrid.vision.reading import BACK

PADDING = 0.08
"""Clear room round a pasted picture, as a share of its size, for its shadow and its bow."""

Area = tuple[float, float, float, float]
"""(left, top, right, bottom) in card widths and heights."""
INDEX_AREA = (0.04, 0.04, 0.15, 0.25)
CORNER_AREA = (0.025, 0.02, 0.3, 0.3)
WHOLE_CARD = (0.03, 0.03, 0.97, 0.97)
THUMB = 255
"""Marks a thumb's pixels, as a card's number marks its own."""
SHOWN, HIDDEN = 0.8, 0.25
"""Shares of an index in view. Between the two, it has no right answer."""


@dataclass(frozen=True)
class LaidCard:
    name: str
    corners: Points
    cell: tuple[int, int, int] | None
    shown: float
    """The share of the card that is in the frame and under nothing."""
    indices_shown: tuple[float, float]
    corners_shown: tuple[float, float]
    """The same for the corner round each index, of which an edge may show though the index does not."""
    indices_under_thumb: tuple[float, float]


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    cards: list[LaidCard]
    clutter: list[Points]
    letters: dict[str, str]
    """The letter printed for each of the ranks A, J, Q and K, where it is known."""


@dataclass(frozen=True)
class Conditions:
    size: tuple[int, int]
    fill: float
    harshness: float
    max_tilt: float = 45
    back_share: float = 0
    joker_share: float = 0
    clutter_on_top: bool = False
    covered_cards: int = 0
    """How many cards get a hand, a phone or the like right on top of them."""
    thumbs: int = 0
    """How many cards get a thumb on an index that was in view."""
    arrange: Callable[[list[Spot], list[str]], list[str]] = lambda spots, names: names
    """Puts the dealt cards in another order."""


def render(rng: Rng, layout: Layout, deck: Deck, table: Pixels, conditions: Conditions, floor: Pixels) -> Scene:
    height = rng.choice([1.39, 1.4, 1.42, 1.53, 1.55])
    spots = layout(rng, height)
    outlines = [spot.corners(1, height) for spot in spots]
    subject = np.vstack(outlines) if spots else UNIT_SQUARE * rng.uniform(3, 9)
    view = camera.choose_view(rng, subject, conditions.size, conditions.fill, conditions.max_tilt)
    picture = _table(rng, view, conditions.size, subject, table, floor)
    owners = np.zeros(picture.shape[:2], np.uint8)
    shadow = (rng.gauss(0, 0.012), rng.gauss(0, 0.012), rng.uniform(0.1, 0.6))

    clutter = []

    def scatter_clutter(count: int, clearance: float) -> None:
        for _ in range(count):
            x, y = rng.arrays.uniform(subject.min(0) - 2, subject.max(0) + 2)
            thing, size = surfaces.clutter(rng)
            if all(np.hypot(x - spot.x, y - spot.y) > clearance * (1.4 + max(size)) / 2 for spot in spots):
                corners = transform(view, Spot(x, y, rng.uniform(0, 360)).corners(*size))
                clutter.append(corners)
                _paste(picture, owners, 0, _padded(thing), corners, shadow)

    scatter_clutter(rng.choice([0, 4, 12, 20]), 0.9)
    names = conditions.arrange(spots, _deal(rng, len(spots), conditions))
    rounding, bow, wear = rng.uniform(0.035, 0.08), rng.choice([0, 0, 0.008, 0.025]), rng.one_in(6)
    quads = [transform(view, outline + rng.arrays.normal(0, 0.002 + bow / 3, (4, 2))) for outline in outlines]
    for number, (name, quad) in enumerate(zip(names, quads, strict=True), 1):
        card = _card(rng, deck.face(name), quad, rounding, bow, wear)
        _paste(picture, owners, number, card, rolled(quad, rng.choice([0, 2])), shadow)
    if conditions.clutter_on_top:
        scatter_clutter(rng.randint(1, 5), 0.45)
    for spot in rng.sample(spots, min(len(spots), conditions.covered_cards)):
        thing, size = surfaces.clutter(rng)
        over = Spot(spot.x + rng.gauss(0, 0.15), spot.y + rng.gauss(0, 0.2), spot.degrees + rng.gauss(0, 25))
        clutter.append(transform(view, over.corners(*np.multiply(size, rng.uniform(0.6, 1)))))
        _paste(picture, owners, 0, _padded(thing), clutter[-1], shadow)
    for at in rng.sample(range(len(spots)), min(len(spots), conditions.thumbs)):
        end = 2 * int(np.argmax(_at_both_ends(owners, at + 1, quads[at], INDEX_AREA)))
        thing, size = surfaces.thumb(rng)
        thumb = _with_tip_on_index(Spot(0, 0, rng.uniform(0, 360)).corners(*size), size[1], rolled(outlines[at], end))
        _paste(picture, owners, THUMB, _padded(thing), transform(view, thumb), shadow)

    cards = [
        LaidCard(
            name,
            quad,
            spot.cell,
            _share_shown(owners, number, quad, WHOLE_CARD),
            _at_both_ends(owners, number, quad, INDEX_AREA),
            _at_both_ends(owners, number, quad, CORNER_AREA),
            _at_both_ends(owners, THUMB, quad, INDEX_AREA),
        )
        for number, (name, quad, spot) in enumerate(zip(names, quads, spots, strict=True), 1)
    ]
    card_width = float(np.median([np.linalg.norm(quad[1] - quad[0]) for quad in quads])) if quads else 100
    letters = {rank.code: letter for rank, letter in deck.letters.items()} if isinstance(deck, DrawnDeck) else {}
    return Scene(camera.apply_camera(rng, picture, card_width, conditions.harshness), cards, clutter, letters)


def render_from(rng: Rng, layout: Layout, sources: Sources, conditions: Conditions) -> Scene:
    table, floor = surfaces.surface(rng, sources), surfaces.surface(rng, sources)
    return render(rng, layout, sources.deck(rng), table, conditions, floor)


def _deal(rng: Rng, count: int, conditions: Conditions) -> list[str]:
    names = [card.code for card in rng.sample(DECK, count, counts=[1 if count <= 52 else 2] * 52)]
    for place in range(count):
        if rng.random() < conditions.back_share:
            names[place] = BACK
        elif rng.random() < conditions.joker_share:
            names[place] = JOKER.code
    return names


def _with_tip_on_index(thumb: Points, length: float, card: Points) -> Points:
    """Returns the thumb's outline, moved so that it covers the card's first index."""
    return thumb - from_card(thumb, np.array([[0.5, 0.22 / length]])) + from_card(card, np.array([INDEX_MIDDLE]))


def _table(rng: Rng, view: Numbers, size: tuple[int, int], subject: Points, table: Pixels, floor: Pixels) -> Pixels:
    def spread(texture: Pixels) -> Pixels:
        covers = rng.choice([rng.uniform(1.5, 5), rng.uniform(3, 14)])
        spot = Spot(rng.uniform(-5, 5), rng.uniform(-5, 5), rng.choice([0, 90, rng.uniform(0, 360)]))
        corners = cv2.getPerspectiveTransform(
            (UNIT_SQUARE * texture.shape[1::-1]).astype(np.float32), spot.corners(covers, covers).astype(np.float32)
        )
        return cv2.warpPerspective(texture, view @ corners, size, borderMode=cv2.BORDER_REFLECT)

    if not rng.one_in(4):
        return spread(table)
    low, high = subject.min(0) - rng.arrays.uniform(0.2, 2, 2), subject.max(0) + rng.arrays.uniform(0.2, 2, 2)
    top = np.zeros(size[::-1], np.uint8)
    cv2.fillConvexPoly(top, transform(view, low + UNIT_SQUARE * (high - low)).astype(np.int32), 255)
    return cv2.copyTo(spread(table), top, spread(floor))


def _padded(thing: Pixels) -> Pixels:
    y, x = (round(side * PADDING) for side in thing.shape[:2])
    padded = cv2.copyMakeBorder(thing, y, y, x, x, cv2.BORDER_REPLICATE)
    padded[:y, :, 3] = padded[-y:, :, 3] = padded[:, :x, 3] = padded[:, -x:, 3] = 0
    return padded


def _card(rng: Rng, face: Pixels, quad: Points, rounding: float, bow: float, wear: bool) -> Pixels:
    """Returns the face as an RGBA card with padding, at about the size that it will have in the picture."""
    sides = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1) * 1.25
    # Multiples of 25 keep the padding a whole number of pixels.
    width, height = (np.clip(np.round(sides / 25), 1, (10, 14)) * 25).astype(int).tolist()
    card = cv2.cvtColor(cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2RGBA)
    grime = 1 - np.abs(rng.smooth_noise((width, height), (6, 8)))[..., None] * 0.08 if wear else 1
    card[..., :3] = cv2.convertScaleAbs(card[..., :3] * grime, alpha=rng.uniform(0.93, 1))
    radius = max(2, round(width * rounding))
    steps = np.arange(radius, 0, -1) - 0.5
    corner = (np.clip(radius + 0.5 - np.hypot(steps[:, None], steps), 0, 1) * 255).astype(np.uint8)
    for flipped in (card, card[::-1], card[:, ::-1], card[::-1, ::-1]):
        flipped[:radius, :radius, 3] = corner
    card = _padded(card)
    if not bow:
        return card
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in card.shape[1::-1]))
    arch_y, arch_x = (
        np.sin((along / side - PADDING) * np.pi) * rng.gauss(0, bow) * width
        for along, side in ((y[:, :1], height), (x[:1], width))
    )
    return cv2.remap(card, x + arch_y, y + arch_x / 2, cv2.INTER_LINEAR)


def _paste(
    picture: Pixels, owners: Pixels, owner: int, thing: Pixels, corners: Points, shadow: tuple[float, float, float]
) -> None:
    """Draws a padded RGBA picture and its shadow, and records in `owners` which pixels it covers."""
    outer = from_card(corners, UNIT_SQUARE * (1 + 2 * PADDING) - PADDING)
    left, top = np.maximum(outer.min(0), 0).astype(int)
    right, bottom = np.minimum(outer.max(0) + 1, picture.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    size = (int(right - left), int(bottom - top))
    frame = (UNIT_SQUARE * thing.shape[1::-1] - 0.5).astype(np.float32)
    warped = cv2.warpPerspective(
        thing, cv2.getPerspectiveTransform(frame, (outer - (left, top)).astype(np.float32)), size
    )
    alpha = warped[..., 3].astype(np.float32) / 255
    width = float(np.linalg.norm(corners[1] - corners[0]))
    softness = 3 + 2 * int(width / 90)
    cast = cv2.warpAffine(alpha, np.array([[1, 0, shadow[0] * width], [0, 1, shadow[1] * width]]), size)
    dimmed = cv2.convertScaleAbs(1 - cv2.blur(cast, (softness, softness)) * shadow[2], alpha=255)
    area = picture[top:bottom, left:right]
    beneath = cv2.multiply(area, cv2.cvtColor(dimmed, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    area[:] = cv2.blendLinear(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), beneath, alpha, 1 - alpha)
    owners[top:bottom, left:right][alpha > 0.5] = owner


def _at_both_ends(owners: Pixels, owner: int, corners: Points, area: Area) -> tuple[float, float]:
    return _share_shown(owners, owner, corners, area), _share_shown(owners, owner, rolled(corners, 2), area)


def _share_shown(owners: Pixels, owner: int, corners: Points, area: Area) -> float:
    left, top, right, bottom = area
    probes = np.stack(np.meshgrid(np.linspace(left, right, 6), np.linspace(top, bottom, 6)), -1).reshape(-1, 2)
    x, y = from_card(corners, probes).round().astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < owners.shape[1]) & (y < owners.shape[0])
    return float((owners[y[inside], x[inside]] == owner).sum() / len(probes))
