"""Which games the card reader learns from. The cards come from the games themselves, so a correction carries over."""

import time
from collections.abc import Mapping
from sqlite3 import Row

from pokergrid.scoring.cards import Cell
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.photos import GamePhoto
from pokergrid.webapp.store.connection import Connection
from pokergrid.webapp.store.records import load

MAX_GAMES = 6


def note_change(connection: Connection, game_id: str, before: Game, after: Game) -> None:
    """Lists the game as the latest to learn from if its confirmed cards changed, or unlists it if it has none."""
    if not (cards := after.confirmed_cards()):
        connection.execute("DELETE FROM learnt_games WHERE game = ?", (game_id,))
    elif cards != before.confirmed_cards():
        connection.execute("INSERT OR REPLACE INTO learnt_games VALUES (?, ?)", (game_id, time.time()))


def list_learnt(connection: Connection) -> list[Row]:
    """Returns the summaries of the games to learn from, the latest first."""
    query = "SELECT * FROM learnt_games CROSS JOIN summaries USING (game) WHERE NOT binned ORDER BY learnt DESC LIMIT ?"
    return connection.execute(query, (MAX_GAMES,)).fetchall()


def confirmed_cards(connection: Connection) -> dict[GamePhoto, Mapping[int, Cell]]:
    """Returns the cards to learn from each photo that is still stored."""
    games = (load(connection, row["game"]).game for row in list_learnt(connection))
    return {
        photo: cards for game in games for photo, cards in game.confirmed_cards().items() if connection.jpeg(photo.id)
    }


def forget(connection: Connection) -> None:
    connection.execute("DELETE FROM learnt_games")
