"""The history and the standings as sheets."""

from collections.abc import Mapping, Sequence
from sqlite3 import Row

from pokergrid.webapp.core.game import Registry
from pokergrid.webapp.core.sheet import Listing, Sheet, Value
from pokergrid.webapp.store.history import Filter
from pokergrid.webapp.store.standings import Standing

_COUNTS = ("played", "won", "drawn", "lost")


def describe_filter(chosen: Filter, registry: Registry) -> str:
    if chosen.since and chosen.since == chosen.until:
        dates = str(chosen.since)
    else:
        dates = " ".join(f"{word} {day}" for word, day in (("from", chosen.since), ("to", chosen.until)) if day)
    title = registry[chosen.kind].title if chosen.kind in registry else ""
    return " · ".join(filter(None, [chosen.player, title, dates.capitalize() or "All time"]))


def history_sheet(games: Sequence[Row], chosen: Filter, registry: Registry) -> Sheet:
    rows = [
        [
            *(game["played"][:16].replace("T", " "), registry[game["kind"]].title, game["players"], game["variations"]),
            game["headline"] if game["is_final"] else f"{game['headline']} (unfinished or unconfirmed)",
            *(game["label"], game["note"]),
        ]
        for game in games
    ]
    table = Listing(
        "", ["Date", "Game", "Players", "Variations", "Result", "Label", "Note"], rows, (3, 2.2, 3, 3, 5, 2.2, 4)
    )
    return Sheet("History", describe_filter(chosen, registry), "pokergrid history", tables=[table], csv_table=table)


def standings_sheet(standings: Mapping[str, Sequence[Standing]], chosen: Filter, registry: Registry) -> Sheet:
    header = ["Place", "Player", "Points", *map(str.capitalize, _COUNTS), "Variations", "Games", "Best", "Average"]
    tables, records = [], []
    for kind, entries in standings.items():
        rows: list[list[Value]] = []
        for entry in entries:
            overall: list[Value] = [entry.place, entry.name, entry.points, *(entry.counts[count] for count in _COUNTS)]
            for number, scores in enumerate(entry.scores):
                figures: list[Value] = [scores.rules, scores.games, scores.best, scores.average]
                # The counts stand once for each player, so that their columns add up.
                rows.append([*(overall if number == 0 else [""] * len(overall)), *figures])
                records.append([registry[kind].title, *overall[:2], *rows[-1][2:]])
        if rows:
            tables.append(
                Listing(registry[kind].title, header, rows, (1, 3, 1.15, 1.15, 0.9, 1.15, 0.9, 2.6, 1.2, 0.9, 1.4))
            )
    return Sheet(
        "Standings",
        describe_filter(chosen, registry),
        "pokergrid standings",
        notes=["A win counts 2 and a draw 1. Unfinished and unconfirmed games are left out."],
        tables=tables,
        csv_table=Listing("", ["Game", *header], records),
        json={kind: [entry.to_json() for entry in entries] for kind, entries in standings.items()},
    )
