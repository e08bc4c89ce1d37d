"""The history and the standings as sheets."""

from collections.abc import Mapping, Sequence
from sqlite3 import Row

from pokergrid.webapp.sheets.description import Sheet, Table, Value
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.standings import Standing
from pokergrid.webapp.wording import GAME_TITLES

_COUNTS = ("played", "won", "drawn", "lost")


def describe_filter(chosen: Filter) -> str:
    if chosen.since and chosen.since == chosen.until:
        dates = str(chosen.since)
    else:
        dates = " ".join(f"{word} {day}" for word, day in (("from", chosen.since), ("to", chosen.until)) if day)
    return " · ".join(filter(None, [chosen.player, GAME_TITLES.get(chosen.kind), dates.capitalize() or "All time"]))


def history_sheet(games: Sequence[Row], chosen: Filter) -> Sheet:
    rows = [
        [
            *(game["played"][:16].replace("T", " "), GAME_TITLES[game["kind"]], game["players"], game["variations"]),
            game["headline"] + " (unfinished or unconfirmed)" * (not game["is_final"]),
            *(game["label"], game["note"]),
        ]
        for game in games
    ]
    table = Table(
        "", ["Date", "Game", "Players", "Variations", "Result", "Label", "Note"], rows, (3, 2.2, 3, 3, 5, 2.2, 4)
    )
    return Sheet("History", describe_filter(chosen), "pokergrid history", tables=[table], records=table)


def standings_sheet(standings: Mapping[str, Sequence[Standing]], chosen: Filter) -> Sheet:
    header = ["Place", "Player", *map(str.capitalize, _COUNTS), "Variations", "Games", "Best", "Average"]
    tables, records = [], []
    for kind, entries in standings.items():
        rows: list[list[Value]] = []
        for entry in entries:
            overall: list[Value] = [entry.place, entry.name, *(entry.counts[count] for count in _COUNTS)]
            for number, scores in enumerate(entry.scores):
                figures: list[Value] = [scores.rules, scores.games, scores.best, scores.average]
                rows.append([*(overall if number == 0 else [""] * len(overall)), *figures])
                records.append([GAME_TITLES[kind], *overall, *figures])
        if rows:
            tables.append(Table(GAME_TITLES[kind], header, rows, (1, 3, 1.15, 0.9, 1.15, 0.9, 2.6, 1.2, 0.9, 1.4)))
    return Sheet(
        "Standings",
        describe_filter(chosen),
        "pokergrid standings",
        notes=["A win counts 2 and a draw 1. Unfinished and unconfirmed games are left out."],
        tables=tables,
        records=Table("", ["Game", *header], records),
        data={kind: [entry.to_json() for entry in entries] for kind, entries in standings.items()},
    )
