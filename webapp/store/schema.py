"""The database's shape. A released migration is never edited: add one, and a fixture to tests/fixtures."""

import json
import sqlite3
import zlib
from functools import cache, partial

from pokergrid.scoring.errors import InputError
from pokergrid.webapp.core.report import Json
from pokergrid.webapp.store import format_5
from pokergrid.webapp.store.connection import Connection

APPLICATION_ID = 0x504B4752

MIGRATIONS = [
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        played TEXT NOT NULL,  -- the laptop's local time, ISO 8601
        updated REAL NOT NULL,  -- seconds since 1970
        revision INTEGER NOT NULL,
        label TEXT NOT NULL DEFAULT '',
        note TEXT NOT NULL DEFAULT '',
        binned INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL  -- JSON
    );
    CREATE INDEX games_by_revision ON games (revision);
    CREATE TABLE changes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        at TEXT NOT NULL,
        description TEXT NOT NULL,
        state_before TEXT,  -- NULL once there is nothing to undo
        PRIMARY KEY (game, revision)
    );
    CREATE TABLE shots (
        id TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        reading TEXT NOT NULL,  -- JSON
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game, id)
    );
    CREATE TABLE requests (  -- those already carried out, so that a resent form does nothing
        token TEXT PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE
    );
    CREATE INDEX requests_by_game ON requests (game);

    -- The rest is an index of derived results, rewritten with each change and rebuilt when the rules change.
    CREATE TABLE summaries (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        played TEXT NOT NULL,
        binned INTEGER NOT NULL,
        is_final INTEGER NOT NULL,
        label TEXT NOT NULL,
        note TEXT NOT NULL,
        players TEXT NOT NULL,
        variations TEXT NOT NULL,
        headline TEXT NOT NULL
    );
    CREATE INDEX summaries_by_date ON summaries (binned, played, kind, is_final);
    CREATE TABLE results (
        name_key TEXT NOT NULL,
        kind TEXT NOT NULL,
        rules TEXT NOT NULL,
        played TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        name TEXT NOT NULL,
        outcome TEXT,  -- won, drawn, lost or solo; NULL for a game that does not count
        total INTEGER NOT NULL,
        best_strength INTEGER NOT NULL,
        best_hand TEXT NOT NULL,
        PRIMARY KEY (name_key, kind, rules, played, game)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_game ON results (game, outcome, name);
    CREATE TABLE index_version (version INTEGER NOT NULL);
    INSERT INTO index_version VALUES (0);
    """,
    """
    CREATE TABLE lessons (  -- the games that the card reader learns the family's deck from
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        learnt REAL NOT NULL  -- seconds since 1970
    );
    """,
    """
    ALTER TABLE shots RENAME TO photos;
    ALTER TABLE lessons RENAME TO learnt_games;
    """,
    """
    CREATE TABLE jpegs (
        photo TEXT PRIMARY KEY,
        browser_key TEXT,  -- on a phone, the JPEG's key in IndexedDB
        jpeg BLOB  -- on a laptop; a backup has neither, but a file for each row
    );
    INSERT OR IGNORE INTO jpegs SELECT id, NULL, jpeg FROM photos WHERE length(jpeg) >= 100;
    INSERT OR IGNORE INTO jpegs SELECT id, CAST(jpeg AS TEXT), NULL FROM photos WHERE length(jpeg);
    ALTER TABLE photos RENAME TO old_photos;
    CREATE TABLE photos (
        id TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        reading BLOB NOT NULL,  -- JSON, compressed by zlib
        PRIMARY KEY (game, id)
    );
    INSERT INTO photos SELECT id, game, format_4_reading(reading) FROM old_photos;
    DROP TABLE old_photos;
    ALTER TABLE changes ADD COLUMN id TEXT;  -- random, to tell like changes on two devices apart
    ALTER TABLE games ADD COLUMN rematch_of TEXT;
    UPDATE games SET rematch_of = (
        SELECT substr(token, 12, 12) FROM requests WHERE game = games.id AND token LIKE 'rematch of %'
    );
    CREATE INDEX games_by_rematch ON games (rematch_of);

    CREATE TABLE events (  -- matches and club nights
        id TEXT PRIMARY KEY,
        played TEXT NOT NULL,
        updated REAL NOT NULL,
        state TEXT NOT NULL  -- JSON
    );
    ALTER TABLE games ADD COLUMN event TEXT;
    ALTER TABLE games ADD COLUMN round INTEGER;
    CREATE INDEX games_by_event ON games (event, round);
    CREATE TABLE players (name_key TEXT PRIMARY KEY, colour INTEGER NOT NULL, hidden INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE house_rules (kind TEXT NOT NULL, name TEXT NOT NULL, options TEXT NOT NULL, PRIMARY KEY (kind, name));
    CREATE TABLE answers (  -- the first try at each question of a lesson
        lesson TEXT NOT NULL,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        name_key TEXT NOT NULL,
        name TEXT NOT NULL,
        hand TEXT NOT NULL,
        is_right INTEGER NOT NULL,
        PRIMARY KEY (lesson, number)
    );
    CREATE INDEX answers_by_player ON answers (name_key, at);

    -- These too are derived.
    ALTER TABLE results ADD COLUMN seat INTEGER;
    ALTER TABLE results ADD COLUMN hands TEXT;  -- the kinds that the player made, with spaces between
    CREATE TABLE best_totals (  -- what the review found, for the game as it was at that revision
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        total INTEGER,  -- NULL for a game that cannot be reviewed
        PRIMARY KEY (game, seat)
    );
    """,
    """
    ALTER TABLE requests RENAME TO old_requests;
    CREATE TABLE requests (  -- those already carried out, so that a form that is sent again gets the same answer
        token TEXT PRIMARY KEY,
        headers TEXT NOT NULL  -- JSON
    );
    INSERT INTO requests SELECT token, '[]' FROM old_requests;
    DROP TABLE old_requests;
    ALTER TABLE players RENAME TO old_players;
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT,  -- NULL unless the player was renamed
        name_key TEXT NOT NULL,  -- of the present name
        renamed REAL NOT NULL DEFAULT 0,  -- seconds since 1970
        colour INTEGER NOT NULL,
        animal INTEGER NOT NULL,
        hidden INTEGER NOT NULL DEFAULT 0,
        restyled REAL NOT NULL DEFAULT 0  -- when the look was last chosen
    );
    CREATE INDEX players_by_name ON players (name_key);
    INSERT INTO players
        SELECT name_key, NULL, name_key, 0, colour, (rowid - 1) % 12, hidden, 1 + hidden FROM old_players;
    DROP TABLE old_players;
    ALTER TABLE answers RENAME COLUMN name_key TO player;
    ALTER TABLE house_rules RENAME TO old_house_rules;
    CREATE TABLE house_rules (
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        options TEXT NOT NULL,
        made REAL NOT NULL,
        PRIMARY KEY (kind, name, options)
    );
    ALTER TABLE games ADD COLUMN finished REAL NOT NULL DEFAULT 0;  -- when it got its latest result
    UPDATE games SET finished = updated WHERE id IN (SELECT game FROM summaries WHERE is_final);
    CREATE INDEX games_by_date ON games (played);
    UPDATE changes SET id = game || at || revision WHERE id IS NULL;
    CREATE INDEX changes_by_id ON changes (id);
    CREATE TABLE merged_changes (id TEXT PRIMARY KEY);  -- of versions that a restore found to hold nothing new
    ALTER TABLE results ADD COLUMN head_start INTEGER NOT NULL DEFAULT 0;
    DROP TABLE best_totals;
    CREATE TABLE points_lost (  -- what the review found, for the game as it was at that revision
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        lost REAL,  -- NULL for a game that cannot be compared with others
        PRIMARY KEY (game, seat)
    );
    """,
]
_FORMAT_3_ADVICE = {
    "The photo is dark: turn on a light.": "dark",
    "The photo is blurred: hold the phone still.": "blurred",
    "The cards are small in the photo: move closer.": "small",
    "The photo is taken from too low: hold the phone over the cards.": "steep",
    "Some cards are cut off at the edge: step back a little.": "cut_off",
    "The photo is a mirror image, so it was flipped back.": "mirrored",
}


def migrate(connection: Connection, up_to: int | None = None) -> None:
    """Brings the database to a version, by default the latest, inside the caller's transaction."""
    up_to = up_to or len(MIGRATIONS)
    connection.create_function("format_4_reading", 1, _format_4_reading)
    for version in range(check_version(connection) + 1, up_to + 1):
        statement = ""
        # `executescript` would commit, and a migration must happen whole or not at all.
        for line in MIGRATIONS[version - 1].splitlines(keepends=True):
            if sqlite3.complete_statement(statement := statement + line):
                connection.execute(statement)
                statement = ""
        if version == 3:
            _upgrade_states(connection, version)
        elif version == 5:
            format_5.convert(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {up_to}")


def _format_4_reading(text: str) -> bytes:
    """Returns a reading compressed, with codes in place of its sentences."""
    reading = json.loads(text)
    reading.pop("mirrored", None)
    reading["faults"] = [_FORMAT_3_ADVICE[each] for each in reading.pop("advice") if each in _FORMAT_3_ADVICE]
    return zlib.compress(json.dumps(reading).encode())


def _format_3_reading(connection: Connection, game_id: str, photo_id: str) -> Json:
    query = "SELECT reading FROM photos WHERE game = ? AND id = ?"
    return json.loads(connection.execute(query, (game_id, photo_id)).fetchone()[0])


def _upgrade_states(connection: Connection, version: int) -> None:
    """Converts every game, and every earlier state that undo can return to."""
    for game_id, kind in connection.execute("SELECT id, kind FROM games").fetchall():
        upgrade, readings = connection.registry[kind].upgrade, cache(partial(_format_3_reading, connection, game_id))
        for table, column, key in (("games", "state", "id"), ("changes", "state_before", "game")):
            query = f"SELECT rowid, {column} FROM {table} WHERE {key} = ? AND {column} IS NOT NULL"
            for row, state in connection.execute(query, (game_id,)).fetchall():
                upgraded = upgrade(json.loads(state), version, readings)
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (json.dumps(upgraded), row))


def check_version(connection: sqlite3.Connection) -> int:
    """Returns the database's format version. Raises `InputError` if it is foreign or too new."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("It is another program's database.")
    if version > len(MIGRATIONS):
        raise InputError(
            f"It was written by a newer pokergrid (format {version}; this one reads up to {len(MIGRATIONS)}). "
            "Upgrade pokergrid to open it."
        )
    return version
