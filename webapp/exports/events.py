"""A match or a club night as a sheet, and the score sheets for its tables."""

from dataclasses import asdict

from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Occasion, Sheet, Table, Value
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.store.events import Event, Scoreboard

RANKING_RULE = (
    "A win or a bye counts 2 and a draw 1. Ties go by the opponents' points, then by the sum of one's totals."
)


def _byline(event: Event, game: Game) -> str:
    return f"{event.played.day} {event.played:%B %Y} · {game.title} · {game.rules}"


def event_sheet(standing: Scoreboard, game: Game) -> Sheet:
    event, ranking = standing.event, standing.ranking
    ranked: list[list[Value]] = [
        [each.place, each.name, each.points, each.opponents_points, each.total] for each in ranking
    ]
    played: list[list[Value]] = []
    for number, (tables, bye) in enumerate(zip(standing.rounds, event.byes, strict=True), 1):
        played += [[number, listed(table.names), table.headline if table.winners else "Unfinished"] for table in tables]
        played += [[number, bye, "Bye"]] if bye else []
    table = Table("Ranking", ["Place", "Player", "Points", "Opponents' points", "Totals"], ranked, (1, 4, 1, 2, 1))
    rounds = Table("Games", ["Round", "Players", "Result"], played, (1, 4, 5))
    return Sheet(
        event.title,
        _byline(event, game),
        f"{event.title} {event.played.date()}",
        standing.headline,
        [] if event.best_of else [RANKING_RULE],
        [rounds] if event.best_of else [table, rounds],
        Occasion(event.played),
        csv_table=rounds if event.best_of else table,
        json={
            "title": event.title,
            "ranking": list(map(asdict, ranking)),
            "rounds": [list(map(asdict, results)) for results in standing.results],
        },
    )


def table_sheets(standing: Scoreboard, game: Game) -> Sheet:
    """Returns a score sheet with the names on for each table of the latest round."""
    event, number = standing.event, len(standing.rounds)
    rows: list[list[Value]] = [[line, "", ""] for line in (*game.pencil_lines, "Total")]
    hands = [f"{row.example.kind.label} {row.points or ''}".strip() for row in game.chart if row.points != 0]
    key = f"From the weakest: {', '.join(hands)}."
    tables = [
        Table(f"Round {number}, table {at}", ["", *table.names], rows, (1, 2, 2), key=key, is_form=True)
        for tables in standing.rounds[-1:]
        for at, table in enumerate(tables, 1)
    ]
    return Sheet(event.title, _byline(event, game), f"{event.title} round {number}", tables=tables)
