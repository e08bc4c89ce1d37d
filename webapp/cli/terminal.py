"""Results as plain text."""

from collections.abc import Sequence

from pokergrid.scoring.cards import label_of
from pokergrid.scoring.grid import place_name
from pokergrid.webapp.report import PlayerReport, Report
from pokergrid.webapp.sheets.description import Table
from pokergrid.webapp.wording import variations


def report_text(report: Report) -> str:
    boards = [_board(player) for player in report.players]
    return "\n\n".join([*boards, "\n".join([f"{report.headline} ({variations(report.options)})", *report.notes])])


def _board(player: PlayerReport) -> str:
    lines = [player.name]
    for line in player.score.lines:
        cards = "".join(
            f"{label_of(player.grid[place]):>6}{'?' if place in player.unsure else ' '}" for place in line.line.places
        )
        remark = "" if line.counted else "  not counted"
        lines.append(
            f"  {line.line.name:<11}{'' if player.picks else cards}  {line.hand.label:<16}{line.points:>2}{remark}"
        )
    lines.append(f"  Total {player.score.total}")
    for title, places in (("In doubt", player.unsure), ("Protected", player.score.protected)):
        if places:
            lines.append(
                f"  {title}: " + "; ".join(f"{label_of(player.grid[place])} at {place_name(place)}" for place in places)
            )
    return "\n".join(lines)


def tables_text(tables: Sequence[Table]) -> str:
    def text(table: Table) -> str:
        rows = [list(map(str, row)) for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(filter(None, [table.title, *lines]))

    return "\n\n".join(map(text, tables))
