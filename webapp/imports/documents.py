"""A text or a workbook once it is opened, and the values in our exports."""

import csv
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.text import quoted
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import listed
from pokergrid.webapp.imports.pages import Page

_DATE_LAYOUTS = (
    *(f"{day} {year}" for day in ("%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d") for year in ("%Y", "%y")),
    "%Y %m %d",
)


class Area(NamedTuple):
    """The cells that one of a workbook's defined names covers."""

    page: Page
    rows: range
    columns: range
    """Both count from 0."""

    @property
    def place(self) -> str:
        return self.page.place(self.rows.start + 1)

    @property
    def value(self) -> str:
        return self.cells(1, 1)[0][0]

    def cells(self, height: int, width: int) -> list[list[str]]:
        """Returns so many rows and columns from its top left corner on."""
        lines = [*self.page.text.split("\n")[self.rows.start :], *[""] * height][:height]
        return [[*line.split("\t")[self.columns.start :], *[""] * width][:width] for line in lines]


@dataclass(frozen=True)
class Document:
    """A text or a CSV, which is one page; or a workbook."""

    pages: Sequence[Page]
    areas: Mapping[str, Area] = field(default_factory=dict)
    uncalculated: Mapping[str, str] = field(default_factory=dict)
    """For each page that has one, the address of a formula with no stored result."""

    def page_with_cards(self, ours: Sequence[str] = ()) -> Page:
        """Returns the one page with cards, besides those of these titles. Raises `InputError` if there are several."""
        pages = [page for page in self.pages if page.title not in ours]
        found = [page for page in pages if len(pages) == 1 or page.has_cards]
        if len(found) > 1:
            raise several_pages(found)
        if unread := next((page.title for page in pages if page.title in self.uncalculated), None):
            raise InputError(
                f"The formula in {self.uncalculated[unread]} of page {quoted(unread)} has no stored result. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
        return [*found, *pages, Page("")][0]

    def written_game(self, area_name: str) -> Any:
        """Returns the hidden JSON of a workbook of written totals, or `None`. Raises `InputError` if it was edited."""
        if not (area := self.areas.get(area_name)) or not (stored := json.loads(area.value)).get("by_written_totals"):
            return None
        page = self.page_with_cards([area.page.title])
        rows = [line.split("\t") for line in page.text.split("\n")]
        shown = [row[:2] for row in rows if len(row) > 1 and row[1].isdigit()]
        if page.has_cards:
            raise InputError(
                f"Page {quoted(page.title)} holds written totals, but cards were typed into it. Remove them."
            )
        if shown != [[player["name"], str(player["written_total"])] for player in stored["players"]]:
            raise InputError(
                f"The totals on page {quoted(page.title)} were edited. Record the game anew with those totals."
            )
        return stored

    def json(self) -> Any:
        """Returns the JSON object that the text is, or `None` if it does not begin like one."""
        page = self.pages[0]
        return json.loads(page.text) if not page.title and page.text.lstrip().startswith("{") else None


def several_pages(pages: Sequence[Page]) -> InputError:
    return InputError(
        f"The pages {listed([quoted(page.title) for page in pages[:6]])} each have cards. "
        "Keep one game on one page, and delete the other pages, hidden ones too."
    )


@contextmanager
def expecting(what: str) -> Iterator[None]:
    """Turns the errors of reading a file with the wrong structure into an `InputError`."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"This is not {what}: {error} is missing.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"This is not {what}: line {error.lineno} is not valid JSON.") from None
    except (ValueError, TypeError, AttributeError, IndexError, RecursionError, csv.Error):
        raise InputError(f"This is not {what}, or it is damaged.") from None


def parse_occasion(stored: Mapping[str, object], warnings: list[str]) -> Occasion | None:
    """Returns the date, label and note among these fields; `None` if there are none."""
    played = _parse_day(stored.get("date"), warnings)
    label, note = (str(stored.get(name) or "") for name in ("label", "note"))
    return Occasion(played or datetime.now(), label, note) if played or label or note else None


def _parse_day(text: object, warnings: list[str]) -> datetime | None:
    """Returns a date however a spreadsheet has written it, adding a warning if it is ambiguous or unreadable."""
    if not (text := str(text or "").strip()):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    words, days = " ".join(re.findall(r"[^\W_]+", re.sub(r"\s\d+:\d\d.*", "", text))), []
    for layout in _DATE_LAYOUTS:
        with suppress(ValueError):
            days.append(datetime.strptime(words, layout))
    if not days:
        warnings.append(f"The date {quoted(text)} was not understood, so today's was used.")
    elif len(set(days)) > 1:
        warnings.append(f"The date {quoted(text)} could be two days; it was taken as {days[0].day} {days[0]:%B %Y}.")
    return days[0] if days else None


def parse_yes_no(value: object, what: str) -> bool:
    if (word := str(value).strip().lower()) not in ("yes", "no", "true", "false"):
        raise InputError(f"{what} must be yes or no, not {quoted(str(value))}.")
    return word in ("yes", "true")
