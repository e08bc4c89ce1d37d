"""One game's row, and the index of results that is derived from it."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.conflicts import Shown
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.core.report import Report
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store import roster
from pokergrid.webapp.store.connection import Connection

GameT_co = TypeVar("GameT_co", bound=Game, covariant=True)
INDEX_VERSION = 4
"""Raise it with any change to scoring or the summaries' wording, and the index is rebuilt at the next start."""


class NoSuchGameError(InputError):
    pass


@dataclass(frozen=True)
class Record(Generic[GameT_co]):
    id: str
    game: GameT_co
    played: datetime
    revision: int = 1
    label: str = ""
    note: str = ""
    binned: bool = False
    event: str | None = None
    """The match or club night that it is part of."""

    @property
    def is_blank(self) -> bool:
        """Whether it is only set up. Such a game is in no list and no backup, and is deleted after a while."""
        return self.game.is_empty and not self.note and bool(self.event or not self.label)

    @property
    def occasion(self) -> Occasion:
        return Occasion(self.played, self.label, self.note)

    def seen(self, *keys: str) -> dict[str, str]:
        """Returns what a form tells the gate of its page. A key without its number stands for every seat's."""
        return {key: each.value for key, each in self.shown.items() if key in keys or key.partition(" ")[0] in keys}

    @cached_property
    def shown(self) -> dict[str, Shown]:
        """All that a page may have shown of the game."""
        headline = self.game.report.headline
        message = f"This game has just changed on another phone, so nothing was done. It now stands: {headline}."
        return self.game.shown() | {"revision": Shown(str(self.revision), message)}


def load(connection: Connection, game_id: str) -> Record[Game]:
    row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NoSuchGameError("There is no such game. It may have been deleted.")
    game = with_present_names(connection, decode_state(connection, game_id, row["kind"], row["state"]))
    played = datetime.fromisoformat(row["played"])
    return Record(game_id, game, played, row["revision"], row["label"], row["note"], bool(row["binned"]), row["event"])


def decode_state(connection: Connection, game_id: str, kind: str, state: str) -> Game:
    """Returns the game that a stored JSON text describes."""
    photo = cache(lambda photo_id: GamePhoto(photo_id, reading_of(connection, game_id, photo_id)))
    return connection.registry[kind].from_json(json.loads(state), photo)


def with_present_names(connection: Connection, game: Game) -> Game:
    """Returns the game with its players' names from the roster, unless two of them would then share one."""
    players = tuple(replace(each, name=roster.name_of(connection, each.id, each.name)) for each in game.players)
    return replace(game, players=players) if len({name_key(each.name) for each in players}) == len(players) else game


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
        index(connection, record := load(connection, game_id))
        if not record.game.confirmed_cards():
            connection.execute("DELETE FROM learnt_games WHERE game = ?", (game_id,))
    connection.execute("UPDATE index_version SET version = ?", (INDEX_VERSION,))


def index(connection: Connection, record: Record[Game]) -> None:
    """Rewrites the game's summary and its players' results. A blank game has neither."""
    for table in ("summaries", "results"):
        connection.execute(f"DELETE FROM {table} WHERE game = ?", (record.id,))
    if record.is_blank:
        return
    game, report, played = record.game, record.game.report, record.played.isoformat()
    connection.execute(
        "INSERT INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id, game.kind, played, record.binned, report.is_final, record.label, record.note),
            *(listed(game.names), game.rules, report.headline),
        ),
    )
    for seat, player in zip(game.people, game.players, strict=False):
        roster.enrol(connection, player.id, player.name)
        key = (name_key(player.name), game.kind, scoring_key(game), played, record.id)
        outcome = _outcome(report, seat) if report.is_final else None
        hands = " ".join({hand[0]: None for hand in report.hands_of(seat)})
        row = (
            *key,
            player.name,
            outcome,
            report.totals[seat],
            *_best_hand(report, seat),
            seat,
            hands,
            player.head_start,
        )
        if not record.binned:
            # An old game may have two spellings of one name.
            connection.execute(f"INSERT OR IGNORE INTO results VALUES ({', '.join('?' * len(row))})", row)


def scoring_key(game: Game) -> str:
    """Returns a text that is the same for games whose totals can be compared: the variations that change points."""
    return json.dumps({each.name: game.chosen[each.name] for each in game.variations if each.changes_points})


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
