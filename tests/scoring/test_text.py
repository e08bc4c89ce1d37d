import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokergrid.scoring import InputError, parse_grids
from pokergrid.scoring.card_text import parse_cell
from pokergrid.scoring.grid_text import parse_named_grids

from games import ANN, BEN

ROWS, BEN_ROWS = ([line.split() for line in text.splitlines()] for text in (ANN, BEN))
CSV = ANN.replace(" ", ",")


def rows_of(text):
    return [grid.to_rows() for grid in parse_grids(text)]


def each_line(text, form):
    return "".join(form.format(line=line, number=number) + "\n" for number, line in enumerate(text.splitlines(), 1))


@pytest.mark.parametrize(
    "text", ["10h", "Th", "h10", "10♥", "♥10", "10♡", "10♥\ufe0f", "ten of hearts", "TEN Of Hearts", "10 ♥", "１０Ｈ"]
)
def test_spellings(text):
    assert parse_cell(text).code == "TH"
    assert rows_of(ANN.replace("TD", text))[0][4][4] == "TH"


@pytest.mark.parametrize(
    "text",
    [
        ANN.lower(),
        " ".join(ANN.split()),
        ",".join(ANN.split()) + ",",
        *(ANN.replace(" ", separator) for separator in (",", ", ", ";", "|", " | ", "\t", "\t\t", "\xa0", "   ")),
        *(ANN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n")),
        *(ANN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        f"Partie de Noël\n{ANN}".encode("cp1252"),
        each_line(CSV.replace(",", '","'), '"{line}"'),
        f"Friday night,,,,\n,,,,\n{CSV},,,,\n",
        f"Date: 2026-12-25 19:30\n{ANN}Well played\n",
        "sep=,\n" + CSV,
        *(each_line(ANN, bullet + " {line}") for bullet in "-*•"),
        ANN.replace(" ", ""),
        f"```csv\n{CSV}```\n",
        f"Ann - Ben at 8h\nAs Dad had asked\n{ANN}",
        "C1,C2,C3,C4,C5\n" + CSV,
        ",C1,C2,C3,C4,C5\n" + each_line(CSV, "R{number},{line}"),
        "Row,C1,C2,C3,C4,C5\n" + each_line(CSV, "{number},{line}"),
        "A B C D E\n" + each_line(ANN, "Row {number}: {line}"),
        each_line(CSV, '"Row {number}",{line}'),
        each_line(CSV, ",,{line},,"),
        "| a | b | c | d | e |\n|---|---|---|---|---|\n" + each_line(ANN.replace(" ", " | "), "| {line} |"),
    ],
)
def test_one_grid(text):
    assert rows_of(text) == [ROWS]


@pytest.mark.parametrize(
    "text",
    [
        ANN + BEN,
        f"{ANN}\n{BEN}",
        f"{CSV},,,,\n{BEN.replace(' ', ',')}",
        *(
            "\n".join(gap.join([",".join(a), ",".join(b)]) for a, b in zip(ROWS, BEN_ROWS, strict=True))
            for gap in (",", ",,")
        ),
        " ".join(ANN.split()) + "\n" + " ".join(BEN.split()),
    ],
)
def test_two_grids(text):
    assert rows_of(text) == [ROWS, BEN_ROWS]


@pytest.mark.parametrize(
    "text",
    [
        f"Mary Ann:\n{ANN}\nO'Neil:\n{BEN}",
        f"Scores:\nMary Ann:,,,,\nC1,C2,C3,C4,C5\n{CSV}O'Neil:\n{BEN}",
        f"Mary Ann: {' '.join(ANN.split())}\nO'Neil: {' '.join(BEN.split())}",
        f"Mary Ann: {ANN}Name: O'Neil\n{BEN}",
        f"Mary Ann\n{ANN}\nO'Neil\n{BEN}",
        f"[25/12/2026, 19:30:05] Mary Ann: {ANN}[25/12/2026, 19:31:40] O'Neil: {BEN}",
        f"12/25/26, 7:30 PM - Mary Ann: {ANN}12/25/26, 7:31 PM - O'Neil: {BEN}",
        f"Mary Ann, [25.12.2026 19:30]\n{ANN}\nO'Neil, [25.12.2026 19:31]\n{BEN}",
    ],
)
def test_names(text):
    assert [(name, grid.to_rows()) for grid, name in parse_named_grids(text)] == [
        ("Mary Ann", ROWS),
        ("O'Neil", BEN_ROWS),
    ]


def test_a_name_over_the_second_grid_only():
    text = ",,,,,,Ben:\n" + "\n".join(",".join([*a, "", *b]) for a, b in zip(ROWS, BEN_ROWS, strict=True))
    assert [found.name for found in parse_named_grids(text)] == [None, "Ben"]


def test_a_numbered_row_may_be_empty():
    assert rows_of(each_line(CSV.replace("3H,3D,3C,4S,4H", ",,,,"), "{number},{line}"))[0][2] == ["??"] * 5


def test_empty_rows_and_columns_stay_when_the_grid_needs_them():
    text = ",,,,\n,AS,,,\n,,KD,-,?\n,,,,\n,,,,2C\n"
    assert rows_of(text) == [
        [["??"] * 5, ["??", "AS", "??", "??", "??"], ["??", "??", "KD", "??", "??"], ["??"] * 5, ["??"] * 4 + ["2C"]]
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ANN.replace("9C", "9X"), 'row 2, column 3: "9X"'),
        (ANN.replace("AS", "AX"), 'row 1, column 1: "AX"'),
        (" ".join(ANN.split()).replace("AS", "AX"), 'row 1, column 1: "AX"'),
        (ANN.replace("9H 9D 9C", "9X 9Y 9Z"), 'row 2, column 1: "9X"'),
        (
            " ".join(ANN.split()) + "\n" + " ".join(BEN.split()).replace("H", "X").replace("D", "X").replace("C", "X"),
            '"AX"',
        ),
        (ANN.replace(" 2H", ""), "row 2, has 4 cards"),
        (ANN.replace(" 2H", " 2H 2S"), "row 2, has 6 cards"),
        (ANN + "2S 5S 6S 7S JD\n", "rows of cards number 6"),
        (f"Ann:\n{ANN}Ben:\n", 'No grid follows the name "Ben"'),
        (f"{ANN}\nA:\n{BEN}B:\n{ANN}", "3 grids"),
        ("x" * 41 + f":\n{ANN}", "longer than 40"),
        (CSV.replace("AS,KS,QS", "AX,KX,QX") + ",,,,\n", 'row 1, column 1: "AX"'),
        (f"{ANN}Ben: " + "/".join(BEN.split()), "is not a card"),
        (f"{ANN}\n" + BEN.replace(" ", "."), "is not a card"),
        (each_line(CSV.replace("9D,", ""), "{line},"), "row 2, has 4 cards"),
        (
            each_line(CSV, "{line},")
            .replace("AS", "AX")
            .replace("9H", "9X")
            .replace("3H", "3X")
            .replace("AD", "AZ")
            .replace("7H", "7X"),
            '"AX"',
        ),
        (ANN.replace("9C", "9\N{CYRILLIC CAPITAL LETTER ES}"), "row 2, column 3: .*cyrillic capital letter es"),
        ("", "no cards"),
        (b"\x00\x01\x02\x03\x04", "not text"),
        (b" " * 1_000_001, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_grids(text)


@given(
    st.lists(
        st.sampled_from(["AS", "2c", "x", ",", ",", " ", "\n", "\n", ":", "??", "R1", "\t", '"', CSV, ",,,,\n"]),
        max_size=30,
    )
)
def test_any_text_gives_grids_or_a_one_line_refusal(pieces):
    try:
        assert len(parse_grids("".join(pieces))) in (1, 2)
    except InputError as error:
        assert "\n" not in str(error)
