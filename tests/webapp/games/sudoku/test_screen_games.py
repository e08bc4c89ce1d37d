"""Games on the screen, the deal of the day, and lessons."""

import html
import re
from dataclasses import replace
from datetime import date

import pytest

from pokergrid.scoring.grid import Grid
from pokergrid.webapp.games.sudoku.screen import ScreenGame


def start(device, kind="screen", **fields):
    return device.post(f"/new/{kind}", name=["Ann", "Ben"], **fields).location


@pytest.mark.parametrize(
    "chosen",
    [
        {"opponent": "easy", "jokers": "on", "diagonals": "on"},
        {"opponent": "medium", "stealing": "free"},
        {"opponent": "hard", "method": "head-to-head", "stealing": "protected"},
    ],
    ids=str,
)
def test_a_whole_game_against_each_strength_ends_with_a_legal_record(device, chosen):
    device.play_on_the_screen(url := start(device, **chosen))
    if (game := device.record(url).game).card_to_move:
        device.post(f"{url}/turn/move", at="g0{}{}".format(*game.card_to_move[1]))
    game = device.record(url).game
    assert (game.report.is_final, len(game.turns.turns), game.turns.is_legal) == (True, 50, True)
    assert sorted(map(str, game.table.face_up)) == sorted(map(str, game.deal.face_up))
    assert device.client.get(f"{url}/review/0").status_code == 200


def test_two_people_pass_one_phone_and_cannot_flip_out_of_turn_or_unsee_a_card(device):
    device.play_on_the_screen(url := start(device, opponent="friend"), 3)
    before = device.record(url).game
    assert device.post(f"{url}/turn/flip", at="g044").status == 400
    device.post(f"{url}/undo")
    assert "only a turn" in device.post(f"{url}/grids/0/cards/0/0", card=before.table.unseen[0].code).error
    assert (device.record(url).game.turns, before.names) == (before.turns, ("Ann", "Ben"))


def test_no_page_or_file_of_a_game_in_play_holds_a_face_down_card(device):
    device.play_on_the_screen(url := start(device, opponent="hard"), 6)
    device.post(f"{url}/turn/hints/0", on="")
    device.post(
        f"{url}/turn/flip",
        at="g0{}{}".format(*next(at for at, cell in device.record(url).game.table.grids[0].items() if not cell)),
    )
    rules = [rule for rule in device.app.url_map.iter_rules() if "GET" in rule.methods and "game_id" in rule.arguments]
    values = {"game_id": url.rsplit("/")[-1], "seat": 0, "row": 4, "column": 4, "line": 4, "number": 3, "card": 0}
    paths = [
        rule.build({**values, "photo_id": "a", "extension": extension}, False)[1]
        for rule in rules
        for extension in (("json", "csv") if "extension" in rule.arguments else ("",))
    ]

    def answers():
        pages = [device.client.get(path, follow_redirects=True) for path in paths]
        return [re.sub(rb'name="once" value="\w+"', b"", page.data) for page in pages]

    before = answers()
    # Were a face-down card in any answer, that would change when those cards change places.
    with device.database.writing() as connection:
        (state,) = connection.execute("SELECT state FROM games").fetchone()
        first, second = (card.code for card in device.record(url).game.table.unseen[:2])
        swapped = state.replace(f'"{first}"', "@").replace(f'"{second}"', f'"{first}"').replace("@", f'"{second}"')
        connection.execute("UPDATE games SET state = ?", (swapped,))
    assert swapped != state
    assert [path for path, old, new in zip(paths, before, answers(), strict=True) if old != new] == []


@pytest.mark.parametrize("opponent", ["easy", "medium", "hard"])
def test_the_opponent_sees_no_face_down_card(device, opponent):
    device.play_on_the_screen(url := start(device, opponent=opponent), 8)
    game = device.record(url).game
    waiting, last = game.with_turns(game.turns.without_last()), game.turns.steps[-1]
    hidden = [card for card in waiting.table.unseen if card != last.flipped]
    moved = dict(zip(hidden, hidden[::-1], strict=True))
    grids = tuple(Grid(tuple(moved.get(cell, cell) for cell in grid.cells)) for grid in game.deal.grids)
    assert replace(waiting, deal=replace(game.deal, grids=grids)).answered().turns.steps[-1] == last


def test_poker_squares_places_each_card_as_it_comes_and_allows_no_swap(device):
    device.play_on_the_screen(url := start(device, "screen-squares"), 24)
    page = device.client.get(f"{url}/turn").text
    assert ("Hints" in page, "Middle" in page, device.post(f"{url}/turn/move", at="g000").status) == (False, False, 400)
    device.play_on_the_screen(url, 1)
    game = device.record(url).game
    assert (game.table.grids, game.report.is_final, game.options.points) == (game.deal.grids, True, "american")


def test_the_deal_of_a_day_is_the_same_everywhere_and_is_shown_beside_the_coachs(device, new_device):
    known = ScreenGame.of_day("Ann", date(2027, 1, 1)).deal
    assert " ".join(card.code for card in known.grids[0].cells[:5]) == "7C 5S KS KD 9C"
    other, url = new_device(), device.post("/todays-deal", name="Ann").location
    assert other.record(other.post("/todays-deal", name="Bo").location).game.deal == device.record(url).game.deal
    assert device.client.get(f"{url}/par").status_code == 404
    device.play_on_the_screen(url)
    assert device.post("/todays-deal", name="Ann").location == url
    assert str(device.record(url).game.played_by_the_coach().totals()[0]) in device.client.get(f"{url}/par").text


def test_the_first_game_is_offered_until_it_has_been_played(device):
    assert "Your first game" in device.client.get("/").text
    pages = [device.client.get(f"/first-game/{number}").text for number in range(12)]
    assert all("data-say" in page for page in pages)
    assert "Your first game" not in device.client.get("/").text


def test_a_lesson_shows_its_new_hands_before_it_asks_and_rewards_a_right_answer(device):
    shown = [device.client.get(f"/learn/a/new/{number}?name=Ann") for number in range(4)]
    taught = {re.search(r"<h1[^>]*>(.*?)</h1>", page.text)[1].lower() for page in shown if page.status_code == 200}
    question = device.client.get("/learn/a/0?name=Ann").text
    offered = set(re.findall(r'name="guess" value="(\w+)"', question))
    assert offered and all(
        any(kind.split("_")[-1] in html.unescape(title) for title in taught) for kind in offered - {"nothing"}
    )
    answers = [device.post("/learn/a/0?name=Ann", guess=kind).location for kind in offered]
    assert sum('class="prize"' in device.client.get(url).text for url in answers) == 1
