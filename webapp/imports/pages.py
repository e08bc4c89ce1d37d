"""A text or a workbook's page, and the table of one of our exports on it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text_lines import has_cards, unread_cards
from pokergrid.webapp.core.wording import TEXT_GUARD, listed

DELIMITERS = ",;\t|"


class Row(NamedTuple):
    place: str
    cells: dict[str, str]
    """By heading."""
    others: list[str]
    """The cells under any heading that is not ours."""

    def __call__(self, heading: str) -> str:
        return self.cells.get(heading, "")


class HeadedRows(NamedTuple):
    place: str
    headings: list[str]
    above: list[Row]
    rows: list[Row]

    def require(self, *headings: str) -> None:
        """Raises `InputError` unless the table has all these columns."""
        if missing := [f'"{heading}"' for heading in headings if heading not in self.headings]:
            raise InputError(f"{self.place}: The table has no column {listed(missing)}.")


def refuse_cards(row: Row, cells: Sequence[str]) -> None:
    """Raises `InputError` if any of these cells, which will not be read, has cards."""
    if stray := next(filter(has_cards, cells), None):
        raise InputError(f"{row.place}: {unread_cards(stray)}")


def heading_key(cell: str) -> str:
    """Returns one spelling for "Card 1", "card_1" and "CARD1"."""
    return "_".join(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", cell[:60]).lower()))


@dataclass(frozen=True)
class Page:
    text: str
    """For a workbook's page, its rows with tabs between the cells."""
    title: str = ""
    """Empty unless the page is a workbook's."""

    def place(self, number: int) -> str:
        return f'row {number} of page "{self.title}"' if self.title else f"line {number}"

    @cached_property
    def has_cards(self) -> bool:
        return any(map(has_cards, self.text.splitlines()))

    def table(self, known: Collection[str], marks: Sequence[Collection[str]]) -> HeadedRows | None:
        """Returns the table whose heading line has all of one of the `marks`; `None` if there is no such line."""
        lines = self.text.replace("\xa0", " ").splitlines(keepends=True)
        first_words = re.compile("|".join(sorted({heading[:4] for mark in marks for heading in mark})), re.IGNORECASE)
        for start, line in enumerate(lines):
            if len(first_words.findall(line[:2000])) > 1:
                delimiter = "\t" if self.title else max(DELIMITERS, key=line.count)
                headings = [heading_key(cell) for cell in line[:2000].split(delimiter)]
                if any(set(mark) <= set(headings) for mark in marks):
                    # Only the first of two columns with one heading is read.
                    ours = [
                        each if each in known and headings.index(each) == at else "" for at, each in enumerate(headings)
                    ]
                    above = [Row(self.place(at), {}, [each.strip()]) for at, each in enumerate(lines[:start], 1)]
                    return HeadedRows(
                        self.place(start + 1), ours, above, list(self._rows(lines, start + 1, delimiter, ours))
                    )
        return None

    def _rows(self, lines: list[str], start: int, delimiter: str, headings: list[str]) -> Iterator[Row]:
        # A workbook's cells are not quoted.
        reader = csv.reader(
            lines[start:], delimiter=delimiter, skipinitialspace=True, quotechar=None if self.title else '"'
        )
        number = start
        for record in reader:
            place, number = self.place(number + 1), start + reader.line_num
            if any(line.count(delimiter) > len(headings) / 2 for cell in record for line in cell.splitlines()[1:]):
                raise InputError(f"{place}: A quotation mark is not closed, so it takes in the lines below.")
            cells = [cell.strip().removeprefix(TEXT_GUARD) for cell in record]
            pairs = list(zip_longest(headings, cells, fillvalue=""))
            # An empty row, or the headings again, holds nothing.
            if any(cell and not (heading and heading_key(cell) == heading) for heading, cell in pairs):
                yield Row(place, {key: cell for key, cell in pairs if key}, [cell for key, cell in pairs if not key])
