"""`shown-*.json` holds what release 49b2144 showed for each game of a backup, at every step that undo reaches."""

import json
from dataclasses import replace

import pytest

from pokergrid.scoring.cards import code_of
from pokergrid.vision.native import load_model
from pokergrid.webapp.games.sudoku.edits.cards import set_cards
from pokergrid.webapp.games.sudoku.edits.grids import rotate
from pokergrid.webapp.games.sudoku.views.entry import alternatives
from pokergrid.webapp.reader.vision import VisionReader
from pokergrid.webapp.store import games, records, standings
from pokergrid.webapp.store.history import Filter

from needs import ROOT, sample
from stores import new_database, restore

FIXTURES = ROOT / "tests" / "fixtures"


def shown(game):
    view = {"headline": game.report.headline, "totals": game.report.totals}
    if game.kind == "sudoku":
        players = game.report.players
        view["grids"] = [" ".join(map(code_of, player.grid.cells)) for player in players]
        view["doubts"] = [" ".join(f"{row}{column}" for row, column in player.unsure) for player in players]
        view["alternatives"] = [
            [" ".join(map(code_of, alternatives(game, (seat, place)))) for place in player.unsure]
            for seat, player in enumerate(players)
        ]
    return view


@pytest.mark.parametrize("name", ["1", "2", "2-doubts"])
def test_an_old_game_shows_what_it_showed_at_every_undo_step(name, tmp_path):
    expected = json.loads((FIXTURES / f"shown-{name}.json").read_text("utf-8"))
    with new_database(tmp_path) as database:
        restore(database, (FIXTURES / f"backup-{name}.zip").read_bytes())
        with database.writing() as connection:
            tables = standings.standings(connection, Filter())
            assert {kind: [entry.to_json() for entry in tables[kind]] for kind in tables} == expected["standings"]
            for game_id, wanted in expected["steps"].items():
                steps = [shown(records.load(connection, game_id).game)]
                while games.last_undoable(connection, game_id):
                    games.undo(connection, game_id)
                    steps.append(shown(records.load(connection, game_id).game))
                assert steps == wanted


def test_new_thresholds_change_no_stored_game_until_its_cards_change(database, cli):
    cli("score", sample("two-grids")[0], "--save", "--data", database.path.parent)
    model = load_model()

    def reader():
        return VisionReader(replace(model, thresholds=replace(model.thresholds, sure=2)))

    with database.writing() as connection:
        records.rebuild_index(connection)
        game = records.load(connection, connection.execute("SELECT id FROM games").fetchone()[0]).game
    turned = rotate(game, 0).with_set_up(["Ann", "Ben"], {"diagonals": True}).completed(game, reader)
    assert turned.report.is_final
    confirmed = set_cards(turned, {(0, (0, 0)): turned.cells[0, (0, 0)]}).completed(turned, reader)
    assert confirmed.report.unsure_count == 49
