"""Restores a backup by merging it. What is kept depends on the versions alone, and not on which copy restores."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from sqlite3 import Row

from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.store import events, games, house_rules, records, roster
from pokergrid.webapp.store.archive import Backup, Progress, no_progress
from pokergrid.webapp.store.connection import Connection

REASON = "Moved to the bin by a restore, as this game had changed on two devices and the other version was kept"


@dataclass
class Restored:
    added: int = 0
    updated: int = 0
    kept: int = 0
    both: list[str] = field(default_factory=list)
    """The players and date of each game that had changed on both sides."""
    photos: int = 0
    """How many came back to games that were here."""
    absent_photos: int = 0
    events: int = 0

    def __str__(self) -> str:
        sentences = [f"Added {counted(self.added, 'game')}, updated {self.updated}, and left {self.kept} as they were."]
        if self.events:
            sentences.append(
                f"Added {self.events} match{' or club night' if self.events == 1 else 'es and club nights'}."
            )
        if self.photos:
            sentences.append(f"Brought back {counted(self.photos, 'photo')}.")
        if self.both:
            sentences.append(
                f"{counted(len(self.both), 'game')} had changed both here and in the backup "
                f"({'; '.join(self.both[:5])}). The later result is kept, and the other version is in the bin."
            )
        if self.absent_photos:
            sentences.append(
                f"This file came without {counted(self.absent_photos, 'photo')}. "
                "To get them, restore the whole zip file, or zip its folder again."
            )
        return " ".join(sentences)


class _Version:
    """One database's version of a game."""

    def __init__(self, connection: Connection, game_id: str) -> None:
        self.connection, self.id = connection, game_id
        self.row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
        self.changes = games.changes(connection, game_id)
        self.last_change = self.changes[0]["id"] if self.changes else ""

    @cached_property
    def record(self) -> records.Record[Game]:
        return records.load(self.connection, self.id)

    def game_in(self, state: str, names_from: Connection) -> Game:
        """Returns one of its states, with the names that a database now has for its players."""
        return records.with_present_names(
            names_from, records.decode_state(self.connection, self.id, self.row["kind"], state)
        )

    @property
    def finished(self) -> float:
        """When it got its latest result; 0 if it never had one."""
        return self.row["finished"] or self.row["updated"] * self.record.game.report.is_final

    @property
    def rank(self) -> tuple[object, ...]:
        """Greater for the version to keep. No change lowers it, but one that empties the game."""
        return not self.record.is_blank, self.finished, self.row["updated"], self.last_change, self.row["state"]

    def follows(self, other: "_Version") -> bool:
        return any(other.last_change in ("", row["id"]) for row in self.changes) and not self.record.is_blank

    def holds(self, other: "_Version", names_from: Connection) -> bool:
        """Whether nothing is lost if this takes the other's place: it is that, or was once, or has it in its bin."""
        query = "SELECT 1 FROM changes WHERE id = :id UNION SELECT 1 FROM merged_changes WHERE id = :id"
        if other.record.is_blank or self.connection.execute(query, {"id": other.last_change}).fetchone():
            return True
        states = filter(None, [self.row["state"], *(row["state_before"] for row in self.changes)])
        game, has_notes = other.game_in(other.row["state"], names_from), bool(other.changes)
        if has_notes and any(other.row[text] not in ("", self.row[text]) for text in ("label", "note")):
            return False
        return not other.changes or any(self.game_in(state, names_from) == game for state in states)

    def is_another_game(self, other: "_Version") -> bool:
        """Whether the two have only an empty game in common, as earlier releases used one again for the next photo."""
        shared = {row["id"] for row in other.changes}
        own = [row["state_before"] for row in self.changes if row["id"] not in shared and row["state_before"]]
        return bool(own and not self.row["event"]) and self.game_in(own[-1], self.connection).is_empty


def restore(target: Connection, backup: Backup, progress: Progress = no_progress) -> Restored:
    """Merges a backup into the games, and returns what that did."""
    source, restored, known_photos = backup.games, Restored(absent_photos=backup.absent_photos), _photo_ids(target)
    games.refresh_names(target, roster.merge(source, target))
    house_rules.merge(source, target)
    answers = map(tuple, source.execute("SELECT * FROM answers"))
    target.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", answers)
    ids = [row[0] for row in source.execute("SELECT id FROM games ORDER BY rowid")]
    for done, game_id in enumerate(ids):
        progress("Adding games", done / len(ids))
        _merge_game(_Version(source, game_id), target, restored)
    restored.events = events.merge(source, target)
    _note_merged(target, source.execute("SELECT id FROM merged_changes"))
    for photo_id in sorted(_photo_ids(target) & backup.jpegs.keys()):
        if not target.jpeg(photo_id):
            target.photos.put(target, photo_id, backup.jpegs[photo_id])
            restored.photos += photo_id in known_photos
    return restored


def _note_merged(target: Connection, changes: Iterable[Row]) -> None:
    target.executemany("INSERT OR IGNORE INTO merged_changes VALUES (?)", [(row["id"],) for row in changes])


def _photo_ids(connection: Connection) -> set[str]:
    return {row[0] for row in connection.execute("SELECT id FROM photos")}


def _merge_game(theirs: _Version, target: Connection, restored: Restored) -> None:
    if not games.revision_of(target, theirs.id):
        if not theirs.record.is_blank:
            _copy(theirs, target, theirs.id)
            restored.added += 1
        return
    ours = _Version(target, theirs.id)
    if (ours.last_change, ours.row["updated"]) == (theirs.last_change, theirs.row["updated"]):
        restored.kept += 1
        return
    is_theirs_later = theirs.follows(ours) or (not ours.follows(theirs) and theirs.rank > ours.rank)
    winner, loser = (theirs, ours) if is_theirs_later else (ours, theirs)
    is_same = all(ours.row[each] == theirs.row[each] for each in ("label", "note", "binned")) and (
        ours.record.game == theirs.game_in(theirs.row["state"], target)
    )
    copy_id = hashlib.sha256(f"{loser.id} {loser.last_change}".encode()).hexdigest()[:12]
    if winner.holds(loser, target):
        # An earlier state of the loser may come again, in an older backup.
        _note_merged(target, () if winner.follows(loser) else loser.changes)
    elif not games.revision_of(target, copy_id):
        if is_own_game := loser.is_another_game(winner):
            restored.added += 1
        else:
            restored.both.append(f"{listed(ours.record.game.names)}, {ours.record.played.date()}")
        # In the bin it is safe but does not count, so the standings never have one game twice.
        _copy(loser, target, copy_id, "" if is_own_game else REASON)
    if is_theirs_later:
        _copy(theirs, target, theirs.id)
    restored.updated += is_theirs_later and not is_same
    restored.kept += not is_theirs_later or is_same


def _copy(version: _Version, target: Connection, new_id: str, bin_reason: str = "") -> None:
    """Copies a game with its changes and readings, over any earlier version that has the new id."""
    # Phones notice a change by the revision, so it must never stand still or go back.
    revision = max(version.row["revision"] + bool(bin_reason), games.revision_of(target, new_id) + 1)
    row = {**version.row, "id": new_id, "revision": revision, "finished": version.finished}
    row["binned"] = row["binned"] or bool(bin_reason)
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    query = f"INSERT INTO games ({columns}) VALUES ({marks}) ON CONFLICT DO UPDATE SET ({columns}) = ({marks})"
    target.execute(query, [*row.values()] * 2)
    target.execute("DELETE FROM changes WHERE game = ?", (new_id,))
    for table in ("changes", "photos", "learnt_games"):
        for each in version.connection.execute(f"SELECT * FROM {table} WHERE game = ?", (version.id,)).fetchall():
            values = list({**each, "game": new_id}.values())
            target.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    if bin_reason:
        change = (new_id, revision, version.changes[0]["at"], bin_reason, None, new_id)
        target.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", change)
    records.index(target, records.load(target, new_id))
