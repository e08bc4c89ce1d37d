"""Club nights with one name, of one game, are a club."""

from collections import Counter
from typing import NamedTuple

from pokergrid.scoring.events import Ranked, rank_players
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store import events
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.events import Event
from pokergrid.webapp.store.scoreboard import Scoreboard, entrants, scoreboard


class Season(NamedTuple):
    nights: list[Scoreboard]
    """The latest first."""
    ranking: list[Ranked]
    """Over every round of every night."""
    attended: Counter[str]
    won: Counter[str]
    """Both count nights, by the key of a name."""


def clubs(connection: Connection) -> list[list[Event]]:
    """Returns each club's nights, the latest first."""
    found: dict[tuple[str, str], list[Event]] = {}
    for event in events.list_events(connection):
        if not (event.best_of or event.binned):
            found.setdefault((name_key(event.title), event.kind), []).append(event)
    return list(found.values())


def head_starts(connection: Connection, title: str, kind: str) -> dict[str, int]:
    """Returns the head start that each of a club's players last had, by the key of their name."""
    nights = (
        event
        for each in clubs(connection)
        for event in each
        if (name_key(event.title), event.kind) == (name_key(title), kind)
    )
    players = [player for event in nights for player in entrants(connection, event).values()]
    return {name_key(player.name): player.head_start for player in reversed(players)}


def season(connection: Connection, event: Event) -> Season:
    nights = next((each for each in clubs(connection) if event in each), [event])
    boards = [scoreboard(connection, each) for each in nights]
    came = [
        {name_key(name): name for each in board.results for result in each for name in result.totals}
        for board in boards
    ]
    names = {key: name for night in reversed(came) for key, name in night.items()}
    ranking = rank_players(list(names.values()), [results for board in boards for results in board.results])
    won = Counter(name_key(name) for board in boards for name in board.winners)
    return Season(boards, ranking, Counter(key for night in came for key in night), won)
