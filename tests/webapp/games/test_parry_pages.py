"""Poker Parry, through its pages."""

import csv

import pytest

from tabs import Tab


@pytest.fixture
def game(device):
    return device.post("/new/parry", name=["Ann", "Ben"]).location


def test_cards_can_be_added_to_a_beaten_hand_and_leave_the_players_word_standing(device, game):
    for seat in (0, 0, 1):
        device.post(f"{game}/kind", player=seat, kind="one_pair")
    for path, fields in (("beat", {"target": 0}), ("finish", {}), ("tie", {"stronger": 0})):
        device.post(f"{game}/{path}", **fields)
    for move, cards in ((0, "2H,2S"), (2, "KH,KD")):
        device.post(f"{game}/players/0/play", move=move, cards=cards)
    result = device.client.get(f"{game}/sheet.json").json
    assert (result["graveyard"], result["winners"]) == (["2H", "2S"], [0])


def test_a_pair_with_a_spare_card_is_kept_and_the_spare_is_named(device, game):
    page = Tab(device.client, f"{game}/players/0/gather?taps=TH,TD,6S")
    assert "One pair, and 6♠ is spare" in page.text
    page.submit("Add 1 hand")
    assert "not part of a hand: 6♠" in device.client.get(game).text
    assert [card.code for card in device.record(game).game.moves[0].cards] == ["TH", "TD"]


def test_a_fifth_royal_flush_is_refused(device, game, cli, file):
    replies = [device.post(f"{game}/kind", player=number % 2, kind="royal_flush") for number in range(5)]
    assert [reply.error for reply in replies] == [""] * 4 + ["One deck makes at most 4 royal flushes."]
    assert "line 5" in cli("parry", file("Ann: royal flush\nBen: royal flush\n" * 3)).err


def test_the_csv_of_a_game_with_only_totals_has_them(device, game):
    device.post(f"{game}/totals", total=[6, 3])
    rows = csv.DictReader(device.client.get(f"{game}/sheet.csv").text.lstrip("\ufeff").splitlines())
    assert {row["player"]: row["total"] for row in rows} == {"Ann": "6", "Ben": "3"}
