"""Which games the card reader learns from. The cards come from the games themselves, so a correction carries over."""

import time
from sqlite3 import Connection, Row

from pokergrid.webapp.games import Game
from pokergrid.webapp.games.teaching import confirmed_cards

MOST_GAMES = 6


def note_change(connection: Connection, game_id: str, before: Game, after: Game) -> None:
    if not (cards := confirmed_cards(after)):
        connection.execute("DELETE FROM lessons WHERE game = ?", (game_id,))
    elif cards != confirmed_cards(before):
        connection.execute("INSERT OR REPLACE INTO lessons VALUES (?, ?)", (game_id, time.time()))


def teaching_games(connection: Connection) -> list[Row]:
    """Their summaries, the latest lesson first."""
    query = "SELECT * FROM lessons CROSS JOIN summaries USING (game) WHERE NOT binned ORDER BY learnt DESC LIMIT ?"
    return connection.execute(query, (MOST_GAMES,)).fetchall()


def forget(connection: Connection) -> None:
    connection.execute("DELETE FROM lessons")
