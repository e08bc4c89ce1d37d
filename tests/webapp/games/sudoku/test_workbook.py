"""LibreOffice recalculates the workbook, and must agree with `scoring`."""

import io
import random
import re
import subprocess
import zipfile
from datetime import datetime
from xml.sax.saxutils import escape

import openpyxl
import pypdf
import pytest

from pokergrid.scoring.cards import DECK
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.parry import Move, ParryOptions, Way
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.webapp.core.player import Player
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.core.wording import yes_no
from pokergrid.webapp.exports.formats import render
from pokergrid.webapp.exports.xlsx_cells import reference
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.sudoku.files.workbook import layout
from pokergrid.webapp.games.sudoku.options import METHODS
from pokergrid.webapp.games.sudoku.seat import Seat

from games import ANN, BEN, deal, game_of, read_back
from needs import ROOT, program

GAMES = 200
SPELLINGS = [
    lambda card: card.code,
    lambda card: card.label,
    lambda card: card.code.lower().replace("t", "10"),
    lambda card: card.spoken,
]
ROUND_THE_CORNER = "QS KH AD 2C 3S " + "?? " * 20
LEVEL = "2S 3S 4S 5S 7H 6S 8S 9S TH JH QS KS AH 2H 4H 3H 5H 6H 8H QH 7S TS JS 9H KH"


def cell(address):
    return reference("", address).strip("!").replace("$", "")


def typed_into(content, values):
    """Edits the first page as a user would, and drops every stored result so that all is calculated afresh."""
    source, stream = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as edited:
        for name in source.namelist():
            xml = re.sub(r"</f><v>[^<]*</v>|</f><v/>", "</f>", source.read(name).decode())
            for address, value in values.items() if name.endswith("sheet1.xml") else ():
                inside = (
                    f"><v>{value}</v>" if isinstance(value, int) else f' t="inlineStr"><is><t>{escape(value)}</t></is>'
                )
                xml, found = re.subn(
                    rf'<c r="{address}"( s="\d+")?[^>]*?(/>|>.*?</c>)', rf'<c r="{address}"\1{inside}</c>', xml, count=1
                )
                assert found
            edited.writestr(name, xml)
    return stream.getvalue()


@pytest.fixture(scope="module")
def recalculate(tmp_path_factory):
    """Converts workbooks in one run of LibreOffice. The runs share a profile, which takes longest to make."""
    office, profile = program("soffice", "libreoffice"), tmp_path_factory.mktemp("profile").as_uri()

    def run(workbooks, to="xlsx"):
        folder = tmp_path_factory.mktemp("workbooks")
        paths = [folder / f"{number}.xlsx" for number in range(len(workbooks))]
        for path, content in zip(paths, workbooks, strict=True):
            path.write_bytes(content)
        command = [office, f"-env:UserInstallation={profile}", "--headless", "--convert-to", to]
        subprocess.run([*command, "--outdir", folder / "saved", *paths], check=True, capture_output=True)
        return [(folder / "saved" / f"{path.stem}.{to.split(':')[0]}").read_bytes() for path in paths]

    return run


def values_of(content):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=True)


def workbook_of(game):
    return render(game.sheet(Occasion(datetime(2026, 12, 25))), "xlsx").content


def seeded_games():
    rng = random.Random(3)
    mirror = LEVEL.translate(str.maketrans("SH", "DC"))
    games = [game_of(ROUND_THE_CORNER, BEN.replace("KH", "??")), game_of(ANN, BEN), game_of(ANN)]
    games += [game_of(LEVEL, mirror, method=method) for method in ("points", "head-to-head")]
    while len(games) < GAMES:
        method = rng.choice(["points", "points", "head-to-head", "unique"])
        jokers = method == "points" and rng.random() < 0.6
        grids = deal(rng, jokers, sorted_share=0.6, gaps=rng.choice([0, 0, 0, 1, 20]))
        games.append(
            game_of(
                *grids,
                method=method,
                jokers=jokers,
                diagonals=rng.random() < 0.5,
                straight_high=rng.random() < 0.5,
            )
        )
    return games


def as_typed(game, rng):
    options, settings = game.options, layout.SETTINGS_TOP + 1
    chosen = [
        yes_no(options.diagonals),
        yes_no(options.straight_high),
        yes_no(options.jokers),
        METHODS[options.method][0],
    ]
    values = {cell((settings + row, 2)): value for row, value in enumerate(chosen)}
    for seat, player in enumerate(game.report.players):
        values[cell((layout.NAME_ROW, layout.left_of(seat)))] = player.name
        for place, card in player.grid.items():
            values[cell(layout.card_at(seat, place))] = (
                rng.choice(SPELLINGS)(card) if card else rng.choice(["", "??", "-"])
            )
    return values


@pytest.mark.parametrize("count", [12, pytest.param(GAMES, marks=pytest.mark.slow)])
def test_seeded_games_typed_into_the_blank_sheet(recalculate, count):
    games, blank, rng = (
        seeded_games()[:count],
        render(
            game_of(
                Grid(),
                Grid(),
                names=("Player 1", "Player 2"),
            ).sheet(None),
            "xlsx",
        ).content,
        random.Random(4),
    )
    results = recalculate(
        [typed_into(blank, as_typed(game, rng)) for game in games], "csv:Text - txt - csv (StarCalc):9,,76"
    )
    for game, result in zip(games, results, strict=True):
        rows = [line.split("\t") for line in result.decode().splitlines()]
        assert rows[2][0] == game.report.headline
        for seat, player in enumerate(game.report.players):
            shown = [[rows[row][column] for row, column in layout.result_at(seat, line)] for line in range(12)]
            assert shown == [[line.hand.label, str(line.points)] for line in player.score.lines]


def test_the_seeded_games_have_every_kind_of_hand():
    games = seeded_games()
    lines = [line for game in games for player in game.report.players for line in player.score.lines]
    assert {line.hand for line in lines} == set(Kind)
    assert {line.hand for line in lines if line.strength[1] == (5,)} >= {Kind.STRAIGHT, Kind.STRAIGHT_FLUSH}
    assert any(game.report.tie_break for game in games)
    assert any(len(line.stand_ins) == 2 for line in lines)


@pytest.mark.parametrize("count", [2, pytest.param(9, marks=pytest.mark.slow)])
def test_every_stored_value_is_what_its_formula_gives_and_a_saved_copy_reads_back(recalculate, count):
    rng = random.Random(6)
    games = [
        *seeded_games()[:count],
        *(game_of(*deal(rng, True), jokers=True, method=method) for method in ("unique", "head-to-head")),
    ]
    games.append(game_of(ANN, BEN, names=("=1+1", "李明")).with_seat(1, Seat(picks=PickedHands((*Kind, None, None)))))
    originals = [
        *map(workbook_of, games),
        render(game_of(Grid(), Grid(), names=("Player 1", "Player 2"), method="unique").sheet(None), "xlsx").content,
    ]
    saved = recalculate([typed_into(content, {}) for content in originals])
    for original, again in zip(map(values_of, originals), map(values_of, saved), strict=True):
        for page in original:
            for ours in (each for row in page.iter_rows() for each in row if each.value is not None):
                assert ours.value == again[page.title][ours.coordinate].value, (page.title, ours.coordinate)
    for game, content in zip(games, saved, strict=False):
        assert read_back(content)[0].report.to_json() == game.report.to_json()


@pytest.mark.slow
def test_no_number_is_shown_that_could_be_stale_or_wrong(recalculate):
    plain, wild = (
        workbook_of(game_of(ANN, BEN)),
        workbook_of(game_of(ANN.replace("TD", "JK"), BEN, jokers=True, method="unique")),
    )
    edits = [(plain, {"A7": text}) for text in ("KS", "1?", "A*", "joker", 5)]
    edits += [(wild, {"A7": "AC"}), (wild, {cell((layout.SETTINGS_TOP + 1, 2)): "yes"})]
    for content in recalculate([typed_into(*edit) for edit in edits]):
        page = values_of(content)["Score"]
        assert page["A3"].value == "No score"
        assert not [
            each.value
            for row in page["A6:O15"]
            for each in row
            if isinstance(each.value, int) and each.coordinate != "A7"
        ]


@pytest.mark.slow
def test_an_edited_points_table_counts_in_the_sheet_and_reads_back(recalculate):
    edits = {cell((layout.SETTINGS_TOP + len(Kind), layout.left_of(1) + 2)): 100, "E11": "10♥"}
    books = [workbook_of(game_of(ANN, BEN)), (ROOT / "tests" / "fixtures" / "export-1.xlsx").read_bytes()]
    new, old = recalculate([typed_into(book, edits) for book in books])
    assert values_of(new)["Score"]["G7"].value == 100
    assert (read_back(new)[0].options.points, read_back(new)[1].warnings) == ("1,2,3,4,5,6,7,8,100", [])
    game, _ = read_back(old)
    assert (game.options.points, game.cells[0, (4, 4)].code) == ("1,2,3,4,5,6,7,8,100", "TH")


@pytest.mark.parametrize("rounds", [1, pytest.param(6, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_formulas_read_jokers_by_the_table_in_use(recalculate, rounds):
    rng, tables = (
        random.Random(8),
        ["american", "english", "9,8,7,6,5,4,3,2,1", "5,0,5,0,999,5,0,1,0", "0,9,0,8,0,7,0,6,0"],
    )
    games = [
        game_of(*deal(rng, True, 0.9, rng.choice([0, 0, 8])), jokers=True, points=table) for table in tables * rounds
    ]
    for game, content in zip(
        games,
        recalculate([typed_into(workbook_of(game), {}) for game in games], "csv:Text - txt - csv (StarCalc):9,,76"),
        strict=True,
    ):
        rows = [line.split("\t") for line in content.decode().splitlines()]
        for seat, player in enumerate(game.report.players):
            shown = [[rows[row][column] for row, column in layout.result_at(seat, line)] for line in range(12)]
            assert shown == [[line.hand.label, str(line.points)] for line in player.score.lines]


def test_the_blank_parry_sheet_adds_up(recalculate):
    blank = render(ParryGame(options=ParryOptions(variation=Way.POINTS)).sheet(None), "xlsx").content
    (content,) = recalculate([typed_into(blank, {"B5": "Straight", "B6": "One pair", "C5": "Royal flush"})])
    assert [each.value for each in values_of(content).active[18][1:4]] == [7, 15, 0]
    assert values_of(content).active["A3"].value == "Player 2 has the most points"


def test_the_sheet_and_the_command_agree_after_names_and_checked_are_edited(recalculate):
    blank, checked = (
        render(
            game_of(
                Grid(),
                Grid(),
                names=("Player 1", "Player 2"),
            ).sheet(None),
            "xlsx",
        ).content,
        cell((layout.SETTINGS_TOP + 6, 2)),
    )
    alone = as_typed(game_of(ANN), random.Random(0))
    edits = [
        (workbook_of(game_of(ANN, BEN)), {checked: "no", "A6": "Cy"}),
        (blank, alone | {"I6": "Ben"}),
        (blank, alone),
    ]
    headlines = ["Cy leads, 32 to 15", "So far: Ann 32, Ben 0", "Ann scores 32"]
    for content, headline in zip(recalculate([typed_into(*edit) for edit in edits]), headlines, strict=True):
        assert values_of(content)["Score"]["A3"].value == headline
        assert read_back(content)[0].report.headline == headline


def test_a_games_workbook_prints_on_one_page(recalculate):
    parry = ParryGame(tuple(map(Player, ("Ann", "Ben"))), ParryOptions(), (Move(0, DECK[::13]),))
    books = [workbook_of(game_of(ANN, BEN)), render(parry.sheet(Occasion(datetime(2026, 12, 25))), "xlsx").content]
    assert [len(pypdf.PdfReader(io.BytesIO(printed)).pages) for printed in recalculate(books, "pdf")] == [1, 1]
