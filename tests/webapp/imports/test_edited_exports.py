"""Our exports, as families edit them. Each gives the clean file's result, or a refusal that names the place."""

import csv
import io
import random
import re
from datetime import datetime
from functools import cache

import openpyxl
import pytest

from pokergrid.scoring import InputError
from pokergrid.scoring.parry import ParryOptions
from pokergrid.scoring.parry_text import parse_game
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import render
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.parry.read_back import read_game
from pokergrid.webapp.imports.opening import open_document

from games import ANN, BEN, game_of, read_back

MOVES = "Players: Ann, Ben, Cy\nAnn: 9H 9S\nAnn: 2C 2D\nBen: KH KD\nBen: 4H 4S\nBen: 5H 5S 5D"
TABLE = parse_game(MOVES, ParryOptions())
PLAYED = {
    "sudoku": game_of(ANN, BEN),
    "parry": ParryGame(tuple(map(Player, TABLE.names)), TABLE.options, TABLE.moves, finished=True),
}
NOTES = ["Winner!", "Good game", "Total", "Friday night", "after tea", "Ann was lucky", "Game 1", "Note: it rained"]
PLACE = r'line \d+|row \d+ of page|pages? "'


@cache
def exported(kind, extension):
    return render(PLAYED[kind].sheet(Occasion(datetime(2026, 11, 24))), extension).content


def rows_of(kind):
    return list(csv.reader(io.StringIO(exported(kind, "csv").decode("utf-8-sig"))))


def as_csv(rows, delimiter=","):
    csv.writer(stream := io.StringIO(), delimiter=delimiter).writerows(rows)
    return stream.getvalue().encode()


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def result(kind, content):
    game = read_back(content)[0] if kind == "sudoku" else read_game(open_document(content), {}).game
    return game.names, game.report.totals, game.report.winners


def clean(kind):
    return PLAYED[kind].names, PLAYED[kind].report.totals, PLAYED[kind].report.winners


def messy_rows(rng, rows):
    player, total = (rows[0].index(heading) for heading in ("player", "total"))
    width, own_rows = len(rows[0]), rows[1:]
    for _ in range(rng.randint(1, 3)):
        row, mess = [""] * width, rng.choice(["note", "title", "total", "blank name", "side note"])
        if mess == "blank name":
            rng.choice(own_rows)[player] = ""
        elif mess == "side note":
            rng.choice(own_rows).append(rng.choice(NOTES))
        elif mess == "total":
            row[player], row[total] = rng.choice(["Total", "TOTAL", "Sum", ""]), "5"
            rows.append(row)
        else:
            row[rng.choice([0, player, rng.randrange(width)])] = rng.choice(NOTES)
            rows.insert(0 if mess == "title" else rng.randint(1, len(rows)), row)
    return rows


def messy_csv(rng, kind):
    return as_csv(messy_rows(rng, rows_of(kind)), rng.choice(",;\t"))


def messy_csv_as_workbook(rng, kind):
    book = openpyxl.Workbook()
    for row in messy_rows(rng, rows_of(kind)):
        book.active.append(row)
    book.create_sheet("Notes", rng.randrange(2))["A1"] = rng.choice(NOTES)
    return saved(book)


def messy_workbook(rng, kind):
    book = openpyxl.load_workbook(io.BytesIO(exported(kind, "xlsx")), data_only=True)
    page = book.worksheets[0]
    for merged in list(page.merged_cells.ranges):
        page.unmerge_cells(str(merged))
    # Words typed in place of a name rename the player, so notes go elsewhere.
    names = [cell for cell in page["A"] if cell.value in ("Ann", "Ben")]
    for _ in range(rng.randint(1, 3)):
        mess, row = rng.choice(["row", "cell", "blank name", "page", "copy"]), rng.randint(1, page.max_row + 1)
        if mess == "page":
            book.create_sheet("Notes", rng.randrange(2))["A1"] = rng.choice(NOTES)
        elif mess == "copy":
            book.copy_worksheet(page)
        elif mess == "blank name":
            for cell in rng.sample([cell for cell in page["A"] if cell.value in ("Ann", "Ben")] or [page["A1"]], 1):
                cell.value = None
        else:
            # openpyxl does not move defined names, as a spreadsheet program would.
            if mess == "row" and kind == "parry":
                page.insert_rows(row)
            if (cell := page.cell(row, rng.choice([1, 1, rng.randint(1, 8)]))).value is None and cell not in names:
                cell.value = rng.choice(NOTES)
    return saved(book)


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("make", [messy_csv, messy_csv_as_workbook, messy_workbook])
@pytest.mark.parametrize("kind", PLAYED)
def test_a_messy_export_gives_the_clean_result_or_names_the_place(kind, make, count):
    read = 0
    for seed in range(count):
        try:
            assert result(kind, make(random.Random(seed), kind)) == clean(kind), seed
            read += 1
        except InputError as error:
            assert re.search(PLACE, str(error)), (seed, error)
    assert read >= count / 5


@pytest.mark.parametrize("kind", PLAYED)
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "retype",
    [
        lambda row, cell: cell.replace(" ", "\xa0"),
        lambda row, cell: f" {cell} ",
        lambda row, cell: cell if row else cell.replace("_", " ").title(),
        lambda row, cell: (
            cell if row else cell.replace("_", "").upper().replace("STRAIGHTH", "STRAIGHT H").replace("BY", " BY ")
        ),
    ],
)
def test_other_separators_spaces_and_headings(kind, delimiter, retype):
    content = as_csv([[retype(number, cell) for cell in row] for number, row in enumerate(rows_of(kind))], delimiter)
    assert result(kind, content) == result(kind, b"```csv\n" + content + b"```\n") == clean(kind)


@pytest.mark.parametrize("note", ["Winner!", "Good game"])
def test_a_note_among_parry_hands_and_a_title_above_drop_nothing(note):
    book = openpyxl.load_workbook(io.BytesIO(exported("parry", "xlsx")))
    page = book.worksheets[0]
    page.merged_cells.ranges.clear()
    for row in (next(cell.row for cell in page["A"] if cell.value == "Ben"), 1):
        page.insert_rows(row)
        page.cell(row, 1, note)
    assert result("parry", saved(book)) == clean("parry")


def test_a_name_given_once_and_a_total_row_make_no_player():
    rows = rows_of("parry")
    for row in (2, 4, 5):
        rows[row][1] = ""
    assert result("parry", as_csv([*rows, ["", "Total", "", "", "5", "5"]])) == clean("parry")


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match='no column "cards"'):
        result("parry", as_csv([[*row[:3], *row[4:]] for row in rows_of("parry")]))
