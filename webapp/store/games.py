"""Creates and changes stored games. Every change is logged, and a request carried out once is not carried out again."""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from sqlite3 import Row

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from pokergrid.scoring.names import check_distinct
from pokergrid.webapp.game import Change, Game, StaleError
from pokergrid.webapp.store import learnt_games
from pokergrid.webapp.store.records import Connection, NoSuchGameError, Record, decode_state, index, load


def create(
    connection: Connection, game: Game, token: str | None = None, played: datetime | None = None, label: str = ""
) -> str:
    """Stores a new game and returns its id; for a `token` that was seen before, the id from then."""
    if earlier := _game_of_request(connection, token):
        return earlier
    record = Record(secrets.token_hex(6), game, played or datetime.now(), label=label)
    connection.execute(
        "INSERT INTO games (id, kind, played, updated, revision, state) VALUES (?, ?, ?, 0, 0, '')",
        (record.id, game.kind, record.played.isoformat()),
    )
    _save(connection, record, token)
    return record.id


def rematch(connection: Connection, game_id: str) -> str:
    """Returns the id of the next game: the same one for every phone, until that game is over too."""
    while True:
        game = load(connection, game_id).game
        game_id = create(
            connection, connection.registry[game.kind].new_game(game.names, game.options), f"rematch of {game_id}"
        )
        record = load(connection, game_id)
        if not record.binned and not record.game.report.is_final:
            return game_id


def change(
    connection: Connection, game_id: str, edit: Callable[[Record], Change[Game]], token: str | None = None
) -> str:
    """Applies the edit to the game as it is now, and returns the change's notice."""
    record = load(connection, game_id)
    if _game_of_request(connection, token):
        return ""
    made = edit(record)
    if made.game != record.game:
        _log(connection, replace(record, game=made.game), made.description, token, before=record.game)
        learnt_games.note_change(connection, game_id, record.game, made.game)
    return made.notice


def undo(connection: Connection, game_id: str, revision: int, token: str | None = None) -> None:
    """Undoes the last change. Raises `StaleError` unless that is the `revision` which the player saw."""
    record = load(connection, game_id)
    if _game_of_request(connection, token):
        return
    last = last_undoable(connection, game_id)
    if not last or last["revision"] != revision:
        raise StaleError("The game has just changed, so nothing was undone. Look again.")
    game = decode_state(connection, game_id, record.game.kind, last["state_before"])
    connection.execute("UPDATE changes SET state_before = NULL WHERE game = ? AND revision = ?", (game_id, revision))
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


def set_binned(connection: Connection, game_id: str, binned: bool) -> None:
    record = load(connection, game_id)
    if record.binned != binned:
        _log(connection, replace(record, binned=binned), "Moved to the bin" if binned else "Taken out of the bin")


def empty_bin(connection: Connection) -> int:
    return connection.execute("DELETE FROM games WHERE binned").rowcount


def rename_player(connection: Connection, game_id: str, rename: Callable[[str], str], description: str) -> None:
    """Renames in the undo history too, so that undoing a card never brings an old name back."""
    record = load(connection, game_id)
    for row in changes(connection, game_id):
        if row["state_before"]:
            state = json.loads(row["state_before"])
            if len({*(names := list(map(rename, state["names"])))}) == len(names):
                connection.execute(
                    "UPDATE changes SET state_before = ? WHERE game = ? AND revision = ?",
                    (json.dumps({**state, "names": names}), game_id, row["revision"]),
                )
    game = replace(record.game, names=tuple(map(rename, record.game.names)))
    if game != record.game:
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


def _game_of_request(connection: Connection, token: str | None) -> str | None:
    """Returns the game that a request has already changed, if it was sent before."""
    row = connection.execute("SELECT game FROM requests WHERE token = ?", (token,)).fetchone()
    return row[0] if row else None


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
    check_distinct(record.game.names)
    row = (record.revision, record.label, record.note, record.binned, json.dumps(record.game.to_json()))
    connection.execute(
        "UPDATE games SET updated = max(?, updated + 0.001), revision = ?, label = ?, note = ?, binned = ?, state = ? "
        "WHERE id = ?",
        (time.time(), *row, record.id),
    )
    for photo in record.game.photos:
        if photo.jpeg:
            reading = json.dumps(photo.reading)
            connection.execute("INSERT INTO photos VALUES (?, ?, ?, ?)", (photo.id, record.id, reading, photo.jpeg))
    if token:
        connection.execute("INSERT INTO requests VALUES (?, ?)", (token, record.id))
    # Scoring the game as stored also proves that it can be opened again; if it cannot, nothing is kept.
    index(connection, load(connection, record.id))
