"""One game's row, and the index of results that is derived from it."""

import json
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind, order
from pokergrid.scoring.names import name_key
from pokergrid.scoring.parry import labels
from pokergrid.webapp.games import Game, game_from_json
from pokergrid.webapp.games.shots import Shot
from pokergrid.webapp.report import ParryReport, Report
from pokergrid.webapp.wording import listed, variations

INDEX_VERSION = 1
"""Raise it with any change to scoring, naming or the summaries' wording, and the index is rebuilt at the next start."""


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


def load(connection: Connection, game_id: str) -> Record:
    row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NoSuchGameError("There is no such game. It may have been deleted.")
    game = decode_state(connection, game_id, row["kind"], row["state"])
    played = datetime.fromisoformat(row["played"])
    return Record(game_id, game, played, row["revision"], row["label"], row["note"], bool(row["binned"]))


def decode_state(connection: Connection, game_id: str, kind: str, state: str) -> Game:
    def shot(shot_id: str) -> Shot:
        from pokergrid.vision.reading import Reading

        row = connection.execute("SELECT reading FROM shots WHERE game = ? AND id = ?", (game_id, shot_id)).fetchone()
        return Shot(shot_id, Reading.from_json(json.loads(row["reading"])))

    return game_from_json(kind, json.loads(state), shot)


def index_is_stale(connection: Connection) -> bool:
    return connection.execute("SELECT version FROM index_version").fetchone()[0] != INDEX_VERSION


def rebuild_index(connection: Connection) -> None:
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        index(connection, load(connection, game_id))
    connection.execute("UPDATE index_version SET version = ?", (INDEX_VERSION,))


def index(connection: Connection, record: Record) -> None:
    game, report, played = record.game, record.game.report, record.played.isoformat()
    connection.execute(
        "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id, game.kind, played, record.binned, report.is_final, record.label, record.note),
            *(listed(report.names), variations(game.options), report.headline),
        ),
    )
    connection.execute("DELETE FROM results WHERE game = ?", (record.id,))
    rules = variations(game.options, scoring_only=True)
    for seat, name in enumerate(() if game.is_sample else game.names):
        outcome = _outcome(report, seat) if report.is_final and not record.binned else None
        connection.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                name_key(name),
                game.kind,
                rules,
                played,
                record.id,
                name,
                outcome,
                report.totals[seat],
                *_best_hand(report, seat),
            ),
        )


def _outcome(report: Report | ParryReport, seat: int) -> str:
    if len(report.names) == 1:
        return "solo"
    return "lost" if seat not in report.winners else "won" if len(report.winners) == 1 else "drawn"


def _best_hand(report: Report | ParryReport, seat: int) -> tuple[int, str]:
    """As a number that sorts in the standard order whatever the variations were, and in words."""
    if isinstance(report, ParryReport):
        hands = [(hand.kind, hand.ranks, labels(hand.cards)) for hand in report.table.hands[seat]]
    else:
        player = report.players[seat]
        hands = [
            (line.hand, line.strength[1], " ".join(cell.label for place in line.making if (cell := player.grid[place])))
            for line in player.score.best_first
        ]
    kind, ranks, cards = max(
        hands, key=lambda hand: (order(False).index(hand[0]), hand[1]), default=(Kind.NOTHING, (), "")
    )
    digits = [order(False).index(kind), *ranks, 0, 0, 0, 0, 0][:6]
    return int.from_bytes(bytes(digits), "big"), f"{kind.label} {cards}".strip()
