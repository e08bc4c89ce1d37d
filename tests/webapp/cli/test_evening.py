"""`record`, `--head-start`, `hint`, and Poker Parry by kind."""

import pytest

from games import ANN, BEN
from hand_photos import part_of_grid

BY_KIND = "Ann: pair\nBen: flush beats Ann's pair\nAnn: 9H 9S 9D\nCy: two_pair\nAnn: straight beats two pair"


def test_recorded_totals_count_in_the_standings(cli, tmp_path):
    for arguments in (
        ["Ann=24", "Ben=19"],
        ["Ann=24", "Ben=19"],
        ["Ann=3", "Ben=3", "--game", "parry", "--winner", "ben"],
    ):
        assert cli("record", *arguments, "--data", tmp_path).status == 0
    tables = cli("standings", "--json", "--data", tmp_path).json()
    assert {kind: (table[0]["name"], table[0]["won"]) for kind, table in tables.items()} == {
        "sudoku": ("Ann", 2),
        "parry": ("Ben", 1),
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("Ann=24 ann=19", "Two players are called"),
        ("Ann=91 Ben=19", "91"),
        ("Ann=7 Ben=4 --method unique", "7"),
        ("Ann=7 Ben=4 --method head-to-head", "10"),
        ("Ann=-1 Ben=4", "not a total"),
        ("Ann Ben", "Ann=24"),
        ("Ann=24 Ben=19 --winner Ben", "highest total"),
        ("Ann=24 Ben=24 --winner Ben", "a draw"),
        ("Ann=2 Ben=1 --game parry --diagonals", "diagonals"),
    ],
)
def test_totals_that_cannot_be_are_refused(cli, tmp_path, arguments, words):
    result = cli("record", *arguments.split(), "--data", tmp_path)
    assert (result.status, words in result.err) == (2, True), result.err


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_a_head_start_decides_the_winner_and_is_read_back(cli, file, tmp_path, extension):
    export = tmp_path / f"game.{extension}"
    result = cli("score", file(ANN + BEN), "--head-start", 0, "--head-start", 18, "--json", "--export", export).json()
    assert [(each["total"], each.get("head_start")) for each in result["players"]] == [(32, None), (15, 18)]
    assert result["winner"] == 1
    assert cli("score", export, "--json").json() == result


def test_a_hint_from_files(cli, file):
    text = "AS KS QS JS 2H" + " ??" * 20
    found = cli("hint", file(text), "--flipped", "2H", "--middle", "4D TS", "--json").json()
    assert found == {"move": "middle", "place": None, "card": "TS", "reason": "Row 1 then has a royal flush."}
    assert "in doubt" in cli("hint", file(part_of_grid(0, 1, blur=4)["buffer"], "a.jpg"), "--flipped", "2H").err


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_parry_moves_may_give_kinds_and_are_read_back(cli, file, tmp_path, extension):
    result = cli("parry", file(BY_KIND), "--json", "--export", export := tmp_path / f"game.{extension}").json()
    assert [[len(hand["cards"]) for hand in player["hands"]] for player in result["players"]] == [[3, 0], [0], []]
    assert cli("parry", export, "--json").json() == result


def test_a_tie_between_kinds_has_no_winner_and_a_weaker_kind_beats_nothing(cli, file):
    result = cli("parry", file("Ann: flush\nBen: flush"), "--json")
    assert (result.json()["winners"], "flush" in result.err) == ([], True)
    assert "line 2" in cli("parry", file("Ann: flush\nBen: pair beats flush")).err.lower()


@pytest.mark.parametrize("marks", [("1 ", "2 ", "3 "), ("1\t", "2\t", "3\t"), ("1 - ", "— ", "c) "), ("**",) * 3])
def test_a_list_mark_is_no_part_of_a_name(cli, file, marks):
    text = "{}Ann: pair\n{}Ben: flush\n{}Ann: full house".format(*marks).replace(":", "**:" if "**" in marks else ":")
    assert [(each["name"], each["total"]) for each in cli("parry", file(text), "--json").json()["players"]] == [
        ("Ann", 2),
        ("Ben", 1),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Best hand: flush",
        "Graveyard: 2H 2S",
        "Cy - full house",
        "Ann quads",
        "Ann: straight, flush",
        "Ben: AH AD beats Zed's 9H 9S",
    ],
)
def test_a_line_that_may_be_a_move_is_neither_skipped_nor_a_new_player(cli, file, line):
    result = cli("parry", file(f"Ann: 9H 9S\nBen: KH KD\n{line}"))
    assert (result.status, "line 3" in result.err) == (2, True)


@pytest.mark.parametrize("cells", ["pair,", "3 of a kind,", ",flush", "straigt,not given"])
def test_a_row_that_may_be_a_hand_without_cards_is_refused(cli, file, tmp_path, cells):
    cli("parry", file(BY_KIND), "--export", export := tmp_path / "game.csv")
    result = cli("parry", file(export.read_bytes() + f",Ben,{cells}\r\n".encode(), "edited.csv"))
    assert (result.status, "line 6" in result.err) == (2, True)
