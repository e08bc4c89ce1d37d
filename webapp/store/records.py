"""One game's row, and the index of results that is derived from it."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.game import Game, Registry, Report
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store.photos import LazyJpeg, PhotosInDatabase, PhotoStore

INDEX_VERSION = 3
"""Raise it with any change to scoring or the summaries' wording, and the index is rebuilt at the next start."""
COLOURS = 8
_NEW_PLAYER = f"INSERT OR IGNORE INTO players VALUES (?, (SELECT count(*) FROM players) % {COLOURS}, 0)"


class Connection(sqlite3.Connection):
    registry: Registry
    """The kinds of game that may be stored."""
    photos: PhotoStore = PhotosInDatabase()

    def jpeg(self, photo_id: str) -> LazyJpeg | None:
        """Returns a photo's JPEG, or `None` if it was removed."""
        return self.photos.get(self, photo_id)


class NoSuchGameError(InputError):
    pass


@dataclass(frozen=True)
class Record:
    id: str
    game: Game
    played: datetime
    revision: int = 1
    label: str = ""
    note: str = ""
    binned: bool = False
    event: str | None = None
    """The match or club night that it is part of."""


def load(connection: Connection, game_id: str) -> Record:
    row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NoSuchGameError("There is no such game. It may have been deleted.")
    game = decode_state(connection, game_id, row["kind"], row["state"])
    played = datetime.fromisoformat(row["played"])
    return Record(game_id, game, played, row["revision"], row["label"], row["note"], bool(row["binned"]), row["event"])


def decode_state(connection: Connection, game_id: str, kind: str, state: str) -> Game:
    """Returns the game that a stored JSON text describes."""
    photo = cache(lambda photo_id: GamePhoto(photo_id, reading_of(connection, game_id, photo_id)))
    return connection.registry[kind].from_json(json.loads(state), photo)


def reading_of(connection: Connection, game_id: str, photo_id: str) -> dict[str, Any]:
    row = connection.execute("SELECT reading FROM photos WHERE game = ? AND id = ?", (game_id, photo_id)).fetchone()
    return json.loads(zlib.decompress(row["reading"]))


def pack_reading(reading: Mapping[str, Any]) -> bytes:
    """Returns a reading as it is stored. A phone holds the whole database in memory, and readings are most of it."""
    return zlib.compress(json.dumps(reading).encode())


def index_is_stale(connection: Connection) -> bool:
    return connection.execute("SELECT version FROM index_version").fetchone()[0] != INDEX_VERSION


def rebuild_index(connection: Connection) -> None:
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        index(connection, load(connection, game_id))
    connection.execute("UPDATE index_version SET version = ?", (INDEX_VERSION,))


def index(connection: Connection, record: Record) -> None:
    """Rewrites the game's summary and its players' results."""
    game, report, played = record.game, record.game.report, record.played.isoformat()
    game_type = connection.registry[game.kind]
    connection.execute(
        "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id, game.kind, played, record.binned, report.is_final, record.label, record.note),
            *(listed(game.names), game_type.describe(game.options), report.headline),
        ),
    )
    connection.execute("DELETE FROM results WHERE game = ?", (record.id,))
    rules = game_type.describe(game_type.scoring_options(game.options))
    for seat, name in enumerate(() if game.is_sample or record.binned else game.names):
        outcome = _outcome(report, seat) if report.is_final else None
        key = (name_key(name), game.kind, rules, played, record.id)
        result = (
            name,
            outcome,
            report.totals[seat],
            *_best_hand(report, seat),
            seat,
            " ".join({hand[0]: None for hand in report.hands_of(seat)}),
        )
        # An old game may have two spellings of one name.
        connection.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *result))
        connection.execute(_NEW_PLAYER, key[:1])


def _outcome(report: Report, seat: int) -> str:
    if len(report.totals) == 1:
        return "solo"
    return "lost" if seat not in report.winners else "won" if len(report.winners) == 1 else "drawn"


def _best_hand(report: Report, seat: int) -> tuple[int, str]:
    """Returns a player's best hand as a number that sorts in the standard order, and in words."""
    hands = report.hands_of(seat) or [(Kind.NOTHING, (), "")]
    kind, ranks, cards = max(hands, key=lambda hand: (order(False).index(hand[0]), hand[1]))
    digits = [order(False).index(kind), *ranks, 0, 0, 0, 0, 0][:6]
    return int.from_bytes(bytes(digits), "big"), f"{kind.label} {cards}".strip()
