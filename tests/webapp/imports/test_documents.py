"""Files as people save them."""

import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from PIL import Image

from pokergrid.scoring import InputError
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import render

from games import ANN, BEN, game_of, read_back
from needs import sample

ROWS, BEN_ROWS = ([line.split() for line in text.splitlines()] for text in (ANN, BEN))


def workbook(*pages, prepare=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(pages):
        page = book.create_sheet() if number else book.active
        for row in rows:
            page.append(row)
    prepare(book)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def grids(content):
    return [f"{seat.grid}\n" for seat in read_back(content)[0].seats]


def exported(extension):
    return render(game_of(ANN, BEN).sheet(Occasion(datetime(2026, 11, 24), "Final", "Well played")), extension).content


def hide_first_page(book):
    book.worksheets[0].sheet_state, book.active = "hidden", 1


@pytest.mark.parametrize(
    "content",
    [
        workbook([*ROWS[:3], [], *ROWS[3:]]),
        workbook([["Sunday"], [], *([None, None, *row] for row in ROWS)]),
        workbook([["Summary"], ["Ann", 32]], ROWS),
        workbook(ROWS, prepare=lambda book: book.active.merged_cells.add("J1:Z1048576")),
        workbook([*[[]] * 300, *ROWS]),
        ("".join(",".join(row) + "," * 5000 + "\n" for row in ROWS) + ",,,,\n" * 5000).encode(),
        (ANN.replace(" ", ",").replace("\n", "\n,,,,\n", 1) + ",,,,\n" * 9).encode(),
        ("Some notes on the evening\n" * 30_000 + ANN).encode(),
    ],
    ids=range(8),
)
def test_one_grid_however_it_is_padded(content):
    assert grids(content) == [ANN]


def test_hidden_rows_are_read():
    assert grids(workbook(ROWS, prepare=lambda book: book.active.row_dimensions.group(2, 3, hidden=True))) == [ANN]


def as_strict(content):
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(stream := io.BytesIO(), "w") as strict:
        for name in source.namelist():
            usual, other = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
            strict.writestr(name, source.read(name).replace(usual, other))
    return stream.getvalue()


def with_copied_page(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    book.copy_worksheet(book["Score"])["A7"] = "AC"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: workbook(ROWS, BEN_ROWS), '"Sheet" and "Sheet1" each have cards'),
        (lambda: workbook(BEN_ROWS, ROWS, prepare=hide_first_page), "hidden ones too"),
        (lambda: with_copied_page(exported("xlsx")), '"Score" and "Score Copy" each have cards'),
        (lambda: workbook([['="AS"', *ROWS[0][1:]], *ROWS[1:]]), "formula in A1 .* no stored result"),
        (lambda: workbook([*ROWS, *[[1] * 100] * 600]), "limit of 50,000 cells at row"),
        (lambda: as_strict(workbook(ROWS)), "Strict Open XML"),
        (
            lambda: exported("csv").replace(b"2026-11-24,2,Ben,Row 3", b"2026-11-24,,Ben,Row 3"),
            "line 16: The seat is blank",
        ),
    ],
)
def test_what_cannot_all_be_read_is_refused_with_its_place(make, words):
    with pytest.raises(InputError, match=words):
        read_back(make())


def test_unicode_playing_cards():
    assert grids(("🂡🂮 🂭 🂫 🂪\n🃑 🃂 🂺 🂠 🃞\n" + "?? ?? ?? ?? ??\n" * 3).encode())[0].startswith(
        "AS KS QS JS TS\nAC 2D TH ?? KC"
    )


@pytest.mark.parametrize(
    ("written", "day", "warning"),
    [
        *(
            (text, 24, "")
            for text in ("24/11/2026", "11/24/2026", "24.11.2026", "11/24/26 0:00", "24-Nov-26", "2026/11/24")
        ),
        ("3/11/2026", 3, "taken as 3 November 2026"),
        ("11.11.2026", 11, ""),
        ("soon", None, '"soon" was not understood'),
    ],
)
def test_dates_that_a_spreadsheet_has_rewritten(written, day, warning):
    _, loaded = read_back(exported("csv").replace(b"2026-11-24", written.encode()))
    expected = date(2026, 11, day) if day else date.today()
    assert (loaded.occasion.played.date(), len(loaded.warnings)) == (expected, bool(warning))
    assert warning in "".join(loaded.warnings)


def test_a_csv_export_saved_as_a_workbook():
    rows = [line.split(",") for line in exported("csv").decode("utf-8-sig").replace("wins,", "wins").splitlines()]
    assert grids(workbook(rows)) == [ANN, BEN]


@pytest.mark.parametrize("extension", ["csv", "json", "xlsx"])
def test_the_label_and_note_read_back(extension):
    _, loaded = read_back(exported(extension))
    assert (loaded.occasion.label, loaded.occasion.note) == ("Final", "Well played")


def test_a_csv_row_with_cards_is_never_dropped():
    with pytest.raises(InputError, match='"Rwo 2" is not a line'):
        read_back(exported("csv").replace(b"Row 2", b"Rwo 2", 1))


def test_other_files_are_refused_by_their_cause():
    Image.open(sample("wood")[0]).save(scan := io.BytesIO(), "PDF")
    values = workbook(openpyxl.load_workbook(io.BytesIO(exported("xlsx")), data_only=True).active.values)
    for content, words in (
        (scan.getvalue(), "For a scan, save its page as a JPEG"),
        (b"{\\rtf1\\ansi " + ANN.encode() + b"}", "rich text"),
        (values, "copy of our workbook's values"),
        (b"AS " * 300_000, "limit of 40,000 words"),
    ):
        with pytest.raises(InputError, match=words):
            read_back(content)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("Cy 7H7S\nDi: KH KD\nCy: 4C 4D", 2, "line 1"),
        *((f"{first}\nDi: KH KD\nCy: 4C 4D", 2, "line 1") for first in ("Cy-7H-7S", "Cy 7H 7S:", "Cy 7 H 7 S")),
        ("Sunday\nCy A A\nDi: KH KD\nCy: 4C 4D", 2, 'line 2: "Cy A A"'),
        ("Cy: sevens\nDi: KH KD\nCy: 4C 4D", 2, "line 1"),
        ("Cy: 7X 7Y\nDi: KH KD\nEd: 4C 4D", 2, "line 1"),
        ("Holiday: round two\nCy: 7H 7S\nDi: KH KD", 2, 'line 1: "Holiday: round two" may be a move'),
        ("Holiday\nScores:\nCy: 7H 7S\nDi: KH KD", 0, "Di wins"),
        ("O’Hara: 7H 7S\nDi: KH KD\no'hara: 4C 4D", 0, "O’Hara wins, 2 to 1"),
        ("Zoë: 7H 7S\nDi: KH KD\n\u200fZoe\u0308\u2060: 4C 4D", 0, "Zoë wins, 2 to 1"),
        (
            "Cy: 7H 7S\nDi: KH KD",
            0,
            "Cy has as many points, so the strongest hands decide, for Di: one pair (K♥ K♦) beats",
        ),
    ],
)
def test_no_parry_move_is_dropped_and_one_player_stays_one(cli, file, text, status, words):
    for content in (text, workbook([[line] for line in text.splitlines()])):
        result = cli("parry", file(content))
        assert (result.status, words in result.out + result.err) == (status, True), result.err
