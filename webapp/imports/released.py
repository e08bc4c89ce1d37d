"""Reads what exports of formats 1 to 3 say in other ways than today's. It is frozen, as their sentences are."""

import re
from collections.abc import Sequence

from pokergrid.webapp.core.report import Json
from pokergrid.webapp.imports.pages import Row


def sudoku_workbook(stored: Json) -> Json:
    """Returns the hidden JSON of a Sudoku Poker workbook in format 4."""
    if "players" in stored:
        return stored
    details: list[Json] = [*stored.get("extras", []), {}, {}]
    grids = zip(details, stored["unsure"], stored["oriented"], strict=False)
    players = [{**each, "unsure": unsure, "oriented": oriented} for each, unsure, oriented in grids]
    return {**stored, "players": players, "date": stored["played"]}


def parry_titles(titles: Sequence[str]) -> Json:
    """Returns the date, variations and state that the lines above a Poker Parry workbook's table give, if they do."""
    bylines = [title.split(" · ") for title in titles if re.search(r"\d{4} · .*(?:Classic|Recycle|Points)", title)]
    finished = not any(title.startswith("Unfinished: ") for title in titles)
    return {"date": bylines[0][0], "variations": bylines[0][-1], "finished": finished} if bylines else {}


def is_parry_tie_break(title: str) -> bool:
    return " has as many points, so " in title


def is_parry_finished(row: Row) -> bool:
    return not row("notes").startswith("Unfinished") and not row("hands_unfinished")
