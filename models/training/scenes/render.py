"""Renders one synthetic photo of cards on a table, with the truth about each card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pokergrid.models.training.scenes import camera, hands, surfaces
from pokergrid.models.training.scenes.drawn_deck import CARDS, DrawnDeck
from pokergrid.models.training.scenes.layouts import Layout, Spot
from pokergrid.models.training.scenes.pasting import bare_table, card_picture, padded, paste
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Deck, Sources
from pokergrid.scoring.cards import DECK, JOKER
from pokergrid.vision.arrays import Pixels, Points
from pokergrid.vision.layout.polygons import INDEX_MIDDLE, UNIT_SQUARE, from_card, rolled, transform
from pokergrid.vision.reading import BACK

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
    right_indices: list[tuple[Points, float]]
    """For a card with four indices: where it would lie for each right-hand one to be its left, and the share shown."""


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    cards: list[LaidCard]
    clutter: list[Points]
    fingertips: list[Points]
    letters: dict[str, str]
    """The letter printed for each of the ranks A, J, Q and K, where it is known."""


@dataclass(frozen=True)
class Conditions:
    size: tuple[int, int]
    fill: float
    harshness: float
    max_tilt: float = 45
    min_tilt: float = 0
    back_share: float = 0
    joker_share: float = 0
    clutter_on_top: bool = False
    covered_cards: int = 0
    """How many cards get a hand, a phone or the like right on top of them."""
    thumbs: int = 0
    """How many cards get a thumb on an index that was in view."""
    hands: int = 0
    """How many hands lie with their fingertips at the outermost cards, over them or under them."""
    mats: int = 0
    four_indices: bool = False
    arrange: Callable[[list[Spot], list[str]], list[str]] = lambda spots, names: names
    """Puts the dealt cards in another order."""


def render(
    rng: Rng,
    layout: Layout,
    deck: Deck,
    table: Pixels,
    conditions: Conditions,
    floor: Pixels,
    mats: Sequence[Pixels] = (),
) -> Scene:
    height = rng.choice([1.39, 1.4, 1.42, 1.53, 1.55])
    spots = layout(rng, height)
    outlines = [spot.corners(1, height) for spot in spots]
    subject = np.vstack(outlines) if spots else UNIT_SQUARE * rng.uniform(3, 9)
    view = camera.choose_view(rng, subject, conditions.size, conditions.fill, conditions.max_tilt, conditions.min_tilt)
    picture = bare_table(rng, view, conditions.size, subject, table, floor)
    owners = np.zeros(picture.shape[:2], np.uint8)
    shadow = (rng.gauss(0, 0.012), rng.gauss(0, 0.012), rng.uniform(0.1, 0.6))

    clutter, fingertips = [], []

    def scatter_clutter(count: int, clearance: float) -> None:
        for _ in range(count):
            x, y = rng.arrays.uniform(subject.min(0) - 2, subject.max(0) + 2)
            thing, size = surfaces.clutter(rng)
            if all(np.hypot(x - spot.x, y - spot.y) > clearance * (1.4 + max(size)) / 2 for spot in spots):
                corners = transform(view, Spot(x, y, rng.uniform(0, 360)).corners(*size))
                clutter.append(corners)
                paste(picture, owners, 0, padded(thing), corners, shadow)

    def lay_hands(count: int) -> None:
        for _ in range(count):
            thing, size = hands.hand(rng)
            outline = _reaching(rng, subject, size)
            fingertips.append(transform(view, from_card(outline, np.array([[0.5, 0.06]])))[0])
            paste(picture, owners, THUMB, padded(thing), transform(view, outline), shadow)

    for mat in mats:
        x, y = rng.arrays.uniform(subject.min(0) - 2, subject.max(0) + 2)
        across = rng.uniform(1.8, 7)
        outline = Spot(x, y, rng.choice([0, 90, rng.uniform(0, 180)])).corners(across, across * rng.uniform(1, 1.6))
        if (outline @ view[2, :2] + view[2, 2]).min() > 0.2:
            clutter.append(transform(view, outline))
            paste(picture, owners, 0, padded(mat), clutter[-1], (0, 0, 0))
    scatter_clutter(rng.choice([0, 4, 12, 20]), 0.9)
    lay_hands(beneath := rng.randint(0, conditions.hands))
    owners[:] = 0
    names = conditions.arrange(spots, _deal(rng, len(spots), conditions))
    rounding, bow, wear = rng.uniform(0.035, 0.08), rng.choice([0, 0, 0.008, 0.025]), rng.one_in(6)
    quads = [transform(view, outline + rng.arrays.normal(0, 0.002 + bow / 3, (4, 2))) for outline in outlines]
    faces = [deck.face(name) for name in names]
    for number, (face, quad) in enumerate(zip(faces, quads, strict=True), 1):
        card = card_picture(rng, face, quad, rounding, bow, wear)
        paste(picture, owners, number, card, rolled(quad, rng.choice([0, 2])), shadow)
    lay_hands(conditions.hands - beneath)
    if conditions.clutter_on_top:
        scatter_clutter(rng.randint(1, 5), 0.45)
    for spot in rng.sample(spots, min(len(spots), conditions.covered_cards)):
        thing, size = surfaces.clutter(rng)
        over = Spot(spot.x + rng.gauss(0, 0.15), spot.y + rng.gauss(0, 0.2), spot.degrees + rng.gauss(0, 25))
        clutter.append(transform(view, over.corners(*np.multiply(size, rng.uniform(0.6, 1)))))
        paste(picture, owners, 0, padded(thing), clutter[-1], shadow)
    for at in rng.sample(range(len(spots)), min(len(spots), conditions.thumbs)):
        end = 2 * int(np.argmax(_at_both_ends(owners, at + 1, quads[at], INDEX_AREA)))
        thing, size = hands.thumb(rng)
        thumb = _with_tip_on_index(Spot(0, 0, rng.uniform(0, 360)).corners(*size), size[1], rolled(outlines[at], end))
        paste(picture, owners, THUMB, padded(thing), transform(view, thumb), shadow)

    cards = [
        LaidCard(
            name,
            quad,
            spot.cell,
            _share_shown(owners, number, quad, WHOLE_CARD),
            _at_both_ends(owners, number, quad, INDEX_AREA),
            _at_both_ends(owners, number, quad, CORNER_AREA),
            _at_both_ends(owners, THUMB, quad, INDEX_AREA),
            [
                (outline, _share_shown(owners, number, outline, INDEX_AREA))
                for outline in (_right_index_outlines(faces[number - 1], quad) if name in CARDS else ())
            ],
        )
        for number, (name, quad, spot) in enumerate(zip(names, quads, spots, strict=True), 1)
    ]
    card_width = float(np.median([np.linalg.norm(quad[1] - quad[0]) for quad in quads])) if quads else 100
    letters = {rank.code: letter for rank, letter in deck.letters.items()} if isinstance(deck, DrawnDeck) else {}
    picture = camera.apply_camera(rng, picture, card_width, conditions.harshness)
    return Scene(picture, cards, clutter, fingertips, letters)


def render_from(rng: Rng, layout: Layout, sources: Sources, conditions: Conditions) -> Scene:
    table, floor = surfaces.surface(rng, sources), surfaces.surface(rng, sources)
    mats = [surfaces.mat(rng, sources) for _ in range(conditions.mats)]
    return render(rng, layout, sources.deck(rng, conditions.four_indices), table, conditions, floor, mats)


def _reaching(rng: Rng, subject: Points, size: tuple[float, float]) -> Points:
    """Returns the outline of a hand that reaches in from outside the cards, as far as their edge or a little over."""
    degrees = rng.uniform(0, 360)
    outwards = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    tip = subject[(subject @ outwards).argmax()] + outwards * rng.uniform(-0.5, 0.7) + rng.arrays.normal(0, 0.3, 2)
    scale = rng.uniform(0.7, 1.05)
    x, y = tip + outwards * size[1] * scale / 2
    return Spot(x, y, degrees).corners(size[0] * scale, size[1] * scale)


def _right_index_outlines(face: Pixels, quad: Points) -> list[Points]:
    """Returns the outlines for `LaidCard.right_indices`; none unless the face repeats its index on the right."""
    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_RGB2GRAY), (100, 140), interpolation=cv2.INTER_AREA)
    likeness = cv2.matchTemplate(grey[3:37, 66:], grey[5:35, 3:17], cv2.TM_CCOEFF_NORMED).max(0)
    if likeness.max() < 0.8:
        return []
    shift = (63 + likeness.argmax()) / 100
    return [from_card(rolled(quad, end), UNIT_SQUARE + np.array([shift, 0])) for end in (0, 2)]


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


def _at_both_ends(owners: Pixels, owner: int, corners: Points, area: Area) -> tuple[float, float]:
    return _share_shown(owners, owner, corners, area), _share_shown(owners, owner, rolled(corners, 2), area)


def _share_shown(owners: Pixels, owner: int, corners: Points, area: Area) -> float:
    left, top, right, bottom = area
    probes = np.stack(np.meshgrid(np.linspace(left, right, 6), np.linspace(top, bottom, 6)), -1).reshape(-1, 2)
    x, y = from_card(corners, probes).round().astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < owners.shape[1]) & (y < owners.shape[0])
    return float((owners[y[inside], x[inside]] == owner).sum() / len(probes))
