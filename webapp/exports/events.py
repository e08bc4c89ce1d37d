"""A match or a club night as a sheet, and the score sheets for its tables."""

from collections.abc import Mapping
from dataclasses import asdict

from pokergrid.scoring.names import name_key
from pokergrid.webapp.core.game import Game
from pokergrid.webapp.core.sheet import Listing, Occasion, Sheet, Value
from pokergrid.webapp.core.wording import counted, listed
from pokergrid.webapp.store.clubs import Season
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
    table = Listing("Ranking", ["Place", "Player", "Points", "Opponents' points", "Totals"], ranked, (1, 4, 1, 2, 1))
    rounds = Listing("Games", ["Round", "Players", "Result"], played, (1, 4, 5))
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


def season_sheet(season: Season, game: Game) -> Sheet:
    first, last = season.nights[-1].event, season.nights[0].event
    ranked: list[list[Value]] = [
        [each.place, each.name, each.points, season.attended[key], season.won[key], each.opponents_points, each.total]
        for each in season.ranking
        for key in [name_key(each.name)]
    ]
    header = ["Place", "Player", "Points", "Nights", "Nights won", "Opponents' points", "Totals"]
    table = Listing("The season", header, ranked, (1, 4, 1, 1, 1.4, 2, 1))
    nights: list[list[Value]] = [
        [str(each.event.played.date()), each.headline, len(each.players)] for each in reversed(season.nights)
    ]
    byline = f"{counted(len(nights), 'night')}, {first.played.date()} to {last.played.date()} · {game.title}"
    tables = [table, Listing("Nights", ["Date", "Result", "Players"], nights, (2, 6, 1))]
    return Sheet(last.title, byline, f"{last.title} season", notes=[RANKING_RULE], tables=tables, csv_table=table)


def table_sheets(board: Scoreboard, game: Game, links: Mapping[str, str]) -> Sheet:
    """Returns a score sheet for each table of the latest round, with its names and the link that has its key."""
    event, number = board.event, len(board.rounds)
    rows: list[list[Value]] = [[line, "", ""] for line in (*game.pencil_lines, "Total")]
    hands = [f"{row.example.kind.label} {row.points or ''}".strip() for row in game.chart if row.points != 0]
    key = f"From the weakest: {', '.join(hands)}."
    tables = [
        Listing(
            f"Round {number}, table {table.number}",
            ["", *table.names],
            rows,
            (1, 2, 2),
            key=key,
            is_form=True,
            link=links[table.key],
        )
        for each in board.rounds[-1:]
        for table in each.tables
    ]
    return Sheet(event.title, _byline(event, game), f"{event.title} round {number}", tables=tables)
