"""What docs/interface.md promises. Add to this file; never change what is in it."""

import inspect
import subprocess
import sys
from contextlib import closing

import pytest

from pokergrid import scoring, vision
from pokergrid.webapp.app import create_app

from games import ANN, BEN
from needs import sample, training_extra

VARIATIONS = "--diagonals --no-diagonals --straight-high --no-straight-high --jokers --no-jokers --method --stealing"
FLAGS = {
    "serve": "--host --port --data --key --no-browser",
    "score": f"{VARIATIONS} --name --rotate --json --export --save --data",
    "read": "--json",
    "evaluate": "--json --contact-sheet --weights --learn",
    "parry": "--standard --variation --json --export",
    "sheet": f"--game {VARIATIONS} --standard --variation",
    "standings": "--data --json --export",
    "backup": "--data",
    "restore": "--data",
}


@pytest.mark.parametrize("command", FLAGS)
def test_flags(cli, command):
    assert set(FLAGS[command].split()) <= set(cli(command, "--help").out.split())


def test_the_training_command():
    training_extra()
    for command, flags in {
        "train": "--decks --backgrounds --hold-out --seed --start --only --scenes --steps --epochs --threads",
        "grids": "--decks --backgrounds --hold-out --seed --count --both --harsh",
        "fans": "--decks --backgrounds --hold-out --seed --count",
        "samples": "--seed",
    }.items():
        printed = subprocess.check_output(
            [sys.executable, "-m", "pokergrid.models.training", command, "--help"], text=True
        )
        assert set(flags.split()) <= set(printed.split())


def test_scoring():
    grids = scoring.parse_grids((ANN + BEN).encode())
    options = scoring.Options(diagonals=True, straight_high=True, jokers=True, method="points", stealing="protected")
    result = scoring.score(grids=grids, options=options)
    first = result.players[0]
    assert (type(result), result.winner, result.complete, first.protected[0]) == (scoring.Score, 0, True, (0, 0))
    assert (first.rows[0].hand, first.rows[0].points, len(first.columns), len(first.diagonals)) == (
        "royal_flush",
        9,
        5,
        2,
    )
    again = scoring.Grid.from_rows(grids[0].rotated(degrees=180).to_rows()).rotated(180)
    assert (again.is_complete, str(again), scoring.score([again]).players[0].total) == (True, ANN.strip(), 32)
    assert issubclass(vision.PhotoError, scoring.InputError)
    assert issubclass(scoring.InputError, ValueError)


def test_vision():
    path, label = sample("wood")
    reading = vision.read_photo(data=path.read_bytes())
    (seen,), card = vision.find_grids(reading=reading, jokers=False), vision.name_cards(reading=reading)[0]
    assert (type(reading), type(seen), type(card)) == (vision.Reading, vision.SeenGrid, vision.SeenCard)
    assert (reading.advice, seen.grid.to_rows(), seen.unsure) == ((), label["grid"], ())
    assert (card.card in label["cards"], card.confidence > 0.9, card.unsure, len(card.corners)) == (
        True,
        True,
        False,
        4,
    )


def test_the_app_and_its_addresses(tmp_path, cli, file):
    assert list(inspect.signature(create_app).parameters) == ["folder", "key", "host", "port"]
    cli("score", file(ANN), "--save", "--data", tmp_path)
    app = create_app(tmp_path, "key")
    with closing(app.extensions["pokergrid"].database) as database, database.reading() as connection:
        game = "/games/" + connection.execute("SELECT id FROM games").fetchone()[0]
        sheets = [f"{game}/sheet.{extension}" for extension in ("pdf", "png", "xlsx", "csv", "json")]
        for path in ("/", "/healthz", "/history", "/standings", game, *sheets):
            assert app.test_client().get(path, headers={"Authorization": "Bearer key"}).status_code == 200
