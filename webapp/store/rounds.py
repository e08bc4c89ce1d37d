"""Changes to an event: starting it, its players, and the pairing of its rounds."""

import hashlib
import random
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.events import CLUB_SIZES, MATCH_LENGTHS, pair_round
from pokergrid.scoring.name_lists import with_numbers
from pokergrid.scoring.names import check_distinct, clean_name, name_key
from pokergrid.webapp.core.conflicts import ConflictError
from pokergrid.webapp.core.edits import set_head_starts
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store import events, games, records, roster
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.events import (
    BINNED,
    BYE,
    ENDED,
    FORFEIT,
    GONE,
    HEAD_START,
    PLAYER,
    TABLE,
    Event,
    Key,
    Value,
)
from pokergrid.webapp.store.scoreboard import Entrant, Pairing, Scoreboard, entrants

UNNAMED_CLUB = "Club night"
TAKEN_BACK = "Moved to the bin, as its table was taken back"


def start(connection: Connection, title: str, game: Game, players: Sequence[Player], best_of: int) -> Event:
    """Returns a new match under this game's variations, or with `best_of` 0 a club night."""
    if not game.in_league:
        raise InputError(f"{game.title} is played alone.")
    if best_of and (best_of not in MATCH_LENGTHS or len(players) != 2):
        raise InputError("A match is for two players, and is best of 3, 5 or 7.")
    if not best_of and len(players) not in CLUB_SIZES:
        sizes = f"{min(CLUB_SIZES)} to {max(CLUB_SIZES)}"
        raise InputError(f"A club night is for {sizes} players, and this list has {len(players)}.")
    check_distinct([player.name for player in players])
    title = clean_name(title) or (f"Best of {best_of}" if best_of else UNNAMED_CLUB)
    event = Event(secrets.token_hex(6), datetime.now(), title, game.kind, game.chosen, best_of)
    facts: dict[Key, Value] = {}
    for player in players:
        player_id = roster.identify(connection, player.name, event.id)
        facts |= {(PLAYER, player_id): player.name, (HEAD_START, player_id): player.head_start}
    return events.note(connection, event, facts)


def _check_open(board: Scoreboard) -> None:
    if board.event.best_of:
        raise InputError("A match has its two players, and needs no pairing.")
    if board.is_over:
        raise ConflictError(f"This club night has ended: {board.headline}. Tap Play on to change it.")


def entrant(board: Scoreboard, name: str) -> Entrant:
    if not (found := [each for each in board.players if name_key(each.name) == name_key(name)]):
        raise ConflictError(f"{name} is not on this list.")
    return found[0]


def add_players(connection: Connection, board: Scoreboard, names: list[str]) -> list[str]:
    """Adds players from the next round on, and returns their names, with a number after any that was taken."""
    _check_open(board)
    if len(board.present) + len(names) > max(CLUB_SIZES):
        raise InputError(f"A club night has at most {max(CLUB_SIZES)} players.")
    added, facts = with_numbers(names, board.names), dict[Key, Value]()
    for name in added:
        player_id = roster.identify(connection, name, board.event.id)
        facts |= {(PLAYER, player_id): name, (GONE, player_id): False}
    events.note(connection, board.event, facts)
    return added


def set_present(connection: Connection, board: Scoreboard, name: str, is_here: bool) -> None:
    """Notes that a player has left or come back. Leaving an open table of the latest round forfeits it."""
    _check_open(board)
    player = entrant(board, name)
    if is_here and not player.is_here and len(board.present) >= max(CLUB_SIZES):
        raise InputError(f"A club night has at most {max(CLUB_SIZES)} players.")
    facts: dict[Key, Value] = {(GONE, player.id): not is_here}
    for table in (table for each in board.rounds[-1:] for table in each.tables if player in table.players):
        if not is_here and not table.result:
            facts[FORFEIT, str(table.round), player.id] = True
        elif is_here and table.forfeit == player:
            facts |= {
                (FORFEIT, str(table.round), each.id): each != player and not each.is_here for each in table.players
            }
    events.note(connection, board.event, facts)


def give_head_starts(connection: Connection, board: Scoreboard, points: Mapping[str, int]) -> None:
    """Sets these players' head starts for the rest of the event, and in its games that are not finished."""
    points = {entrant(board, name).name: value for name, value in points.items()}
    events.note(connection, board.event, {(HEAD_START, entrant(board, name).id): points[name] for name in points})
    for (game_id,) in connection.execute("SELECT id FROM games WHERE event = ?", (board.event.id,)).fetchall():
        record = records.load(connection, game_id)
        by_key = {name_key(name): value for name, value in points.items()}
        game = set_head_starts(
            record.game, [by_key.get(name_key(each.name), each.head_start) for each in record.game.players]
        )
        if game != record.game and not (record.game.report.is_final or record.binned):
            games.change(connection, record, game)


def empty_game(connection: Connection, event: Event, players: Sequence[Entrant] = ()) -> Game:
    """Returns an empty game under the event's variations, for these players."""
    game = connection.registry[event.kind].new([each.name for each in players], event.options)
    seated = tuple(Player(each.name, each.head_start, id=each.id) for each in players)
    return replace(game, players=seated or game.players)


def game_id_at(connection: Connection, event: Event, table: Pairing) -> str:
    """Returns the id that a table's game has, or will have. Two devices give it the same, so it counts once."""
    ids = (hashlib.sha256(repr((event.id, table.key, tries)).encode()).hexdigest()[:12] for tries in count())
    return table.game or next(each for each in ids if not games.is_listed(connection, each))


def game_at(connection: Connection, event: Event, table: Pairing) -> str:
    """Returns the id of a table's game, which is set up if nothing has been scored yet."""
    if table.game:
        return table.game
    game, game_id = empty_game(connection, event, table.players), game_id_at(connection, event, table)
    if games.revision_of(connection, game_id):
        games.start_again(connection, records.load(connection, game_id), game)
        return game_id
    return games.create(connection, game, Occasion(label=event.title), (event.id, table.round), game_id)


def next_round(connection: Connection, board: Scoreboard) -> None:
    _check_open(board)
    if len(present := board.present) < 2:
        raise InputError("A round needs two players who are here.")
    # The lot is drawn from the event's id, so two devices draw the same.
    random.Random(board.event.id).shuffle(present := sorted(present))
    seating = [names for each in board.rounds for names in each.seating]
    tables = pair_round([player.name for player in present], board.results, seating)
    pairs = [[entrant(board, name) for name in names] for names in tables]
    _seat(connection, board, len(board.rounds) + 1, [], pairs)


def seat_together(connection: Connection, board: Scoreboard, first: str, second: str) -> None:
    """Puts two players at one table in the latest round. Those whom they leave play each other, or get the bye."""
    _check_open(board)
    pair = [player for name in (first, second) for player in board.present if player.name == name]
    if not board.rounds or len(set(pair)) < 2:
        raise InputError("Choose two different players who are here.")
    tables = [table for table in board.rounds[-1].tables if set(pair) & set(table.players)]
    if begun := next((table for table in tables if table.game), None):
        raise InputError(f"{listed(begun.names)} have already begun to score, so their table cannot change.")
    unseated = [*(player for table in tables for player in table.players), board.rounds[-1].bye]
    left = [player for player in unseated if player and player.is_here and player not in pair]
    _seat(connection, board, len(board.rounds), tables, [pair, left[:2], left[2:]])


def take_back(connection: Connection, board: Scoreboard) -> None:
    """Takes back the latest round. Raises `InputError` if one of its games is finished."""
    _check_open(board)
    if not board.rounds or board.rounds[-1].counts:
        raise InputError("Only a round in which no game is finished can be taken back.")
    for table in board.rounds[-1].tables:
        if table.game:
            games.set_binned(connection, table.game, True, TAKEN_BACK)
    _seat(connection, board, len(board.rounds), board.rounds[-1].tables, [])


def _seat(
    connection: Connection, board: Scoreboard, number: int, old: Sequence[Pairing], groups: Sequence[Sequence[Entrant]]
) -> None:
    """Seats these pairs in place of the old tables. A player alone gets the bye, in place of whoever had it."""
    at, by_id = str(number), entrants(connection, board.event)
    staying = [table for table in board.tables if table.round == number and table not in old]
    seated = {player for table in staying for player in table.players}
    facts: dict[Key, Value] = {
        (subject, *key): 0
        for subject in (TABLE, BYE, FORFEIT)
        for key, value in board.event.about(subject).items()
        if value and key[0] == at and not all(by_id[each] in seated for each in key[1:])
    }
    free = (each for each in count(1) if each not in [table.number for table in staying])
    for group in filter(None, groups):
        facts[TABLE if group[1:] else BYE, at, *(each.id for each in group)] = next(free) if group[1:] else True
    events.note(connection, board.event, facts)


def set_ended(connection: Connection, board: Scoreboard, ended: bool) -> None:
    if board.event.best_of or not board.rounds:
        raise InputError("Only a club night that has begun can be ended.")
    events.note(connection, board.event, {(ENDED,): len(board.rounds) if ended else 0})


def set_binned(connection: Connection, event: Event, binned: bool) -> None:
    """Moves an event to the bin or out of it. Its games stay in the history."""
    events.note(connection, event, {(BINNED,): binned})
