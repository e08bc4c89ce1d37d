"""Synthetic video of a whole game, from a phone that is propped beside the table."""

from collections.abc import Iterator

import cv2
import numpy as np

from pokergrid.models.training.scenes import camera, hands, surfaces
from pokergrid.models.training.scenes.layouts import Spot, two_grids
from pokergrid.models.training.scenes.pasting import bare_table, card_picture, padded, paste
from pokergrid.models.training.scenes.rng import Rng
from pokergrid.models.training.scenes.sources import Sources
from pokergrid.scoring import deals
from pokergrid.scoring.coach.opponents import STRENGTHS, with_turn_of
from pokergrid.scoring.sudoku import Options
from pokergrid.scoring.table import KEEP, Table, Turn
from pokergrid.scoring.turn_record import TurnRecord
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.layout.polygons import card_width, transform
from pokergrid.vision.reading import BACK

SIZE = (1920, 1080)
FRAMES_A_SECOND = 6
TILTS = (35, 60)
CARD_HEIGHT = 1.4
GRAIN = 0.08


def played_game(rng: Rng) -> TurnRecord:
    """Returns a whole game between two players who take the most points now."""
    dealt = deals.deal(lambda cards: rng.sample(cards, len(cards)), 2, Options())
    record, first = deals.opening_of(dealt), rng.randrange(2)
    for number in range(sum(record.table.face_down)):
        record = with_turn_of(STRENGTHS["medium"], (first + number) % 2, dealt, record, rng)
    return record


class Film:
    """One table, deck, light and view."""

    def __init__(self, rng: Rng, sources: Sources, tilts: tuple[float, float] = TILTS) -> None:
        while len(spots := two_grids(rng, CARD_HEIGHT)) < 52:
            pass
        subject = np.vstack([spot.corners(1, CARD_HEIGHT) for spot in spots])
        self._view = camera.choose_view(rng, subject, SIZE, rng.uniform(0.82, 0.92), tilts[1], tilts[0])
        self._bare = bare_table(rng, self._view, SIZE, subject, *(surfaces.surface(rng, sources) for _ in range(2)))
        self._rng, self._spots, self._deck, self._seed = rng, spots, sources.deck(rng), rng.random()
        self._faces: dict[str, Pixels] = {}
        self._shadow = (rng.gauss(0, 0.012), rng.gauss(0, 0.012), rng.uniform(0.1, 0.6))
        self._nudge, self._light = np.eye(3), 1.0

    def still(self, table: Table) -> Pixels:
        """Returns a picture of the table at rest. A card never lies just where the last one in its place did."""
        picture, middle, quads = self._bare.copy(), iter(table.middle), []
        for spot in self._spots:
            cell = table.grids[spot.cell[0]][spot.cell[1:]] if spot.cell else next(middle)
            name = cell.code if cell else BACK
            rng = Rng(f"{self._seed} {spot} {name}")
            laid = Spot(spot.x + rng.gauss(0, 0.02), spot.y + rng.gauss(0, 0.02), spot.degrees + rng.gauss(0, 1.5))
            quads.append(transform(self._view, laid.corners(1, CARD_HEIGHT)))
            if name not in self._faces:
                self._faces[name] = self._deck.face(name)
            card = card_picture(rng, self._faces[name], quads[-1], 0.05, 0, False)
            paste(picture, np.zeros(SIZE[::-1], np.uint8), 0, card, quads[-1], self._shadow)
        return camera.apply_camera(Rng(str(self._seed)), picture, card_width(np.array(quads)), 0.5)

    def frames(self, record: TurnRecord) -> Iterator[Pixels]:
        """Yields the game. Hands reach in and sometimes rest, the light drifts and jumps, and the phone is nudged."""
        rng, picture = self._rng, self.still(record.opening)
        nudged_at, dimmed_at = (rng.randrange(len(record.steps)) for _ in range(2))
        yield from self._at_rest(picture, 2.5)
        for number, (turn, before) in enumerate(zip(record.turns, record.tables, strict=False)):
            self._light *= 0.7 if number == dimmed_at else 1
            if number == nudged_at:
                shift = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), rng.uniform(-2, 2), 1)
                self._nudge = np.vstack([shift + np.array([[0, 0, rng.uniform(-25, 25)], [0, 0, 12]]), [0, 0, 1]])
            # A player may stop to think between the flip and its move.
            halfway = [before.flipped(turn)] if turn.move.kind != KEEP and rng.one_in(2) else []
            for table in (*halfway, before.after(turn)):
                earlier, picture = picture, self.still(table)
                yield from self._reaching(earlier, picture, turn)
                yield from self._at_rest(picture, rng.uniform(1.5, 3))

    def _reaching(self, before: Pixels, after: Pixels, turn: Turn) -> Iterator[Pixels]:
        rng, (hand, size) = self._rng, hands.hand(self._rng)
        spot = next(each for each in self._spots if each.cell == (turn.player, *turn.at))
        degrees, pause = rng.uniform(0, 360), [0.0] * rng.choice([1, 1, 2, 5])
        away = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
        for step, distance in enumerate([4, 1.5, *pause, 0.3, 2, 5]):
            x, y = np.array([spot.x, spot.y]) + away * (size[1] / 2 - 0.7 + distance)
            outline, picture = Spot(x, y, degrees).corners(*size), (after if step > 2 else before).copy()
            if (outline @ self._view[2, :2] + self._view[2, 2]).min() > 0.2:
                corners = transform(self._view, outline)
                paste(picture, np.zeros(SIZE[::-1], np.uint8), 0, padded(hand), corners, (0.05, 0.05, 0.4))
            yield self._frame(picture)

    def _at_rest(self, picture: Pixels, seconds: float) -> Iterator[Pixels]:
        return (self._frame(picture) for _ in range(round(seconds * FRAMES_A_SECOND)))

    def _frame(self, picture: Pixels) -> Pixels:
        self._light = min(1.1, max(0.55, self._light * (1 + self._rng.gauss(0, 0.008))))
        if (self._nudge != np.eye(3)).any():
            picture = cv2.warpAffine(picture, self._nudge[:2], SIZE, borderMode=cv2.BORDER_REFLECT)
        return cv2.addWeighted(picture, self._light, camera.grain_for(self._rng, picture), GRAIN, -128 * GRAIN)
