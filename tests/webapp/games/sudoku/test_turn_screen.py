"""A game at a real table, entered turn by turn."""

import json

import pytest

from pokergrid.scoring.coach.turn_review import review
from pokergrid.scoring.grid import PLACES
from pokergrid.webapp.games.sudoku.views.marks import key_at

from games import ANN, BEN, HALF_PLAYED, read_back
from plays import VARIATIONS, random_game
from stores import backup_of, restore
from tabs import Tab


def form_of(chosen):
    return {name: "on" if value is True else value for name, value in chosen.items()}


@pytest.mark.parametrize("chosen", VARIATIONS[1:3], ids=str)
def test_a_whole_game_is_recorded_exported_read_back_and_restored(device, new_device, chosen, cli, file):
    played, tables = random_game(1, **chosen)
    game = device.record(url := device.play(played, **form_of(chosen))).game
    assert (game.turns.steps, game.report.totals, game.report.is_final) == (played.steps, tables[-1].totals(), True)
    exported = device.client.get(f"{url}/sheet.json").data
    assert read_back(exported)[0].turns == game.turns
    assert [
        each["total"] for each in cli("review", file(exported, "a.json"), "--json").json()["players"]
    ] == game.report.totals
    restore((other := new_device()).database, backup_of(device.database))
    assert other.record(url).game.turns == game.turns
    assert played.steps[30].flipped.label in device.client.get(f"{url}/turns/31").text


def test_one_player_is_followed_alone_and_reviewed(device):
    played, tables = random_game(2, players=1)
    url = device.post("/new/sudoku", name=["Ann", "Ben"]).location
    for turn, table in zip(played.steps, tables, strict=False):
        if turn.move.kind == "middle":
            device.post(f"{url}/turn/card", at=key_at(0, turn.at), card=turn.flipped.code)
            middle = device.record(url).game.table.middle
            if turn.move.card in middle:
                device.post(f"{url}/turn/move", at=f"m{middle.index(turn.move.card)}")
            else:
                device.post(f"{url}/turn/card", at=f"m{len(middle)}", card=turn.move.card.code)
        else:
            device.turn(url, turn, table)
    game = device.record(url).game
    assert (game.turns.steps, game.can_be_reviewed, game.report.is_final) == (played.steps, True, False)
    assert "Par" in device.client.get(f"{url}/review/0").text


def test_done_follows_the_hint_and_undo_takes_a_turn_back_but_not_the_mark(device):
    played, _ = random_game(3, 20)
    url, flip = device.play(played), random_game(3)[0].steps[20]
    device.post(f"{url}/turn/hints/0", on="")
    device.post(f"{url}/turn/card", at=key_at(0, flip.at), card=flip.flipped.code)
    page = device.client.get(f"{url}/turn").text
    assert ("Swap" in page, "in-line" in page) == (True, True)
    device.post(f"{url}/turn/move", at=page.split('id="done"')[0].rsplit('value="')[-1].strip('" '))
    assert "the coach&#39;s own move" in device.client.get(f"{url}/turn").text
    for _ in range(2):
        Tab(device.client, f"{url}/turn").submit("Undo")
    game = device.record(url).game
    assert (game.turns.steps, game.players[0].had_hints, game.players[1].had_hints) == (played.steps, True, False)


def test_a_move_that_is_tried_is_priced_and_changes_nothing(device):
    url, flip = device.play(random_game(3, 20)[0]), random_game(3)[0].steps[20]
    device.post(f"{url}/turn/hints/0", on="")
    device.post(f"{url}/turn/card", at=key_at(0, flip.at), card=flip.flipped.code)
    before = device.record(url)
    prices = {"points worse" in device.client.get(f"{url}/turn?try={key_at(0, place)}").text for place in PLACES}
    assert (prices, device.record(url)) == ({True, False}, before)


@pytest.mark.parametrize(("at", "card", "words"), [("g000", "AS", "face-down"), ("g044", "AS", "already face up")])
def test_an_illegal_flip_names_the_rule_and_changes_nothing(device, at, card, words):
    url = device.post("/new/sudoku").location
    device.post(f"{url}/grids/0/text", text=HALF_PLAYED)
    before = device.record(url)
    assert (words in device.post(f"{url}/turn/card", at=at, card=card).error, device.record(url)) == (True, before)


def test_a_correction_mends_the_turn_that_brought_the_card_in(device):
    played, tables = random_game(4, 10)
    url, (place, wrong) = device.play(played), next(each for each in tables[-1].grids[0].items() if each[1])
    device.post("{}/grids/0/cards/{}/{}".format(url, *place), card=(right := tables[-1].unseen[0]).code)
    flipped = [right if turn.flipped == wrong else turn.flipped for turn in played.steps]
    assert [turn.flipped for turn in device.record(url).game.turns.steps] == flipped


def test_the_last_face_down_card_can_still_be_swapped_and_no_hint_is_marked_after_the_end(device):
    url = device.post("/new/sudoku", name=["Ann", "Ben"]).location
    device.post(f"{url}/grids/0/text", text=ANN.replace("TD", "??") + BEN)
    assert device.post(f"{url}/grids/0/cards/4/4", card="TD").location == f"{url}/turn"
    assert not device.record(url).game.report.is_final
    device.post(f"{url}/turn/move", at="g000")
    device.post(f"{url}/turn/hints/0", on="")
    game = device.record(url).game
    assert (game.report.is_final, game.table.grids[0][0, 0].code, game.players[0].had_hints) == (True, "TD", False)


def test_a_middle_card_that_is_put_in_a_grid_by_hand_sends_the_other_to_the_middle(device):
    url = device.post("/new/sudoku").location
    device.post(f"{url}/grids/0/text", text=HALF_PLAYED)
    for at, card in enumerate(("7C", "8D")):
        device.post(f"{url}/turn/card", at=f"m{at}", card=card)
    device.post(f"{url}/grids/0/cards/0/0", card="7C")
    assert [card.code for card in device.record(url).game.table.middle] == ["AS", "8D"]


def test_an_illegal_record_is_refused_by_the_command(cli, file):
    turn = {"player": 0, "at": [0, 0], "flipped": "7H", "move": "keep"}
    result = cli("review", file(json.dumps({"players": [{"name": "A"}], "middle": [], "turns": [turn] * 2}), "a.json"))
    assert (result.status, "Turn 2: Only a face-down card is flipped" in result.err, result.out) == (2, True, "")


def test_the_players_page_gives_the_points_lost_in_games_without_hints(device):
    for seed, has_hints in ((1, False), (2, True)):
        url = device.play(random_game(seed, 24, players=1)[0], names=["Ann"])
        device.post(f"{url}/turn/hints/0", **{"on": ""} if has_hints else {})
        played, tables = random_game(seed, players=1)
        device.turn(url, played.steps[-1], tables[-2])
    pages = [device.client.get("/player/trend?name=Ann").text for _ in range(2)]
    lost = review(random_game(1, players=1)[0]).players[0].lost
    assert (f"<b>{lost:.0f}</b>" in pages[-1], "<svg" in pages[-1]) == (True, False)


def test_jokers_cannot_be_turned_off_once_the_turns_need_them(device):
    url = device.play(random_game(2, 6, jokers=True)[0], jokers="on")
    assert "needs jokers" in Tab(device.client, f"{url}/settings").submit("Save", jokers="").error
