"""Creates and changes stored games. Every change is logged, and a request carried out once is not carried out again."""

import hashlib
import json
import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import date, datetime
from sqlite3 import Row

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from pokergrid.scoring.names import check_distinct, name_key
from pokergrid.webapp.clashes import ClashError
from pokergrid.webapp.game import Change, Game
from pokergrid.webapp.store import learnt_games
from pokergrid.webapp.store.records import Connection, NoSuchGameError, Record, decode_state, index, load


def create(
    connection: Connection,
    game: Game,
    token: str | None = None,
    played: datetime | None = None,
    label: str = "",
    note: str = "",
) -> str:
    """Stores a new game and returns its id; for a `token` that was seen before, the id from then."""
    if earlier := game_of_request(connection, token):
        return earlier
    check_distinct(game.names)
    record = Record(secrets.token_hex(6), game, played or datetime.now(), label=label, note=note)
    connection.execute(
        "INSERT INTO games (id, kind, played, updated, revision, state) VALUES (?, ?, ?, 0, 0, '')",
        (record.id, game.kind, record.played.isoformat()),
    )
    _save(connection, record, token)
    return record.id


def rematch(connection: Connection, game_id: str) -> str:
    """Returns the id of today's next game with this one's names and variations, the same for every phone."""
    game = load(connection, game_id).game
    fresh = connection.registry[game.kind].new_game(game.names, game.options)
    setup = hashlib.sha256(json.dumps([*game.names, str(game.options), str(date.today())]).encode()).hexdigest()[:16]
    while True:
        token = f"rematch of {game_id} {setup}"
        unused = next_game(connection, game_id)
        if unused and unused.revision == 1 and not game_of_request(connection, token):
            start_again(connection, unused, fresh, token)
        game_id = create(connection, fresh, token)
        record = load(connection, game_id)
        if not record.binned and not record.game.report.is_final:
            return game_id


def next_game(connection: Connection, game_id: str) -> Record | None:
    """Returns the latest rematch of a game, if there is one."""
    query = "SELECT game FROM requests WHERE token BETWEEN :start AND :start || '~' ORDER BY rowid DESC"
    row = connection.execute(query, {"start": f"rematch of {game_id}"}).fetchone()
    return load(connection, row[0]) if row else None


def change(
    connection: Connection, game_id: str, edit: Callable[[Record], Change[Game]], token: str | None = None
) -> str:
    """Applies the edit to the game as it is now, and returns the change's notice."""
    record = load(connection, game_id)
    if game_of_request(connection, token):
        return ""
    made = edit(record)
    if made.game != record.game:
        if made.game.names != record.game.names:
            check_distinct(made.game.names)
        _log(connection, replace(record, game=made.game), made.description, token, before=record.game)
        learnt_games.note_change(connection, game_id, record.game, made.game)
    else:
        note_request(connection, game_id, token)
    return made.notice


def undo(connection: Connection, game_id: str, revision: int, token: str | None = None) -> None:
    """Undoes the last change. Raises `ClashError` unless the game is at the `revision` that the player saw."""
    record = load(connection, game_id)
    if game_of_request(connection, token):
        return
    last = last_undoable(connection, game_id)
    if not last or record.revision != revision:
        raise ClashError("The game has just changed, so nothing was undone. Look again.")
    game = decode_state(connection, game_id, record.game.kind, last["state_before"])
    connection.execute(
        "UPDATE changes SET state_before = NULL WHERE game = ? AND revision = ?", (game_id, last["revision"])
    )
    _log(connection, replace(record, game=game), f"Undid: {last['description']}", token)
    learnt_games.note_change(connection, game_id, record.game, game)


def annotate(connection: Connection, game_id: str, label: str, note: str) -> None:
    """Sets the game's label and note."""
    label, note = " ".join(label.split()), note.replace("\r\n", "\n").strip()
    if len(label) > MAX_NAME_LENGTH or len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"A label has at most {MAX_NAME_LENGTH} characters, and a note {MAX_NOTE_LENGTH}.")
    record = load(connection, game_id)
    told = [
        f"{what} changed from “{before}” to “{after}”" if before else f"{what} added"
        for what, before, after in (("Label", record.label, label), ("Note", record.note, note))
        if before != after
    ]
    if told:
        _log(connection, replace(record, label=label, note=note), "; ".join(told))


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
    ids = [mark.split(":")[:1] for mark in set(bin_contents(connection)).intersection(seen)]
    connection.executemany("DELETE FROM games WHERE id = ?", ids)
    return len(ids)


def rename_player(connection: Connection, game_id: str, rename: Callable[[str], str], description: str) -> None:
    """Renames in the game and its undo steps, except where that would give two players one name."""
    record = load(connection, game_id)
    for row in changes(connection, game_id):
        if row["state_before"]:
            state = json.loads(row["state_before"])
            if len(set(map(name_key, names := list(map(rename, state["names"]))))) == len(names):
                connection.execute(
                    "UPDATE changes SET state_before = ? WHERE game = ? AND revision = ?",
                    (json.dumps({**state, "names": names}), game_id, row["revision"]),
                )
    game = replace(record.game, names=tuple(map(rename, record.game.names)))
    if game != record.game and len(set(map(name_key, game.names))) == len(game.names):
        _log(connection, replace(record, game=game), description)


def revision_of(connection: Connection, game_id: str) -> int:
    row = connection.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else 0


def changes(connection: Connection, game_id: str) -> list[Row]:
    return connection.execute("SELECT * FROM changes WHERE game = ? ORDER BY revision DESC", (game_id,)).fetchall()


def last_undoable(connection: Connection, game_id: str) -> Row | None:
    return next((row for row in changes(connection, game_id) if row["state_before"]), None)


def photo_jpeg(connection: Connection, game_id: str, photo_id: str) -> bytes:
    row = connection.execute("SELECT jpeg FROM photos WHERE game = ? AND id = ?", (game_id, photo_id)).fetchone()
    if not row:
        raise NoSuchGameError("There is no such photo.")
    return row[0]


def game_of_request(connection: Connection, token: str | None) -> str | None:
    """Returns the game that a request has already changed, if it was sent before."""
    row = connection.execute("SELECT game FROM requests WHERE token = ?", (token,)).fetchone()
    return row[0] if row else None


def note_request(connection: Connection, game_id: str, token: str | None) -> None:
    """Records that a request has been carried out, so that sending it again does nothing."""
    if token:
        connection.execute("INSERT INTO requests VALUES (?, ?)", (token, game_id))


def _log(
    connection: Connection, record: Record, description: str, token: str | None = None, before: Game | None = None
) -> None:
    record = replace(record, revision=record.revision + 1)
    at, state_before = datetime.now().isoformat(timespec="seconds"), json.dumps(before.to_json()) if before else None
    connection.execute(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?)", (record.id, record.revision, at, description, state_before)
    )
    _save(connection, record, token)


def _save(connection: Connection, record: Record, token: str | None) -> None:
    row = (
        record.revision,
        record.label,
        record.note,
        record.binned,
        json.dumps(record.game.to_json()),
        record.played.isoformat(),
    )
    connection.execute(
        "UPDATE games SET updated = max(?, updated + 0.001), revision = ?, label = ?, note = ?, binned = ?, state = ?, "
        "played = ? WHERE id = ?",
        (time.time(), *row, record.id),
    )
    for photo in record.game.photos:
        if photo.jpeg:
            reading = json.dumps(photo.reading)
            connection.execute("INSERT INTO photos VALUES (?, ?, ?, ?)", (photo.id, record.id, reading, photo.jpeg))
    note_request(connection, record.id, token)
    # Scoring the game as stored also proves that it can be opened again; if it cannot, nothing is kept.
    index(connection, load(connection, record.id))


def set_date(connection: Connection, game_id: str, day: date) -> None:
    """Moves the game to another day, at the same time of day."""
    record = load(connection, game_id)
    if day != record.played.date():
        played = datetime.combine(day, record.played.time())
        _log(connection, replace(record, played=played), f"Date changed from {record.played.date()} to {day}")


def start_again(connection: Connection, record: Record, game: Game, token: str | None = None) -> None:
    """Puts a new game, dated now, in place of one that is empty."""
    if game.options != record.game.options or game.names != record.game.names or record.played.date() != date.today():
        _log(connection, replace(record, game=game, played=datetime.now()), "Set up for a new game", token)
    else:
        note_request(connection, record.id, token)
