"""Filling, backing up and restoring a database in one call."""

import io
from contextlib import closing

from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store import backup, games, merge, records
from pokergrid.webapp.store.archive import open_backup
from pokergrid.webapp.store.database import Database


def new_database(folder):
    folder.mkdir(exist_ok=True)
    return closing(Database(folder, GAMES))


def add(database, *played_games, played=None):
    with database.writing() as connection:
        return [games.create(connection, game, played and Occasion(played)) for game in played_games]


def stored_game(database, game_id):
    with database.reading() as connection:
        return records.load(connection, game_id).game


def backup_of(database):
    return b"".join(backup.backup_chunks(database))


def restore(database, content, name="backup.zip"):
    with open_backup(io.BytesIO(content), name, GAMES) as contents, database.writing() as connection:
        return merge.restore(connection, contents)
