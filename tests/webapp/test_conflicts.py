"""Several phones on one game, each acting on a page that is out of date."""

import io
import random
from datetime import date, datetime, timedelta

import pytest

from pokergrid.scoring.cards import DECK, code_of
from pokergrid.scoring.grid import PLACES
from pokergrid.webapp.store import games, history, records

from games import ANN, BEN
from needs import sample
from servers import KEY
from tabs import Tab


@pytest.fixture
def other(app):
    """A second phone."""
    client = app.test_client()
    client.get(f"/?key={KEY}")
    return client


@pytest.fixture
def stored(database):
    def load(url):
        with database.reading() as connection:
            return records.load(connection, url.split("/")[2])

    return load


def start(client, text=None, kind="sudoku", names=("Ann", "Ben")):
    url = client.post(f"/new/{kind}", data={"name": list(names)}).location
    if text:
        assert client.post(f"{url}/grids/0/text", data={"text": text}).status_code == 303
    return url


def photo(name="wood"):
    return lambda: (io.BytesIO(sample(name)[0].read_bytes()), "a.jpg")


def rows(record, seat=0):
    return str(record.game.seats[seat].grid) + "\n"


def test_two_typed_corrections_both_land_and_a_conflict_is_shown(client, stored):
    url = start(client, ANN)
    first, second, third = (Tab(client, f"{url}/grids/0/text") for _ in range(3))
    first.submit("typed", text=ANN.replace("TD", "TH"))
    second.submit("typed", text=ANN.replace("AS", "AC"))
    assert rows(stored(url)) == ANN.replace("TD", "TH").replace("AS", "AC")
    asked = third.submit("typed", text=ANN.replace("TD", "TC").replace("2H", "2D"))
    assert (asked.status, "Row 5, column 5 is now 10♥, and you typed 10♣" in asked.error) == (409, True)
    asked.answer("Keep theirs")
    assert rows(stored(url)) == ANN.replace("TD", "TH").replace("AS", "AC").replace("2H", "2D")
    asked.answer("Use mine")
    assert rows(stored(url)).endswith("TC\n")


def test_typing_over_a_grid_that_has_since_turned_shows_it_and_changes_nothing(client, stored):
    url = start(client, ANN)
    typing, rotating = Tab(client, f"{url}/grids/0/text"), Tab(client, f"{url}/grids/0")
    Tab(client, f"{url}/grids/0").submit("Rotate")
    before, asked = stored(url), typing.submit("typed", text=ANN.replace("TD", "TH"))
    assert "It is now:\n7H AD 3H 9H AS" in asked.error
    assert (rotating.submit("Rotate").status, stored(url)) == (409, before)
    asked.answer("Use mine")
    assert rows(stored(url)) == ANN.replace("TD", "TH")


def test_settings_merge_field_by_field(client, stored):
    url = start(client, names=("", ""))
    first, second, third = (Tab(client, f"{url}/settings") for _ in range(3))
    first.submit("details", name=["Ida", ""], diagonals="on", note="Hi")
    second.submit("details", name=["", "Joe"], jokers="on", label="Table 3")
    record = stored(url)
    assert (record.game.names, record.label, record.note) == (("Ida", "Joe"), "Table 3", "Hi")
    assert (record.game.options.diagonals, record.game.options.jokers) == (True, True)
    asked = third.submit("details", name=["Kim", ""])
    assert ('Name 1 is now "Ida"' in asked.error, stored(url)) == (True, record)
    asked.answer("Use mine")
    assert stored(url).game.names == ("Kim", "Joe")


def test_a_tap_or_a_pick_replaces_only_what_its_page_showed(client, stored):
    url = start(client)
    taps = [Tab(client, f"{url}/grids/0/cards/0/0") for _ in range(2)]
    picks = [Tab(client, f"{url}/grids/{seat}/hands/0") for seat in (1, 1, 0)]
    assert [tab.submit("Joker", card=card).status for tab, card in zip(taps, ("AS", "2C"), strict=True)] == [200, 409]
    assert [
        tab.submit("Flush", hand=hand).status for tab, hand in zip(picks, ("flush", "straight", "flush"), strict=True)
    ] == [200, 409, 409]
    ann, ben = stored(url).game.seats
    assert (ann.grid[0, 0].code, ann.picks, ben.picks.kinds[0]) == ("AS", None, "flush")
    assert "Enter cards" in client.get(url).text


def test_undo_and_binning_need_the_game_as_it_was_shown(client, stored):
    url = start(client, ANN)
    game, settings = Tab(client, url), Tab(client, f"{url}/settings")
    Tab(client, f"{url}/settings").submit("details", label="Final")
    asked = settings.submit("to the bin")
    assert (game.submit("Undo").status, asked.status) == (409, 409)
    assert (rows(stored(url)), stored(url).binned) == (ANN, False)
    asked.answer("Move it to the bin anyway")
    assert stored(url).binned


def test_emptying_the_bin_deletes_only_what_was_shown(client):
    shown, later = start(client, ANN), start(client, ANN)
    client.post(f"{shown}/bin")
    page = Tab(client, "/bin")
    client.post(f"{later}/bin")
    page.submit("Delete 1 game")
    assert [client.get(url).status_code for url in (shown, later)] == [404, 200]


def test_renaming_asks_if_the_player_has_other_games_now_and_the_new_name_is_remembered(client, stored):
    start(client, ANN)
    page, gone = Tab(client, "/player?name=Ann"), Tab(client, "/player?name=Ann")
    later = start(client, ANN)
    asked = page.submit("rename-Ann", new="Anna")
    assert (asked.status, stored(later).game.names[0]) == (409, "Ann")
    asked.answer("Rename Ann in all of them")
    assert "no player" in gone.submit("rename-Ann", new="Annie").error
    assert Tab(client, "/").form("new-sudoku")["fields"]["name"] == ["Anna", "Ben"]


def test_players_who_met_only_in_the_bin_merge(client, database):
    binned = start(client, ANN, names=("Ann", "Annie"))
    client.post(f"{binned}/bin")
    start(client, ANN, names=("Annie", "Cy")), start(client, ANN)
    assert Tab(client, "/player?name=Annie").submit("rename-Annie", new="ann").answer("Merge them").status == 200
    with database.reading() as connection:
        assert sorted(history.players(connection)) == ["ann", "ben", "cy"]
    assert "Ann and Annie" in client.get("/bin").text


def test_a_photo_for_a_grid_that_was_just_filled_asks_whose_it_is(client, stored):
    url = start(client)
    late = Tab(client, url)
    client.post(f"{url}/grids/0/text", data={"text": "JK" + " ??" * 24})
    asked = late.submit("photo-table", photo=photo())
    assert ("Whose grid is this?" in asked.error, list(asked.answers)) == (True, ["It is Ben's", "Replace Ann's grid"])
    asked.answer("It is Ben's")
    assert (rows(stored(url))[:2], stored(url).game.seats[1].grid.to_rows()) == ("JK", sample("wood")[1]["grid"])


def test_a_photo_for_a_finished_game_is_offered_the_next_one(client, stored):
    url = start(client, ANN + BEN)
    late, finished = Tab(client, f"{url}/grids/0"), stored(url)
    following = Tab(client, url).submit("Rematch").location
    asked = late.submit("photo-0", photo=photo("two-grids"))
    assert ("This game is finished" in asked.error, asked.answer("Use it for the next game").location) == (
        True,
        following,
    )
    assert (stored(url), stored(following).game.report.is_final) == (finished, True)
    assert Tab(client, f"{url}/grids/0/text").submit("typed", text=BEN + ANN).status == 409
    asked.answer("Replace Ann's and Ben's grids")
    assert stored(url).game.photos


def test_the_second_phone_to_start_is_offered_the_first_ones_game(client, other):
    pages = Tab(client, "/"), Tab(other, "/")
    first, asked = (
        page.submit("new-sudoku", name=names)
        for page, names in zip(pages, (["Ann", "Ben"], ["ben", "ann"]), strict=True)
    )
    assert asked.answer("Join that game").location == first.location
    assert asked.answer("Start another").location not in ("", first.location)


def test_a_rematch_has_this_games_present_names_and_todays_date(client, database, stored, monkeypatch):
    url = start(client, ANN + BEN)
    first = Tab(client, url).submit("Rematch").location
    Tab(client, f"{url}/settings").submit("details", name=["Ann", "Bea"], diagonals="on")
    second = Tab(client, url).submit("Rematch").location
    assert (second, stored(second).game.names, stored(second).game.options.diagonals) == (first, ("Ann", "Bea"), True)
    later = datetime.now() + timedelta(days=1)
    monkeypatch.setattr(games, "date", type("Tomorrow", (date,), {"today": later.date}))
    monkeypatch.setattr(games, "datetime", type("Later", (datetime,), {"now": staticmethod(lambda: later)}))
    assert stored(Tab(client, url).submit("Rematch").location).played == later


def test_parry_drops_an_emptied_name_and_keeps_hands_with_their_players(client, stored):
    url = start(client, kind="parry", names=("Ann", "Ben", "Cy"))
    Tab(client, f"{url}/players/2/play?cards=5D,4S,3H,2C,AS").submit("Just play it")
    assert "must stay" in Tab(client, f"{url}/settings").submit("details", name=["Ann", "Ben", "", ""]).error
    Tab(client, f"{url}/settings").submit("details", name=["Ann", "", "Cy", ""])
    assert (stored(url).game.names, stored(url).game.report.totals) == (("Ann", "Cy"), [0, 1])
    page = client.get(url).text
    assert page.index('"ace of spades"') < page.index('"two of clubs"') < page.index('"five of diamonds"')
    assert stored(start(client, kind="parry", names=("", "Ben", "Cy"))).game.names == ("Ben", "Cy")


def test_a_grid_goes_to_the_player_whom_its_page_named(client, stored):
    url = start(client)
    typing = Tab(client, f"{url}/grids/0/text")
    Tab(client, f"{url}/settings").submit("details", name=["Ben", "Ann"])
    typing.submit("typed", text=ANN)
    assert stored(url).game.report.headline == "So far: Ben 0, Ann 32"


def test_a_parry_name_is_not_changed_by_its_box_once_the_boxes_have_moved(client, stored):
    url = start(client, kind="parry", names=("Ann", "Ben", "Cy"))
    late = Tab(client, f"{url}/settings")
    Tab(client, f"{url}/settings").submit("details", name=["", "Ben", "Cy", ""])
    refused = late.submit("details", name=["Ann", "Benjamin", "Cy", ""])
    assert ("changed to Ben and Cy" in refused.error, refused.answers, stored(url).game.names) == (
        True,
        {},
        ("Ben", "Cy"),
    )


def test_another_rounds_photo_does_not_replace_a_nearly_finished_game_unasked(client, stored):
    url = start(client, ANN.replace("TD", "??"))
    before, asked = stored(url), Tab(client, f"{url}/grids/0").submit("photo-0", photo=photo())
    assert ("not the grid that Ann has" in asked.error, stored(url)) == (True, before)
    assert asked.answer("Use it for the next game").location != url


def test_the_rules_lead_back_to_the_game(client):
    url = start(client)
    assert f"/rules/sudoku?game={url[7:]}" in client.get(url).text
    assert f'href="{url}"' in client.get(f"/rules/sudoku?game={url[7:]}").text


def sudoku_values(record):
    cards = {(seat, place): code_of(cell) for (seat, place), cell in record.game.cells.items()}
    return cards | {"label": record.label, "name": record.game.names[0]}


@pytest.mark.parametrize("seed", range(6))
def test_three_stale_phones_lose_no_acknowledged_sudoku_change(client, stored, seed):
    """Each value is either in the game, or was replaced by a phone whose page or question had shown it."""
    rng, url = random.Random(seed), start(client, " ".join(card.code for card in DECK[:15]) + " ??" * 10)
    free, places = [card.code for card in DECK[15:]], [PLACES[0], PLACES[1], PLACES[20]]
    expected, phones, questions = sudoku_values(stored(url)), [None] * 3, 0
    for step in range(70):
        number = rng.randrange(3)
        if not phones[number]:
            how, place = rng.choice(["tap", "type", "label", "name"]), rng.choice(places)
            path = {"tap": f"grids/0/cards/{place[0]}/{place[1]}", "type": "grids/0/text"}.get(how, "settings")
            phones[number] = how, place, Tab(client, f"{url}/{path}"), dict(expected)
            continue
        (how, place, tab, shown), phones[number] = phones[number], None
        key, value = ((0, place), free.pop()) if how in ("tap", "type") else (how, f"Value {step}")
        if how == "type":
            words = tab.form("typed")["fields"]["text"][0].split()
            words[PLACES.index(place)] = value
        reply = tab.submit(
            {"tap": "Joker", "type": "typed"}.get(how, "details"),
            **{how: value}
            if how == "label"
            else {"name": [value, "Ben"]}
            if how == "name"
            else {"card": value}
            if how == "tap"
            else {"text": " ".join(words)},
        )
        assert (reply.status == 200) == (shown[key] == expected[key]), reply.error
        if reply.status == 409 and rng.random() < 0.5:
            questions += 1
            reply = reply.answer(next(iter(reply.answers)))
        if reply.status == 200:
            expected[key] = value
        assert sudoku_values(stored(url)) == expected
    assert questions


@pytest.mark.parametrize("seed", range(6))
def test_three_stale_phones_lose_no_acknowledged_parry_hand(client, stored, seed):
    rng, url = random.Random(seed), start(client, kind="parry", names=("Ann", "Ben", "Cy"))
    pairs = [(DECK[rank + 26 * half].code, DECK[rank + 26 * half + 13].code) for rank in range(13) for half in (0, 1)]
    expected, undone, phones, refused = [], [], [None] * 3, 0
    for _ in range(60):
        number = rng.randrange(3)
        if not phones[number]:
            move = (rng.randrange(3), pairs.pop()) if pairs and (not expected or rng.random() < 0.65) else None
            path = f"/players/{move[0]}/play?cards={','.join(move[1])}" if move else "/settings"
            phones[number] = move, Tab(client, url + path), stored(url).revision
            continue
        (move, tab, revision), phones[number] = phones[number], None
        is_fresh, how = revision == stored(url).revision, "Just play it" if move else rng.choice(["Undo", "Take back"])
        reply = tab.submit(how)
        assert reply.status == 200 or not is_fresh
        refused += reply.status != 200
        reply = reply.answer(next(iter(reply.answers))) if reply.answers and rng.random() < 0.5 else reply
        if reply.status == 200 and how == "Undo":
            expected = undone.pop()
        elif reply.status == 200:
            undone.append(expected)
            expected = [*expected, move] if move else expected[1:]
        assert is_fresh or move or reply.status != 200
        assert [(each.player, tuple(map(code_of, each.cards))) for each in stored(url).game.moves] == expected
    assert refused
