"""How each child has got on with learning the hands."""

from datetime import datetime

from pokergrid.scoring.hands import Kind
from pokergrid.scoring.names import name_key
from pokergrid.webapp.store import roster
from pokergrid.webapp.store.connection import Connection

REMEMBERED = 4
"""How many of the latest answers about a hand count."""


def note_answer(connection: Connection, lesson: str, number: int, name: str, hand: Kind, is_right: bool) -> None:
    """Keeps the first answer to a question."""
    values = (
        lesson,
        number,
        datetime.now().isoformat(),
        name and roster.identify(connection, name, lesson),
        name,
        hand,
        is_right,
    )
    connection.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def progress(connection: Connection, name: str, without_lesson: str = "") -> dict[Kind, list[bool]]:
    """Returns, for each hand, whether the child's latest answers were right, the oldest first."""
    answers: dict[Kind, list[bool]] = {kind: [] for kind in Kind}
    query = """
        SELECT hand, is_right FROM answers LEFT JOIN players ON id = player
        WHERE coalesce(name_key, player) = ? AND lesson != ? ORDER BY at
    """
    for hand, is_right in connection.execute(query, (name_key(name), without_lesson)):
        answers[Kind(hand)].append(bool(is_right))
    return {kind: each[-REMEMBERED:] for kind, each in answers.items()}


def answers_in(connection: Connection, lesson: str) -> dict[int, bool]:
    """Returns whether each question that has been tried was right at the first try, by its number."""
    rows = connection.execute("SELECT number, is_right FROM answers WHERE lesson = ?", (lesson,))
    return {number: bool(is_right) for number, is_right in rows}


def learners(connection: Connection) -> dict[str, str]:
    """Returns the names of those who have had a lesson, by their keys, the latest first."""
    query = """
        SELECT name_key, coalesce(players.name, answers.name), max(at) AS last FROM answers JOIN players ON id = player
        GROUP BY name_key ORDER BY last DESC
    """
    return {key: name for key, name, _ in connection.execute(query)}
