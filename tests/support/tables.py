"""Cards on a table as numbers: outlines under a camera, and what the networks might say of them."""

import numpy as np

from pokergrid.vision.layout.polygons import transform
from pokergrid.vision.naming.candidates import Candidates
from pokergrid.vision.naming.verdicts import name_cards
from pokergrid.vision.reading import NAMES, Reading
from pokergrid.vision.thresholds import load_thresholds

THRESHOLDS = load_thresholds()
CARD = np.array([[-0.5, -0.7], [0.5, -0.7], [0.5, 0.7], [-0.5, 0.7]])


def spin(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def lay(rows, columns, gap=0.2, left=0.0, top=0.0):
    return [(left + column * (1 + gap), top + row * (1.4 + gap)) for row in range(rows) for column in range(columns)]


def photograph(centres, seed=0, tilt=0, turn=0, mess=0.0, sideways=()):
    rng = np.random.default_rng(seed)
    centres = np.array(centres, float) + rng.normal(0, 0.05 * mess, (len(centres), 2))
    angles = rng.normal(0, 6 * mess, len(centres)) + [90 * (index in sideways) for index in range(len(centres))]
    flat = np.array([transform(spin(angle), CARD) + centre for angle, centre in zip(angles, centres, strict=True)])
    distance = max(6, np.ptp(centres, axis=0).max() * 1.5)
    lean = np.array([[1, 0, 0], [0, np.cos(np.radians(tilt)), 0], [0, -np.sin(np.radians(tilt)) / distance, 1]])
    corners = transform(lean @ spin(turn), flat - centres.mean(0)) * 150 + 2000 + rng.normal(0, 1, flat.shape)
    return np.array([np.roll(card, 2 * rng.integers(2), axis=0) for card in corners])


def view(odds):
    odds = {odds: 1} if isinstance(odds, str) else odds
    return np.array([odds.get(name, 0) for name in NAMES], float)


def evidence(*cards):
    """A card is a name, a mapping of names to odds, or a list of three of those: index, index and face."""
    return np.array([[view(odds) for odds in (card if isinstance(card, list) else [card] * 3)] for card in cards])


def reading(corners, cards=None):
    cards = cards or [NAMES[index % 52] for index in range(len(corners))]
    return Reading((4000, 4000), corners, evidence(*cards))


def candidates(*cards, score=0.95):
    """Each card is how far to the right it lies, in card widths, and what its views say."""
    corners = np.array([(CARD + np.array([right, 0])) * 100 + 500 for right, _ in cards])
    views = (evidence(*(said for _, said in cards)), np.zeros((len(cards), 3, 1)), np.zeros((len(cards), 3, 5)))
    return Candidates.of(corners, views, np.full(len(cards), score), THRESHOLDS)


def seen_cards(cards):
    return name_cards(Reading((1, 1), cards.corners, cards.evidence, doubts=cards.doubts_by_card))
