import csv
import io
import json
import os
from dataclasses import replace
from datetime import datetime

import numpy as np
import openpyxl
import pypdf
import pytest
from PIL import Image
from werkzeug.http import parse_options_header

from pokergrid.scoring import InputError
from pokergrid.scoring.grid import Grid
from pokergrid.scoring.hands import Kind
from pokergrid.scoring.parry import ParryOptions
from pokergrid.scoring.sudoku import PickedHands
from pokergrid.webapp.core.sheet import Occasion
from pokergrid.webapp.exports.formats import render, save
from pokergrid.webapp.exports.installed_fonts import runs_from_the_left
from pokergrid.webapp.exports.native_painter import NativePainter
from pokergrid.webapp.games.parry.game import ParryGame
from pokergrid.webapp.games.sudoku.seat import Seat

from games import ANN, ANN_TOTAL, BEN, BEN_TOTAL, game_of, read_back
from needs import ROOT, missing

TWO = game_of(ANN, BEN)
DOUBTED = TWO.with_seat(0, replace(TWO.seats[0], doubted=frozenset({(1, 2)})))
GAMES = {
    "variations": game_of(
        ANN.replace("TD", "JK"), BEN, jokers=True, diagonals=True, method="unique", stealing="protected"
    ),
    "alone and unfinished": game_of(ANN.replace("AS KS", "?? ??"), straight_high=True),
    "a player yet to start": TWO.with_seat(1, Seat()),
    "in doubt": DOUBTED,
    "English": game_of(ANN.replace("TD", "JK"), BEN, jokers=True, points="english"),
    "own points": game_of(ANN, BEN, points="1,1,2,3,5,8,13,21,999"),
    "not oriented": game_of(ANN, BEN, method="head-to-head").with_seat(1, replace(TWO.seats[1], oriented=False)),
    "by hand": TWO.with_seat(1, Seat(picks=PickedHands((*Kind, None, None)))),
    **{
        f"named {names}": game_of(ANN, BEN, names=names)
        for names in [("=1+1", "+1"), ("-1", "@a"), ("João", "李明"), ("'q", "007")]
    },
}


def exported(game, extension):
    return render(game.sheet(Occasion(datetime(2026, 12, 25), "Table 3")), extension)


def pdf_text(content):
    (page,) = pypdf.PdfReader(io.BytesIO(content)).pages
    assert page.mediabox.width <= 595.3
    assert page.mediabox.height <= 792
    assert not page.images
    assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize("extension", ["csv", "json", "xlsx"])
@pytest.mark.parametrize("name", GAMES)
def test_an_export_reads_back_as_the_same_game(name, extension):
    game, loaded = read_back(exported(GAMES[name], extension).content)
    assert (game.report.to_json(), loaded.warnings) == (GAMES[name].report.to_json(), [])
    assert loaded.occasion.played == datetime(2026, 12, 25)


@pytest.mark.parametrize("extension", ["csv", "json", "xlsx"])
@pytest.mark.parametrize(
    ("version", "totals"), [(1, [ANN_TOTAL, BEN_TOTAL]), (2, [75, 20]), (3, [ANN_TOTAL, BEN_TOTAL]), (4, [9, 6])]
)
def test_every_version_of_the_exports_still_reads(cli, extension, version, totals):
    result = cli(
        "score", ROOT / "tests" / "fixtures" / f"export-{version}.{extension}", "--no-diagonals", "--json"
    ).json()
    assert [(player["name"], player["total"]) for player in result["players"]] == [
        *zip(["Ann", "Ben"], totals, strict=True)
    ]
    assert result["players"][1].get("head_start") == (5 if version == 3 else None)
    result = cli("parry", ROOT / "tests" / "fixtures" / f"parry-{version}.{extension}", "--json").json()
    assert [(player["name"], player["total"]) for player in result["players"]] == [("Ann", 0), ("Ben", 2)]


@pytest.mark.parametrize("extension", ["csv", "json", "xlsx"])
@pytest.mark.parametrize("flags", [[], ["--standard", "--variation", "recycle"]])
def test_a_parry_export_reads_back_as_the_same_game(cli, file, tmp_path, extension, flags):
    moves = file("Players: =Ann, 007, Cy\n=Ann: 9H 9S\n007: 2C 2D\n007: KH KD beats 9H\n=Ann: 3C 4C 5D 6C 7C")
    first = cli("parry", moves, *flags, "--json", "--date", "2026-03-04", "--export", tmp_path / f"game.{extension}")
    again = cli("parry", tmp_path / f"game.{extension}", "--json", "--export", tmp_path / "again.json")
    assert (again.out, again.err) == (first.out, "")
    stored = json.loads((tmp_path / "again.json").read_bytes())
    assert (stored["date"], stored["options"]["standard"]) == ("2026-03-04", bool(flags))


def test_a_saved_game_takes_its_date_and_keeps_its_table_apart(cli, file, tmp_path):
    for points in ("classic", "american"):
        cli("score", file(ANN), "--points", points, "--date", f"2026-11-0{len(points)}", "--save", "--data", tmp_path)
    printed = cli("standings", "--data", tmp_path).out
    assert [line.split()[-2] for line in printed.splitlines()[2:]] == ["203", "32"]
    assert "--date" in cli("score", file(ANN), "--date", "24/11").err


def test_flags_override_stored_names_and_options(cli, file):
    stored = file(exported(GAMES["variations"], "csv").content)
    result = cli("score", stored, "--no-diagonals", "--name", "Cy", "--json").json()
    assert (result["options"]["diagonals"], result["options"]["method"]) == (False, "unique")
    assert [player["name"] for player in result["players"]] == ["Cy", "Ben"]


def test_an_edited_csv_is_scored_by_its_cards_if_its_lines_agree():
    text = exported(TWO, "csv").content.decode("utf-8-sig").replace(",", ";")
    game, _ = read_back(text.replace(";AS;", ";a♣;").encode("utf-16"), "game.csv")
    assert game.report.players[0].score.rows[0].hand == "straight"
    with pytest.raises(InputError, match="line 7: Column 1 has A♠ where line 2 has A♣"):
        read_back(text.replace("Row 1;AS", "Row 1;a♣").encode())


def test_pdf_says_everything():
    text = pdf_text(exported(game_of(ANN, BEN, names=("Łukasz", "Мария <b>"), straight_high=True), "pdf").content)
    for words in (
        "25 December 2026",
        "Table 3",
        "Straight high",
        "Łukasz wins, 33 to",
        "Мария <b>",
        "9 Royal flush",
        "10 ♠",
        "not counted",
    ):
        assert words in text
    assert text.endswith("Flush Full house Straight Four of a kind Straight flush Royal flush 0 1 2 3 4 5 6 7 8 9")


def test_letters_that_no_font_has_get_a_stand_in_and_a_warning(client):
    game = game_of(ANN, BEN, names=("\U0010fff0\U0010fff1", "W" * 40))
    rendered = exported(game, "pdf")
    assert np.array_equal(painted(game.names[0]), painted("□□"))
    assert "\U0010fff0 \U0010fff1" in rendered.warnings[0]
    assert exported(game, "png").warnings == rendered.warnings
    url = client.post("/new/sudoku", data={"name": list(game.names)}).location
    client.post(f"{url}/grids/0/text", data={"text": ANN + BEN})
    assert "sheet-warnings" in client.get(url).text
    assert "No font here has" in client.get(f"{url}/sheet-warnings").text


def painted(text):
    picture = NativePainter().paint_text(text, False, "#000000", "#ffffff")
    return np.frombuffer(picture.rgb, np.uint8).reshape(-1, picture.width, 3)


@pytest.mark.parametrize("name", ["李明", "김민준", "אנה", "سلمى", "किरण", "Zoe 🦊"])
def test_any_name_prints(name):
    if NativePainter().missing_letters(name):
        missing(f"no installed font has {name}")
    rendered = exported(game_of(ANN, BEN, names=(name, "Ben")), "pdf")
    (page,) = pypdf.PdfReader(io.BytesIO(rendered.content)).pages
    assert (rendered.warnings, "□" in page.extract_text(), bool(page["/Resources"]["/XObject"])) == ((), False, True)
    assert painted(name).min() < 50


def test_letters_join_and_run_in_their_own_direction_and_emoji_have_colour():
    assert painted("سلم").shape[1] < 0.8 * sum(painted(letter).shape[1] for letter in "سلم")
    first = painted("א")
    assert np.array_equal(painted("אנה")[:, -first.shape[1] + 2 :], first[:, 2:])
    if NativePainter().missing_letters("🦊"):
        missing("no installed font has emoji")
    assert np.ptp(painted("🦊"), axis=2).max() > 100


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("Ann and דנה, round 2", "Ann and דנה, round 2"),
        ("דנה כהן wins", "כהן דנה wins"),
        ("דנה 12 wins", "12 דנה wins"),
        ("سلمى wins, 32 to 15", "سلمى wins, 32 to 15"),
    ],
)
def test_mixed_directions_are_laid_out_as_a_page_lays_them_out(text, from_the_left):
    assert "".join(letters for _, letters in runs_from_the_left(text, False)) == from_the_left


@pytest.mark.parametrize("emoji", ["👨\u200d👩\u200d👧", "👍🏽", "🇳🇱", "🏳\ufe0f\u200d🌈"])
def test_a_joined_emoji_is_one_picture_in_either_direction(emoji):
    if NativePainter().missing_letters("🦊"):
        missing("no installed font has emoji")
    assert painted(emoji).shape == painted("🦊").shape
    assert painted(f"דנה{emoji}").shape == painted("דנה🦊").shape


def test_a_note_keeps_its_lines():
    content = render(TWO.sheet(Occasion(datetime(2026, 12, 25), "", "Rain\nall day")), "pdf").content
    assert "Rain\nall day" in pypdf.PdfReader(io.BytesIO(content)).pages[0].extract_text()


def test_a_file_name_keeps_a_name_in_any_script(client):
    url = client.post("/new/sudoku", data={"name": ["Мария", "किरण"]}).location
    assert parse_options_header(client.get(f"{url}/sheet.csv").headers["Content-Disposition"])[1]["filename"].endswith(
        "мария-and-किरण.csv"
    )


@pytest.mark.parametrize(
    ("name", "is_guarded"),
    [
        *((name, False) for name in ("2Fast", "3 Amigos", "May", "R2D2")),
        *((name, True) for name in ("007", "1/2", "May 4", "2 pm", "1e5", "5%")),
    ],
)
def test_csv_guards_only_what_a_spreadsheet_would_change(name, is_guarded):
    rows = list(csv.DictReader(io.StringIO(exported(game_of(ANN, names=[name]), "csv").content.decode())))
    assert rows[0]["player"] == "'" * is_guarded + name


def test_a_note_is_in_every_format():
    sheet = TWO.sheet(Occasion(datetime(2026, 12, 25), "", "Rain all day"))
    book = openpyxl.load_workbook(io.BytesIO(render(sheet, "xlsx").content))
    texts = [str(list(book["Score"].values)), pdf_text(render(sheet, "pdf").content)]
    assert all(
        "Rain all day" in text for text in [*texts, *(render(sheet, each).content.decode() for each in ("csv", "json"))]
    )


def test_the_columns_of_the_standings_add_up(cli, file, tmp_path):
    for text, flag in ((ANN + BEN, "--diagonals"), (BEN + ANN, "--no-diagonals")):
        cli("score", file(text), flag, "--save", "--data", tmp_path)
    cli("standings", "--data", tmp_path, "--export", tmp_path / "standings.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "standings.csv").read_text("utf-8-sig"))))
    assert [sum(int(row[column] or 0) for row in rows) for column in ("Played", "Won", "Games", "Points")] == [
        4,
        2,
        4,
        4,
    ]


def test_png_is_sized_for_a_chat():
    content = exported(TWO, "png").content
    assert 1000 < Image.open(io.BytesIO(content)).width < 1600
    assert len(content) < 500_000


@pytest.mark.parametrize(
    ("name", "word"),
    [("in doubt", "Unconfirmed"), ("alone and unfinished", "Unfinished"), ("by hand", "Scored by hand")],
)
def test_every_export_carries_the_caveat(name, word):
    book = openpyxl.load_workbook(io.BytesIO(exported(GAMES[name], "xlsx").content), data_only=True)
    texts = [str(list(book["Score"].values)), pdf_text(exported(GAMES[name], "pdf").content)]
    texts += [exported(GAMES[name], extension).content.decode() for extension in ("csv", "json")]
    assert [word in text and "Table 3" in text for text in texts] == [True] * 4


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a"])
def test_names_are_never_formulas(name):
    game = game_of(ANN, BEN, names=(name, "Ben"))
    content = exported(game, "csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    assert not [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row if cell.startswith(name)]
    cell = openpyxl.load_workbook(io.BytesIO(exported(game, "xlsx").content))["Score"]["A6"]
    assert (cell.value, cell.data_type) == (name, "s")


def test_blank_sheets_follow_the_variations():
    plain, diagonal = (
        pdf_text(
            render(game_of(Grid(), Grid(), names=("Player 1", "Player 2"), diagonals=on).sheet(None), "pdf").content
        )
        for on in (False, True)
    )
    assert ("Game 6" in plain, "Diagonal 2" in plain, "Diagonal 2" in diagonal) == (True, False, True)
    assert "beaten" in pdf_text(render(ParryGame(options=ParryOptions()).sheet(None), "pdf").content)


def test_parry_exports(cli, file, tmp_path):
    moves = file("Ann: 9H 9S\nBen: KH KD beats 9H\n")
    for extension in ("pdf", "xlsx", "png", "csv", "json"):
        assert cli("parry", moves, "--export", tmp_path / f"game.{extension}").status == 0
    for extension in ("xlsx", "csv", "json"):
        assert "Poker Parry export" in cli("score", tmp_path / f"game.{extension}").err
    assert "Ben One pair K♥ K♦ 1 1 Graveyard 9♥ 9♠" in pdf_text((tmp_path / "game.pdf").read_bytes())
    assert "Ben,one_pair,KH KD,1,1" in (tmp_path / "game.csv").read_text("utf-8")
    assert openpyxl.load_workbook(tmp_path / "game.xlsx").active["A3"].value == "Ben wins, 1 to 0"


def test_a_failed_write_harms_nothing(file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    existing = file("precious", "sheet.pdf")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        save(
            game_of(
                Grid(),
                Grid(),
                names=("Player 1", "Player 2"),
            ).sheet(None),
            existing,
        )
    assert (list(existing.parent.iterdir()), existing.read_text()) == ([existing], "precious")
