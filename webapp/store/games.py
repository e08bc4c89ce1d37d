"""Creates and changes stored games. Every change is logged."""

import json
import secrets
import time
from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime, timedelta
from sqlite3 import Row

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from pokergrid.scoring.names import check_distinct
from pokergrid.webapp.core.conflicts import ConflictError
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.store import learnt_games, roster
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.records import Record, decode_state, index, load, pack_reading, with_present_names

BLANK_KEPT_FOR = timedelta(days=2)
YEARS = range(1900, 3000)


def _check_day(day: date) -> None:
    if day.year not in YEARS:
        raise InputError(f"The year of a game is from {YEARS[0]} to {YEARS[-1]}, not {day.year}.")


def create(
    connection: Connection,
    game: Game,
    occasion: Occasion | None = None,
    round_of: tuple[str, int] | tuple[None, None] = (None, None),
    game_id: str | None = None,
) -> str:
    """Stores a new game and returns its id. `round_of` is the event that it is part of, and the round."""
    check_distinct(game.names)
    record = Record(game_id or secrets.token_hex(6), game, **vars(occasion or Occasion()), event=round_of[0])
    _check_day(record.played.date())
    unused = "SELECT id FROM games WHERE played < ? AND updated < ? AND id NOT IN (SELECT game FROM summaries)"
    before = datetime.now() - BLANK_KEPT_FOR
    if record.is_blank:
        _delete(connection, [row[0] for row in connection.execute(unused, (before.isoformat(), before.timestamp()))])
    connection.execute(
        "INSERT INTO games (id, kind, played, updated, revision, state, event, round) VALUES (?, ?, ?, 0, 0, '', ?, ?)",
        (record.id, game.kind, record.played.isoformat(), *round_of),
    )
    _save(connection, record)
    return record.id


def rematch(connection: Connection, game_id: str) -> str:
    """Returns the id of today's next game with this one's names and variations, the same for every phone."""
    fresh = load(connection, game_id).game.emptied()
    while following := next_game(connection, game_id):
        is_alike = (following.game.names, following.game.options) == (fresh.names, fresh.options)
        if following.game.is_empty and not following.binned and (is_alike or following.revision == 1):
            start_again(connection, following, fresh)
            return following.id
        if not is_alike or following.played.date() != date.today():
            break
        if not following.binned and not following.game.report.is_final:
            return following.id
        game_id = following.id
    new_id = create(connection, fresh)
    connection.execute("UPDATE games SET rematch_of = ? WHERE id = ?", (game_id, new_id))
    return new_id


def next_game(connection: Connection, game_id: str) -> Record[Game] | None:
    """Returns the latest rematch of a game, if there is one."""
    query = "SELECT id FROM games WHERE rematch_of = ? ORDER BY binned, rowid DESC"
    row = connection.execute(query, (game_id,)).fetchone()
    return load(connection, row[0]) if row else None


def as_played(connection: Connection, record: Record[Game]) -> Game:
    """Returns the game as it was at the end of its own day, before any later correction."""
    query = "SELECT state_before FROM changes WHERE game = ? AND at > ? AND state_before NOT NULL ORDER BY revision"
    # "U" sorts after the "T" that starts the time of day.
    row = connection.execute(query, (record.id, f"{record.played.date()}U")).fetchone()
    return _earlier(connection, record, row[0]) if row else record.game


def _earlier(connection: Connection, record: Record[Game], state: str) -> Game:
    return with_present_names(connection, decode_state(connection, record.id, record.game.kind, state))


def change(connection: Connection, record: Record[Game], game: Game) -> None:
    """Stores a game's next state, which **Undo** can take back."""
    if game.names != record.game.names:
        check_distinct(game.names)
    description = "; ".join(game.changes_since(record.game)) or "Changed"
    can_be_undone = game.undone_to(record.game) != game
    _log(connection, replace(record, game=game), description, record.game if can_be_undone else None)
    learnt_games.note_change(connection, record.id, record.game, game)
    if game.undo_steps:
        kept = "SELECT revision FROM changes WHERE game = ?1 AND state_before NOT NULL ORDER BY revision DESC LIMIT ?2"
        query = f"UPDATE changes SET state_before = NULL WHERE game = ?1 AND revision NOT IN ({kept})"
        connection.execute(query, (record.id, game.undo_steps))


def undo(connection: Connection, game_id: str) -> None:
    """Undoes the last change. Raises `ConflictError` if there is none."""
    record = load(connection, game_id)
    if not (last := last_undoable(connection, game_id)):
        raise ConflictError("There is nothing to undo.")
    game = record.game.undone_to(_earlier(connection, record, last["state_before"]))
    connection.execute(
        "UPDATE changes SET state_before = NULL WHERE game = ? AND revision = ?", (game_id, last["revision"])
    )
    _log(connection, replace(record, game=game), f"Undid: {last['description']}")
    learnt_games.note_change(connection, game_id, record.game, game)


def annotate(connection: Connection, game_id: str, label: str, note: str) -> None:
    """Sets the game's label and note."""
    label, note = " ".join(label.split()), note.replace("\r\n", "\n").strip()
    if len(label) > MAX_NAME_LENGTH or len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"A label has at most {MAX_NAME_LENGTH} characters, and a note {MAX_NOTE_LENGTH}.")
    record = load(connection, game_id)
    sentences = [
        f"{what} changed from “{before}” to “{after}”" if before else f"{what} added"
        for what, before, after in (("Label", record.label, label), ("Note", record.note, note))
        if before != after
    ]
    if sentences:
        _log(connection, replace(record, label=label, note=note), "; ".join(sentences))


def set_binned(connection: Connection, game_id: str, binned: bool, reason: str = "") -> None:
    record = load(connection, game_id)
    if record.binned != binned or reason:
        _log(
            connection,
            replace(record, binned=binned),
            reason or ("Moved to the bin" if binned else "Taken out of the bin"),
        )


def bin_contents(connection: Connection) -> list[str]:
    """Returns a mark for each game in the bin, which differs once the game has changed."""
    query = "SELECT id || ':' || revision FROM summaries JOIN games ON id = game WHERE summaries.binned = 1"
    return [row[0] for row in connection.execute(query)]


def empty_bin(connection: Connection, seen: Collection[str]) -> int:
    """Deletes the games whose marks from `bin_contents` the player saw, and returns how many."""
    ids = [mark.split(":")[0] for mark in set(bin_contents(connection)).intersection(seen)]
    _delete(connection, ids)
    return len(ids)


def _delete(connection: Connection, ids: list[str]) -> None:
    if connection.executemany("DELETE FROM games WHERE id = ?", [(each,) for each in ids]).rowcount > 0:
        unused = connection.execute("SELECT photo FROM jpegs EXCEPT SELECT id FROM photos").fetchall()
        connection.photos.remove(connection, [row[0] for row in unused])


def refresh_names(connection: Connection, player_ids: Collection[str]) -> None:
    """Rewrites the index for the games of players who have a new name, and has phones redraw them."""
    for player_id in player_ids:
        query = "UPDATE games SET revision = revision + 1 WHERE instr(state, ?) RETURNING id"
        for (game_id,) in connection.execute(query, (f'"id": {json.dumps(player_id)}',)).fetchall():
            index(connection, load(connection, game_id))


def is_listed(connection: Connection, game_id: str) -> bool:
    """Whether there is such a game, in the bin or not, with anything in it."""
    return bool(connection.execute("SELECT 1 FROM summaries WHERE game = ?", (game_id,)).fetchone())


def revision_of(connection: Connection, game_id: str) -> int:
    row = connection.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else 0


def changes(connection: Connection, game_id: str) -> list[Row]:
    return connection.execute("SELECT * FROM changes WHERE game = ? ORDER BY revision DESC", (game_id,)).fetchall()


def last_undoable(connection: Connection, game_id: str) -> Row | None:
    return next((row for row in changes(connection, game_id) if row["state_before"]), None)


def old_photos(connection: Connection, before: datetime) -> list[str]:
    """Returns the ids of the JPEGs that only finished games from before this time use."""
    query = "SELECT id FROM photos JOIN summaries USING (game) GROUP BY id HAVING min(is_final AND played < ?)"
    return [row[0] for row in connection.execute(query, (before.isoformat(),)).fetchall() if connection.jpeg(row[0])]


def _log(connection: Connection, record: Record[Game], description: str, before: Game | None = None) -> None:
    record = replace(record, revision=record.revision + 1)
    at, state_before = datetime.now().isoformat(timespec="seconds"), json.dumps(before.to_json()) if before else None
    connection.execute(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)",
        (record.id, record.revision, at, description, state_before, secrets.token_hex(4)),
    )
    _save(connection, record)


def _save(connection: Connection, record: Record[Game]) -> None:
    owner = record.event or record.id
    players = (
        replace(each, id=each.id or roster.identify(connection, each.name, owner)) for each in record.game.players
    )
    state = json.dumps(replace(record.game, players=tuple(players)).to_json())
    row = (record.revision, record.label, record.note, record.binned, state, record.played.isoformat())
    connection.execute(
        "UPDATE games SET updated = max(?, updated + 0.001), revision = ?, label = ?, note = ?, binned = ?, state = ?, "
        "played = ? WHERE id = ?",
        (time.time(), *row, record.id),
    )
    for photo in record.game.photos:
        if photo.jpeg:
            connection.execute(
                "INSERT INTO photos VALUES (?, ?, ?)", (photo.id, record.id, pack_reading(photo.reading))
            )
            connection.photos.put(connection, photo.id, photo.jpeg)
    query = "SELECT total, head_start, outcome FROM results WHERE game = ? ORDER BY seat"
    earlier = connection.execute(query, (record.id,)).fetchall()
    # Scoring the game as stored also proves that it can be opened again; if it cannot, nothing is kept.
    index(connection, load(connection, record.id))
    # A restore keeps the later result, which a mere note or new name must not make this one.
    if record.game.report.is_final and connection.execute(query, (record.id,)).fetchall() != earlier:
        connection.execute("UPDATE games SET finished = updated WHERE id = ?", (record.id,))


def set_date(connection: Connection, game_id: str, day: date) -> None:
    """Moves the game to another day, at the same time of day."""
    record = load(connection, game_id)
    if day != record.played.date():
        _check_day(day)
        played = datetime.combine(day, record.played.time())
        _log(connection, replace(record, played=played), f"Date changed from {record.played.date()} to {day}")


def start_again(connection: Connection, record: Record[Game], game: Game) -> None:
    """Puts a new game, dated now, in place of one that is empty."""
    set_up, before = ((each.names, each.options, each.head_starts) for each in (game, record.game))
    if set_up != before or record.played.date() != date.today() or record.binned:
        _log(connection, replace(record, game=game, played=datetime.now(), binned=False), "Set up for a new game")
