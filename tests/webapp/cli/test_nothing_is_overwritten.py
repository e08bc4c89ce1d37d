import json
import os
import subprocess

import pytest

from games import ANN, BEN
from needs import sample
from servers import COMMAND


def test_no_command_writes_over_its_input(cli, file, tmp_path):
    photo = file(sample("wood")[0].read_bytes(), "photo.png")
    grid, moves = file(ANN, "grid.csv"), file("Ann: 9H 9S\nBen: 2C 2D", "moves.csv")
    labels = file(json.dumps({"file": photo.name, "cards": []}), "labels.jsonl")
    os.link(grid, tmp_path / "same.csv")
    cli("score", grid, "--save", "--data", tmp_path / "data")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for arguments in (
        ("score", photo, "--export", tmp_path / "data" / ".." / "photo.png"),
        ("score", grid, "--export", tmp_path / "same.csv"),
        ("parry", moves, "--export", moves),
        ("evaluate", labels, "--contact-sheet", photo),
        ("backup", tmp_path / "data" / "games.sqlite", "--data", tmp_path / "data"),
    ):
        result = cli(*arguments)
        assert (result.status, "also read by this command" in result.err) == (2, True)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*.*")}


def test_an_empty_backup_never_replaces_one_with_games(cli, file, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    weekly = tmp_path / "weekly.zip"
    assert "this backup has none" in cli("backup", weekly, "--data", empty).err
    assert cli("backup", weekly, "--data", empty).status == 0
    cli("score", file(ANN), "--save", "--data", tmp_path / "data")
    assert "1 game" in cli("backup", weekly, "--data", tmp_path / "data").err
    good, result = weekly.read_bytes(), cli("backup", weekly, "--data", empty)
    assert (result.status, weekly.read_bytes(), list(empty.iterdir())) == (2, good, [])
    assert "is a database" in cli("backup", tmp_path / "data" / "games.sqlite", "--data", empty).err


def test_standings_of_a_mistyped_folder_are_empty_and_create_nothing(cli, tmp_path):
    result = cli("standings", "--json", "--data", tmp_path / "dtaa")
    assert (result.json(), "no games in" in result.err, list(tmp_path.iterdir())) == (
        {"sudoku": [], "parry": []},
        True,
        [],
    )


def test_saving_the_same_game_twice_adds_one(cli, file, tmp_path):
    save = ("score", file(ANN + BEN), "--save", "--data", tmp_path / "data", "--name")
    assert ["already" in cli(*save, name).err for name in ("Ann", "ann", "Cy")] == [False, True, False]
    assert cli("standings", "--json", "--data", tmp_path / "data").json()["sudoku"][-1]["played"] == 2


@pytest.mark.parametrize(("command", "status", "words"), [("standings", 0, "Ann"), ("score", 1, "the disk is full")])
def test_games_can_be_read_on_a_full_disk(cli, file, tmp_path, command, status, words):
    resource = pytest.importorskip("resource")
    cli("score", file(ANN), "--save", "--data", tmp_path, "--name", "Ann")
    result = subprocess.run(
        [*COMMAND, command, "--data", tmp_path, *[file(BEN), "--save"] * (command == "score")],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, words in result.stdout + result.stderr) == (status, True), result.stderr
