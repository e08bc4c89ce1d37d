from dataclasses import dataclass, replace

from pokergrid.webapp.core.game import Game, Variation
from pokergrid.webapp.core.player import seat_players
from pokergrid.webapp.core.report import Report
from pokergrid.webapp.core.sheet import Listing, Sheet, sheet_of_game


@dataclass(frozen=True)
class Options:
    double: bool = False


class SnapReport(Report):
    card_notes = ()

    @property
    def headline(self):
        return f"Snap {self.totals}"

    def hands_of(self, seat):
        return []

    def cards_json(self):
        return {"totals": self.totals}


@dataclass(frozen=True)
class Snap(Game):
    kind, title, player_counts = "snap", "Snap", range(2, 3)
    variations = (Variation("double", "Double", "Each call scores 2."),)
    rules, chart, pencil_lines, hands_break_ties = "Classic", (), (), False

    calls: tuple = ()

    @staticmethod
    def read_options(chosen):
        return Options(**chosen)

    def with_set_up(self, names, chosen):
        return replace(self, players=seat_players(self.players, (0, 1), names), options=Options(**chosen))

    def check_totals(self, totals):
        pass

    @property
    def has_cards(self):
        return bool(self.calls)

    @property
    def report(self):
        winners = [seat for seat in (0, 1) if self.calls.count(seat) == 2]
        totals = [self.calls.count(seat) * (1 + self.options.double) for seat in (0, 1)]
        return SnapReport(self.players, totals, winners, bool(winners))

    def sheet(self, occasion):
        table = Listing("", ["player", "total"], list(zip(self.names, self.report.totals, strict=True)))
        return sheet_of_game(self.kind, self.report, occasion, Sheet(self.title, self.rules, csv_table=table))

    def to_json(self):
        return super().to_json() | {"calls": self.calls}

    @classmethod
    def from_json(cls, stored, photo):
        return replace(super().from_json(stored, photo), calls=tuple(stored["calls"]))
