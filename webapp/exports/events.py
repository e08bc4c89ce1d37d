"""A match or a club night as a sheet, and the score sheets for its tables."""

from dataclasses import asdict

from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Occasion, Sheet, Table, Value
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store.events import Event
from pokergrid.webapp.store.scoreboard import Scoreboard

RANKING_RULE = (
    "A win or a bye counts 2 and a draw 1. Ties go by the opponents' points, then by the sum of one's totals."
)


def _byline(event: Event, game: Game) -> str:
    return f"{event.played.day} {event.played:%B %Y} · {game.title} · {game.rules}"


def event_sheet(board: Scoreboard, game: Game) -> Sheet:
    event, ranking = board.event, board.ranking
    ranked: list[list[Value]] = [
        [each.place, each.name, each.points, each.opponents_points, each.total] for each in ranking
    ]
    played: list[list[Value]] = []
    for number, each in enumerate(board.rounds, 1):
        played += [[number, listed(at.names), at.headline if at.result else "Unfinished"] for at in each.tables]
        played += [[number, each.bye.name, "Bye" if each.counts else "Bye, not counted"]] if each.bye else []
    table = Table("Ranking", ["Place", "Player", "Points", "Opponents' points", "Totals"], ranked, (1, 4, 1, 2, 1))
    rounds = Table("Games", ["Round", "Players", "Result"], played, (1, 4, 5))
    return Sheet(
        event.title,
        _byline(event, game),
        f"{event.title} {event.played.date()}",
        board.headline,
        [] if event.best_of else [RANKING_RULE],
        [rounds] if event.best_of else [table, rounds],
        Occasion(event.played),
        csv_table=rounds if event.best_of else table,
        json={
            "title": event.title,
            "ranking": list(map(asdict, ranking)),
            "rounds": [list(map(asdict, results)) for results in board.results],
        },
    )


def table_sheets(board: Scoreboard, game: Game) -> Sheet:
    """Returns a score sheet with the names on for each table of the latest round."""
    event, number = board.event, len(board.rounds)
    rows: list[list[Value]] = [[line, "", ""] for line in (*game.pencil_lines, "Total")]
    hands = [f"{row.example.kind.label} {row.points or ''}".strip() for row in game.chart if row.points != 0]
    key = f"From the weakest: {', '.join(hands)}."
    tables = [
        Table(f"Round {number}, table {table.number}", ["", *table.names], rows, (1, 2, 2), key=key, is_form=True)
        for each in board.rounds[-1:]
        for table in each.tables
    ]
    return Sheet(event.title, _byline(event, game), f"{event.title} round {number}", tables=tables)
