"""Which games the card reader learns from. The cards come from the games themselves, so a correction carries over."""

import time
from collections.abc import Mapping
from sqlite3 import Row

from pokergrid.scoring.cards import Cell
from pokergrid.webapp.game import Game
from pokergrid.webapp.reader import GamePhoto
from pokergrid.webapp.store.records import Connection, load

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


def confirmed_cards(connection: Connection) -> tuple[dict[GamePhoto, Mapping[int, Cell]], dict[GamePhoto, str]]:
    """Returns the cards to learn from each photo, and each photo's game."""
    cards, game_of = {}, {}
    for row in list_learnt(connection):
        for photo, confirmed in load(connection, row["game"]).game.confirmed_cards().items():
            if connection.execute(
                "SELECT 1 FROM photos WHERE game = ? AND id = ? AND length(jpeg)", (row["game"], photo.id)
            ).fetchone():
                cards[photo], game_of[photo] = confirmed, row["game"]
    return cards, game_of


def forget(connection: Connection) -> None:
    connection.execute("DELETE FROM learnt_games")
