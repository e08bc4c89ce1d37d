"""The deck that the card reader has learnt from this family's games."""

from pokergrid.scoring.cards import Cell
from pokergrid.vision.decode import open_photo
from pokergrid.vision.learning import LearntDeck, Lesson, study
from pokergrid.vision.runtime import load_networks
from pokergrid.webapp.games.shots import KEPT_SIDE, Shot
from pokergrid.webapp.games.teaching import confirmed_cards
from pokergrid.webapp.store import games, lessons, records
from pokergrid.webapp.store.database import Database

Taught = tuple[Shot, tuple[tuple[int, Cell], ...]]


class FamilyDeck:
    """Studies the stored photos, and keeps the result in memory only, so that it always suits the present weights."""

    def __init__(self) -> None:
        self._lessons: dict[Taught, Lesson] = {}
        self._deck: LearntDeck | None = None

    def current(self, database: Database) -> LearntDeck | None:
        """For the holder of the reader's turn."""
        studied = {}
        with database.reading() as connection:
            for game_id in (row["game"] for row in lessons.teaching_games(connection)):
                for shot, cards in confirmed_cards(records.load(connection, game_id).game).items():
                    taught = (shot, tuple(cards.items()))
                    studied[taught] = self._lessons.get(taught) or _study(
                        games.shot_jpeg(connection, game_id, shot.id), shot, cards
                    )
        if studied != self._lessons:
            self._lessons, self._deck = studied, LearntDeck(list(studied.values())) if studied else None
        return self._deck


def _study(jpeg: bytes, shot: Shot, cards: dict[int, Cell]) -> Lesson:
    picture = open_photo(jpeg, KEPT_SIDE).pixels
    corners = shot.reading.corners[list(cards)] * picture.shape[1] / shot.reading.size[0]
    return study(load_networks(), picture, corners, list(cards.values()))
