"""Finds the grids in a text or CSV file, among its titles, headers, labels and empty cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pokergrid.scoring.card_text import is_card, is_cell, parse_cell, resembles_cards, split_words
from pokergrid.scoring.errors import CardTextError
from pokergrid.scoring.grid import PLACES, SIDE, Grid
from pokergrid.scoring.limits import MAX_NAME_LENGTH
from pokergrid.scoring.names import clean_name, name_key
from pokergrid.scoring.sudoku import MAX_PLAYERS
from pokergrid.scoring.text import quoted
from pokergrid.scoring.text_lines import EDGES, Holds, Line, at_place, classify, is_heading, read_lines, unread_cards

_SHAPES = "A grid is five lines of five cards, or 25 on one line; write ?? for a face-down card."
_WIDTHS = (SIDE, 2 * SIDE, len(PLACES))
_ROW_LABEL = re.compile(r"""^([\s,;|"']*)(?:(?:row|line|r)[ _]?\d+|\d+[.:)]|[a-e][.)])[.:)]?(?=[\s,;|"']|$)""", re.I)
_NAME_FIELD = re.compile(r"(?:name|player\s*\d?)", re.I)
_DASH = re.compile(r"\s*[-–]\s+")
_BARE_NAME = re.compile(r"(?:[^\W\d_]|[^\x00-\x7f])[^\d\s:!?]*(?: [^\d\s:!?]+){0,2}")


class NamedGrid(NamedTuple):
    grid: Grid
    name: str | None


@dataclass
class _Row:
    line: int
    words: list[str]

    @property
    def filled(self) -> list[str]:
        return [word for word in self.words if word]


@dataclass
class _Block:
    """Rows with no name or title between them."""

    names: list[str] = field(default_factory=list)
    rows: list[_Row] = field(default_factory=list)
    title: Line | None = None
    """The line of plain words just above, which may be a name."""

    @property
    def has_cards(self) -> bool:
        return any(any(row.words) for row in self.rows)


def parse_grids(text: str | bytes) -> list[Grid]:
    """Returns the one or two grids in a text, or in the bytes of a text file. Raises `InputError` naming the fault.

    >>> parse_grids("AS KS QS JS 10s" + " ??" * 20)[0].to_rows()[0]
    ['AS', 'KS', 'QS', 'JS', 'TS']
    """
    return [found.grid for found in parse_named_grids(text)]


def parse_named_grids(text: str | bytes) -> list[NamedGrid]:
    try:
        found = _named_grids(_blocks(text))
    except _ShapeError as error:
        raise CardTextError(f"{error} {_SHAPES}") from None
    if not found:
        raise CardTextError(f"There are no cards in this text. {_SHAPES}")
    if len(found) > MAX_PLAYERS:
        raise CardTextError(f"This text holds {len(found)} grids, but a game has one or two.")
    return found


class _ShapeError(Exception):
    pass


def _filled_rows(blocks: Sequence[_Block]) -> list[_Row]:
    return [row for block in blocks for row in block.rows if any(row.words)]


def _blocks(text: str | bytes) -> list[_Block]:
    blocks = [_Block()]
    for line in _without_dashes(read_lines(text)):
        names: list[str] = []
        if _is_column_header(line):
            row, title = None, None if blocks[-1].has_cards else blocks[-1].title
        else:
            with at_place(f"Line {line.number}"):
                names, row = _names_and_row(line)
            title = line if not (names or row) else None
        # In a chat, each row may come as a message of its own.
        is_same_sender = row and 0 < len(blocks[-1].rows) < SIDE and names == blocks[-1].names
        if (names or not row) and not is_same_sender:
            blocks.append(_Block(names or ([] if blocks[-1].has_cards else blocks[-1].names), title=title))
            if not blocks[-2].has_cards and not (names and len(blocks[-2].rows) >= SIDE):
                del blocks[-2]
        if row:
            blocks[-1].rows.append(row)
    return blocks


def _without_dashes(lines: list[Line]) -> list[Line]:
    """Returns the lines without a dash in front, if that is a bullet on them all and not a face-down card."""
    rows = [line for line in lines if line.holds is Holds.CARDS]
    dashed = [line for line in rows if _DASH.match(line.text)]
    if len(dashed) < min(SIDE, len(rows)) or all(sum(map(bool, split_words(line.text))) in _WIDTHS for line in dashed):
        return lines
    return [line._replace(text=line.text[dash.end() :]) if (dash := _DASH.match(line.text)) else line for line in lines]


def _names_and_row(line: Line) -> tuple[list[str], _Row | None]:
    """Returns the names that a line gives, and its row of cards if it has one. Raises for cards among other words."""
    names, rest = _take_names(_without_row_label(line.text))
    row = _Row(line.number, split_words(rest or ""))
    if rest is not None and not _is_title(row):
        return names, row
    if classify(row.words) is Holds.WORDS_AND_CARDS:
        raise unread_cards(line.text)
    return names, None


def _named_grids(blocks: list[_Block]) -> list[NamedGrid]:
    """Returns the grids. A bare word above a grid is a title, unless there are two grids and each then has a name."""
    found = [(block, grid) for block in blocks for grid in _grids_in(block)]
    if len(found) != MAX_PLAYERS:
        return [grid for _, grid in found]
    (top, first), (bottom, second) = found
    if top is bottom:
        bare = names if len(names := _bare_names(top)) == MAX_PLAYERS else ["", ""]
    else:
        bare = [names[0] if len(names := _bare_names(block)) == 1 else "" for block in (top, bottom)]
    names = [first.name or bare[0], second.name or bare[1]]
    if all(names) and name_key(names[0]) != name_key(names[1]):
        return [NamedGrid(first.grid, names[0]), NamedGrid(second.grid, names[1])]
    if bottom.title and bare[1] and not (second.name or names[0]):
        raise CardTextError(
            f"Line {bottom.title.number}: {quoted(bare[1])} may be a name or a note. "
            "Put a colon after a name, and remove a note."
        )
    return [first, second]


def _bare_names(block: _Block) -> list[str]:
    cells = [cell.strip(EDGES + "#*_") for cell in re.split(r"[,;|\t]|\s{2,}", block.title.text)] if block.title else []
    names = [" ".join(cell.split()) for cell in cells if cell]
    is_name = [len(name) <= MAX_NAME_LENGTH and _BARE_NAME.fullmatch(name) and not is_heading(name) for name in names]
    return list(map(clean_name, names)) if all(is_name) else []


def _without_row_label(line: str) -> str:
    if not (label := _ROW_LABEL.match(line)):
        return line
    # Empty cells before the label are dropped too, from every row alike.
    return line[label.end() :].lstrip("\"' ")


def _take_names(line: str) -> tuple[list[str], str | None]:
    """Returns the names that a line gives, and the rest of the line if it may hold cards."""
    before, colon, after = line.rpartition(":")
    if not colon:
        return [], line
    if not after.strip(EDGES):
        if classify(split_words(before)) is not Holds.WORDS and sum(map(is_card, split_words(before))) > 1:
            return [], before
        names = [_name(part) for part in before.split(":") if part.strip(EDGES) and not is_heading(part)]
        is_over_second_grid = len(names) == 1 and len(words := split_words(before)) > SIDE and not any(words[:SIDE])
        return ["", *names] if is_over_second_grid else names, None
    if not _is_title(_Row(0, split_words(after))):
        if ":" in before or sum(map(is_card, split_words(before))) > 1:
            raise CardTextError(f"{quoted(before)} is not a name. Write one name, a colon, and then the cards.")
        return [] if is_heading(before) else [_name(before)], re.sub(r'^"?\s?[,;|\t]?', "", after)
    if _NAME_FIELD.fullmatch(before.strip(EDGES)):
        return [_name(after)], None
    return [], line


def _name(text: str) -> str:
    return clean_name(text.strip(EDGES))


def _is_column_header(line: Line) -> bool:
    """Whether the line is headings such as `A` to `E`, or `C1` to `C5`, which could be misread as clubs."""
    words = split_words(line.text)
    if "".join(words).lower() in ("abcde", "abcde" * 2, "abcdefghij"):
        return True
    marks = [mark for word in words if (mark := re.fullmatch(r"([^\W\d]*_?)(\d{1,2})", word.lower()))]
    numbers = [int(mark[2]) for mark in marks]
    return (
        len({mark[1] for mark in marks}) == 1
        and numbers in ([*range(1, 6)], [*range(1, 6)] * 2, [*range(1, 11)], [*range(1, 26)], [*range(5)])
        and sum(bool(word) and is_cell(word) for word in words) <= len(marks)
    )


def _is_title(row: _Row) -> bool:
    """Whether the row is mostly words. A number among empty cells is the label of an empty row."""
    is_numbered_and_empty = len(row.filled) == 1 and row.filled[0].isdigit() and len(row.words) > SIDE
    return classify(row.words) in (Holds.WORDS, Holds.WORDS_AND_CARDS) and not is_numbered_and_empty


def _grids_in(block: _Block) -> list[NamedGrid]:
    if not block.has_cards:
        if block.names and len(block.rows) < SIDE:
            raise _ShapeError(f"No grid follows the name {quoted(block.names[-1])}.")
        return [NamedGrid(Grid(), name) for name in block.names]
    names = _take_labels(block) or block.names
    for number, row in enumerate(_filled_rows([block]), 1):
        _check_words(row, number)
    try:
        tables = _tables(block.rows)
    except _ShapeError:
        if any(len(row.filled) not in _WIDTHS for row in _filled_rows([block])):
            raise
        # The empty cells were padding, such as tabs typed to line the cards up.
        tables = _tables([_Row(row.line, row.filled) for row in _filled_rows([block])])
    if len(names) > len(tables):
        raise _ShapeError(f"No grid follows the name {quoted(names[-1])}.")
    return [
        NamedGrid(Grid(tuple(map(parse_cell, table))), (names[index] or None) if index < len(names) else None)
        for index, table in enumerate(tables)
    ]


def _take_labels(block: _Block) -> list[str]:
    """Removes a first column that holds no card. Returns its words if they are the grids' names."""
    rows = _filled_rows([block])
    if all(resembles_cards(row.filled[0]) or len(row.words) == 1 for row in rows):
        return []
    if any(is_cell(row.filled[0]) or (len(row.words) in _WIDTHS and all(row.words)) for row in rows):
        return []
    labels = [row.words.pop(row.words.index(row.filled[0])) for row in rows]
    if len(rows) > MAX_PLAYERS:
        # A name may stand before each of its grid's rows.
        named = [label for label in dict.fromkeys(labels) if labels.count(label) == SIDE]
        labels = named if len(named) * SIDE == len(rows) else []
    return [] if any(map(is_heading, labels)) else list(map(clean_name, labels))


def _check_words(row: _Row, row_number: int) -> None:
    words = row.words if len(row.words) in _WIDTHS else row.filled
    for column, word in enumerate(words):
        try:
            parse_cell(word)
        except CardTextError as error:
            down, across = divmod(column, SIDE) if len(words) == len(PLACES) else (row_number - 1, column)
            raise CardTextError(f"Line {row.line}, row {down + 1}, column {across + 1}: {error}") from None


def _tables(rows: list[_Row]) -> list[list[str]]:
    """Returns the 25 words of each grid."""
    filled_rows = [row for row in rows if row.filled]
    if all(len(row.words) >= len(PLACES) for row in filled_rows) and len(filled_rows) < SIDE:
        return [_grid_on_one_line(row) for row in filled_rows]
    width = max(len(row.words) for row in filled_rows)
    used = {column for row in filled_rows for column, word in enumerate(row.words) if word}
    columns = _grid_spans([column in used for column in range(width)])
    needed = columns[-1][-1] + 1 if columns else 2 * SIDE if width >= 2 * SIDE else SIDE
    # Where every row ends in a delimiter, the last one closes the row and is not an empty cell.
    needed += width > needed and not any(row.words[-1] for row in filled_rows)
    for number, row in enumerate(filled_rows, 1):
        if len(row.words) < needed or (not columns and len(row.filled) > SIDE):
            raise _ShapeError(f"Line {row.line}, row {number}, has {len(row.filled)} cards.")
    if not columns:
        raise _ShapeError("The empty cells leave it unclear where the five columns are.")
    bands = _grid_spans([bool(row.filled) for row in rows])
    if not bands:
        raise _ShapeError(f"From line {filled_rows[0].line} on, the rows of cards number {len(filled_rows)}.")
    return [
        [rows[row].words[column] if rows[row].filled else "" for row in band for column in span]
        for band in bands
        for span in columns
    ]


def _grid_on_one_line(row: _Row) -> list[str]:
    window = _only_span(list(map(bool, row.words)), range(len(row.words)), len(PLACES))
    if not window:
        raise _ShapeError(f"Line {row.line} has {len(row.filled)} cards.")
    return [row.words[index] for index in window]


def _grid_spans(filled: list[bool]) -> list[Sequence[int]]:
    """Returns the rows (or columns) of each of one or two grids; an empty list if that is ambiguous."""
    everything = range(len(filled))
    used = [index for index in everything if filled[index]]
    if one := _only_span(filled, everything, SIDE):
        return [one]
    if len(used) in (SIDE, 2 * SIDE):
        return [used[start : start + SIDE] for start in range(0, len(used), SIDE)]
    # Empty rows after the last card may be padding, so they make a second grid only if there are just enough.
    if (both := _only_span(filled, everything, 2 * SIDE)) and (
        len(filled) == 2 * SIDE or (filled[both[0]] and filled[both[-1]])
    ):
        return [both[:SIDE], both[SIDE:]]
    middle = len(filled) // 2
    if len(filled) == 2 * SIDE + 1 and not filled[middle]:
        return [everything[:middle], everything[middle + 1 :]]
    return []


def _only_span(filled: list[bool], within: range, size: int) -> range | None:
    """Returns the run of `size` positions that holds every filled one, if there is exactly one such run."""
    used = [index for index in within if filled[index]]
    starts = range(max(within.start, used[-1] - size + 1), min(used[0], within.stop - size) + 1)
    return range(starts[0], starts[0] + size) if len(starts) == 1 else None
