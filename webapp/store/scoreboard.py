"""How an event stands. All of it is derived from who was seated and what was finished."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pokergrid.scoring.events import Ranked, Result, match_length, match_winners, rank_players
from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store import roster
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.events import BYE, ENDED, FORFEIT, GONE, HEAD_START, PLAYER, TABLE, Event


class Entrant(NamedTuple):
    id: str
    name: str
    is_here: bool = True
    head_start: int = 0


@dataclass(frozen=True)
class Pairing:
    round: int
    number: int
    players: tuple[Entrant, ...]
    game: str | None = None
    """`None` until something is scored."""
    result: Result | None = None
    """Its totals include the head starts."""
    headline: str = ""
    forfeit: Entrant | None = None
    """Who left it without a result."""

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def key(self) -> str:
        """The same on every device that seats these players in this round."""
        return hashlib.sha256(repr((self.round, sorted(each.id for each in self.players))).encode()).hexdigest()[:8]

    @property
    def is_finished(self) -> bool:
        return bool(self.result and not self.forfeit)


class Round(NamedTuple):
    tables: list[Pairing]
    bye: Entrant | None = None

    @property
    def counts(self) -> bool:
        return any(table.is_finished for table in self.tables)

    @property
    def seating(self) -> list[list[str]]:
        """The names at each table, and the one who has the bye."""
        return [*(table.names for table in self.tables), *([[self.bye.name]] if self.bye else [])]

    @property
    def results(self) -> list[Result]:
        byes = [Result({self.bye.name: 0}, [self.bye.name])] if self.bye else []
        return [*(table.result for table in self.tables if table.result), *byes] if self.counts else []


@dataclass(frozen=True)
class Scoreboard:
    event: Event
    players: list[Entrant]
    rounds: list[Round]
    """In a match, one for each game, and the last may not have begun."""
    left_out: Sequence[Pairing] = ()
    """Finished games that do not count: played after a match was decided, or in a second pairing of one round."""

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def present(self) -> list[Entrant]:
        return [player for player in self.players if player.is_here]

    @property
    def tables(self) -> list[Pairing]:
        return [table for each in self.rounds for table in each.tables]

    @property
    def unfinished(self) -> list[Pairing]:
        return [table for table in self.tables if not table.result]

    @cached_property
    def results(self) -> list[list[Result]]:
        return [each.results for each in self.rounds]

    @cached_property
    def ranking(self) -> list[Ranked]:
        return rank_players(self.names, self.results)

    @property
    def starter(self) -> str:
        """Who starts a match's latest game."""
        return self.names[(len(self.rounds) - 1) % 2]

    @property
    def is_over(self) -> bool:
        return bool(self.winners) if self.event.best_of else 0 < len(self.rounds) <= self.event.number(ENDED)

    @property
    def winners(self) -> list[str]:
        """Empty until it is over. More than one share the win."""
        if self.event.best_of:
            return match_winners(self.names, [each for results in self.results for each in results], self.event.best_of)
        return [each.name for each in self.ranking if each.place == 1] if self.is_over and any(self.results) else []

    @property
    def headline(self) -> str:
        if self.event.best_of:
            return self._match_headline()
        if winners := self.winners:
            return f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}"
        if self.is_over:
            return "No game was finished"
        return f"Round {len(self.rounds)}" if self.rounds else f"{len(self.present)} players"

    def _match_headline(self) -> str:
        names, totals = (
            sorted(self.names, key=lambda name: name not in self.winners),
            {each.name: each.total for each in self.ranking},
        )
        wins = [sum(list(each.winners) == [name] for results in self.results for each in results) for name in names]
        if not self.winners:
            return f"{names[0]} {wins[0]}, {names[1]} {wins[1]}"
        if len(self.winners) > 1:
            return f"The match is drawn, {wins[0]} each"
        if wins[0] == wins[1]:
            return f"{names[0]} wins the match on totals, {totals[names[0]]} to {totals[names[1]]}"
        return f"{names[0]} wins the match, {wins[0]} to {wins[1]}"


def scoreboard(connection: Connection, event: Event) -> Scoreboard:
    by_id = entrants(connection, event)
    players = list(dict.fromkeys(by_id.values()))
    games = _games(connection, event, players)
    if event.best_of:
        return _match(connection, event, players, games)
    rounds = _rounds(event, by_id, games)
    seated = {name for each in rounds for names in each.seating for name in names}
    counted = {table.game for each in rounds for table in each.tables}
    left_out = [game for game in games if game.result and game.game not in counted]
    return Scoreboard(event, [each for each in players if each.is_here or each.name in seated], rounds, left_out)


def entrants(connection: Connection, event: Event) -> dict[str, Entrant]:
    """Returns each player by their id. Ids that have been merged share one entrant, the one who came last."""
    typed = {player_id: str(name) for (player_id,), name in event.about(PLAYER).items()}
    names = {player_id: roster.name_of(connection, player_id, name) for player_id, name in typed.items()}
    if event.best_of and len(set(map(name_key, names.values()))) < 2:
        names = typed
    by_key = {
        name_key(name): Entrant(each, name, not event.number(GONE, each), event.number(HEAD_START, each))
        for each, name in names.items()
    }
    return {player_id: by_key[name_key(name)] for player_id, name in names.items()}


def _games(connection: Connection, event: Event, players: Sequence[Entrant]) -> list[Pairing]:
    """Returns a table for each of the event's games outside the bin, in the order in which they were played."""
    query = """
        SELECT game, round, name_key, total + head_start AS total, outcome, headline
        FROM games JOIN results ON game = id JOIN summaries USING (game)
        WHERE event = ? ORDER BY round, games.played, game, seat
    """
    by_key, tables = {name_key(player.name): player for player in players}, []
    for game_id, rows in groupby(connection.execute(query, (event.id,)), lambda row: row["game"]):
        if len(seats := {by_key[row["name_key"]]: row for row in rows if row["name_key"] in by_key}) == 2:
            winners = [player.name for player, row in seats.items() if row["outcome"] in ("won", "drawn")]
            result = Result({player.name: row["total"] for player, row in seats.items()}, winners) if winners else None
            row = next(iter(seats.values()))
            tables.append(Pairing(row["round"], 0, tuple(seats), game_id, result, row["headline"]))
    return tables


def _match(connection: Connection, event: Event, players: list[Entrant], games: list[Pairing]) -> Scoreboard:
    finished = [game for game in games if game.result]
    results, names = [game.result for game in games if game.result], [player.name for player in players]
    counted = finished[: match_length(names, results, event.best_of)]
    if match_winners(names, results, event.best_of):
        games = counted
    elif games == finished:
        query = "SELECT coalesce(max(round), 0) FROM games JOIN summaries ON game = id WHERE event = ?"
        games.append(Pairing(connection.execute(query, (event.id,)).fetchone()[0] + 1, 0, tuple(players)))
    rounds = [Round([replace(game, number=number)]) for number, game in enumerate(games, 1)]
    return Scoreboard(event, players, rounds, finished[len(counted) :])


def _rounds(event: Event, by_id: dict[str, Entrant], games: list[Pairing]) -> list[Round]:
    """Returns a club night's rounds. A finished game keeps its table, even if another device has taken that away."""
    tables = []
    # Of several games at one table, the first that was finished counts.
    best: dict[tuple[int, frozenset[Entrant]], Pairing] = {}
    for each in sorted(games, key=lambda game: not game.result):
        best.setdefault((each.round, frozenset(each.players)), each)
    for (at, *ids), number in event.about(TABLE).items():
        table = Pairing(int(at), int(number), tuple(by_id[each] for each in ids))
        if game := best.get((table.round, frozenset(table.players))):
            table = replace(game, number=table.number, players=table.players)
        if len(set(table.players)) == 2 and (table.number or table.result):
            tables.append(table)
    last = max((table.round for table in tables), default=0)
    return [_round(event, by_id, at, [each for each in tables if each.round == at]) for at in range(1, last + 1)]


def _round(event: Event, by_id: dict[str, Entrant], at: int, paired: list[Pairing]) -> Round:
    """Returns a round with nobody at two tables, as two devices may have paired it. Finished games go first."""
    byes, leavers = (
        [by_id[player] for (number, player), is_so in event.about(subject).items() if is_so and int(number) == at]
        for subject in (BYE, FORFEIT)
    )
    kept, seated = [], set[Entrant]()
    for table in sorted(paired, key=lambda table: (not table.result, not table.number, not table.game)):
        if seated.isdisjoint(table.players):
            seated.update(table.players)
            leaver = next((each for each in leavers if each in table.players), None)
            kept.append(_forfeited(table, leaver) if leaver and not table.result else table)
    tables: list[Pairing] = []
    for table in sorted(kept, key=lambda table: (not table.number, table.number)):
        tables.append(replace(table, number=max(table.number, tables[-1].number + 1 if tables else 1)))
    return Round(tables, next((each for each in byes if each not in seated), None))


def _forfeited(table: Pairing, leaver: Entrant) -> Pairing:
    (winner,) = (player.name for player in table.players if player != leaver)
    result = Result(dict.fromkeys(table.names, 0), [winner])
    return replace(table, result=result, headline=f"{winner} wins, as {leaver.name} left", forfeit=leaver)
