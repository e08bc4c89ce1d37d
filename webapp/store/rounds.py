"""Changes to an event: starting it, its players, and the pairing of its rounds."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.events import CLUB_SIZES, MATCH_LENGTHS, pair_round
from pokergrid.scoring.name_lists import told_apart
from pokergrid.scoring.names import check_distinct, clean_name, name_key
from pokergrid.webapp.core.conflicts import ConflictError, Seen
from pokergrid.webapp.core.edits import set_head_starts
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.store import events, games, records
from pokergrid.webapp.store.events import Event, Scoreboard
from pokergrid.webapp.store.records import Connection


def start(connection: Connection, title: str, game: Game, players: Sequence[str], best_of: int) -> Event:
    """Returns a new match under this game's variations, or with `best_of` 0 a club night."""
    if not game.in_league:
        raise InputError(f"{game.title} is played alone.")
    if best_of and (best_of not in MATCH_LENGTHS or len(players) != 2):
        raise InputError("A match is for two players, and is best of 3, 5 or 7.")
    if not best_of and len(players) not in CLUB_SIZES:
        raise InputError(
            f"A club night is for {min(CLUB_SIZES)} to {max(CLUB_SIZES)} players, and this list has {len(players)}."
        )
    check_distinct(players)
    title = clean_name(title) or (f"Best of {best_of}" if best_of else "Club night")
    event = Event(secrets.token_hex(6), datetime.now(), title, game.kind, game.chosen, list(players), best_of)
    events.save(connection, event)
    return event


def add_players(connection: Connection, event: Event, names: list[str]) -> list[str]:
    """Adds players from the next round on, and returns their names as told apart from the others."""
    added = told_apart(names, event.players)
    if event.best_of or len(event.present) + len(added) > max(CLUB_SIZES):
        raise InputError(f"A match has two players, and a club night at most {max(CLUB_SIZES)}.")
    renamed = {**event.renamed, **{name_key(name): name for name in added}}
    events.save(connection, replace(event, players=event.players + added, renamed=renamed))
    return added


def set_present(connection: Connection, event: Event, name: str, is_present: bool) -> None:
    """Notes that a player has left or come back. One who leaves before playing is taken off the list."""
    if name not in event.players or event.best_of:
        raise ConflictError(f"{name} is not on this list.")
    absent, rounds = [each for each in event.absent if each != name], events.standing(connection, event).rounds
    seated = {name_key(each) for tables in rounds for table in tables for each in table.names}
    if is_present or name_key(name) in seated or name in event.byes:
        events.save(connection, replace(event, absent=absent if is_present else [*absent, name]))
    else:
        players = [each for each in event.players if each != name]
        events.save(connection, replace(event, players=players, renamed={**event.renamed, name_key(name): ""}))


def _new_game(connection: Connection, event: Event, names: Sequence[str]) -> Game:
    return connection.registry[event.kind].new(names, event.options)


def _create(connection: Connection, event: Event, game: Game, number: int) -> None:
    # Two devices that pair one round then make the same games, which a restore merges.
    game_id = hashlib.sha256(repr((event.id, number, sorted(map(name_key, game.names)))).encode()).hexdigest()[:12]
    is_taken = games.revision_of(connection, game_id)
    games.create(connection, game, Occasion(label=event.title), (event.id, number), None if is_taken else game_id)


def _check_results(standing: Scoreboard, seen: Seen, anyway: str) -> None:
    """Raises `ConflictError` if the latest round lacks results. In a club night, the organiser may go on anyway."""
    is_match = standing.event.best_of
    if (waiting := standing.unfinished) and (is_match or "unfinished" not in seen.confirmed):
        who = "; ".join(listed(table.names) for table in waiting[:4])
        answers = [] if is_match else [seen.answer(anyway, confirm=["unfinished"])]
        raise ConflictError(f"No result yet from {counted(len(waiting), 'table')}: {who}.", *answers)


def next_round(connection: Connection, event: Event, number: int, seen: Seen) -> None:
    """Pairs round `number`, unless another phone has. Raises `ConflictError` if tables are still being played."""
    standing = events.standing(connection, event)
    if number != len(standing.rounds) + 1:
        return
    if standing.winners:
        raise ConflictError(f"{standing.headline}.")
    _check_results(standing, seen, "Pair the next round anyway")
    if len(event.present) < 2:
        raise InputError("A round needs two players who are here.")
    tables = [tuple(event.players)] if event.best_of else pair_round(event.present, standing.results)
    for names in (names for names in tables if len(names) > 1):
        game = _new_game(connection, event, names)
        for before in standing.rounds[-1] if event.best_of and standing.rounds else ():
            game = set_head_starts(game, records.load(connection, before.game).game.head_starts)
        _create(connection, event, game, number)
    events.save(connection, replace(event, byes=[*event.byes, tables[-1][0] if len(tables[-1]) == 1 else None]))


def seat_together(connection: Connection, event: Event, first: str, second: str) -> None:
    """Puts two players at one table in the latest round. Those whom they leave play each other, or get the bye."""
    if event.best_of or not event.byes or first == second or not {first, second} <= set(event.present):
        raise InputError("Choose two different players who are here.")
    keys, standing = {name_key(first), name_key(second)}, events.standing(connection, event)
    tables = [table for table in standing.rounds[-1] if keys & set(map(name_key, table.names))]
    for table in tables:
        if not records.load(connection, table.game).game.is_empty:
            raise InputError(f"{listed(table.names)} have already begun to score, so their table cannot change.")
    free = set(map(name_key, event.present)) - keys
    unseated = [*(name for table in tables for name in table.names), standing.event.byes[-1]]
    left = [name for name in unseated if name and name_key(name) in free]
    pairs = [(first, second), *([tuple(left[:2])] if len(left) > 1 else [])]
    for table, names in zip_longest(tables, pairs):
        if not names:
            games.set_binned(connection, table.game, True)
        elif table:
            games.start_again(connection, records.load(connection, table.game), _new_game(connection, event, names))
        else:
            _create(connection, event, _new_game(connection, event, names), len(event.byes))
    events.save(connection, replace(event, byes=[*event.byes[:-1], left[-1] if len(left) % 2 else None]))


def set_ended(connection: Connection, event: Event, ended: bool, seen: Seen) -> None:
    """Ends a club night, or opens it again. Raises `ConflictError` if tables are still being played."""
    if event.best_of or not event.byes:
        raise InputError("Only a club night that has begun can be ended.")
    if ended:
        _check_results(events.standing(connection, event), seen, "End it anyway")
    events.save(connection, replace(event, ended=ended))


def set_binned(connection: Connection, event: Event, binned: bool) -> None:
    """Moves an event to the bin or out of it, with its games that nobody played. The others stay in the history."""
    events.save(connection, replace(event, binned=binned))
    for (game_id,) in connection.execute("SELECT id FROM games WHERE event = ?", (event.id,)).fetchall():
        if records.load(connection, game_id).game.is_empty:
            games.set_binned(connection, game_id, binned)
