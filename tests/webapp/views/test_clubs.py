"""A club from week to week, its organiser, and the codes of its tables."""

import io
import re

import pytest
from pypdf import PdfReader

from screens import photo, table_link
from servers import KEY
from tabs import Reply, Tab

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")


@pytest.fixture
def club(device):
    return device.club(*NAMES, title="Tuesdays")


@pytest.fixture
def joined(device):
    """A phone that has the laptop's key."""
    (client := device.app.test_client()).get(f"/?key={KEY}")
    return client


@pytest.fixture
def pupil(device, club):
    """A phone that has only the first table's code, and the game that this opens."""
    client = device.app.test_client()
    return client, client.get(table_link(device, club)).location


def test_the_second_week_has_last_weeks_players_a_new_draw_and_one_season(device, club):
    draws, night = set(), club
    for _ in range(4):
        draws.add(frozenset(frozenset(table.names) for table in device.board(night).tables))
        device.score_round(night, winners=["Cy"])
        device.post(f"{night}/end")
        assert f'{night}/next-week"' in device.client.get("/events/new/club").text
        night = Tab(device.client, f"{night}/next-week").submit("Draw round 1").location
        assert (sorted(device.board(night).names), len(device.board(night).tables)) == (list(NAMES), 3)
    assert len(draws) > 1
    device.score_round(device.club("Cy", "Mum", "Dad", "Gran", title="At home"), winners=["Mum"])
    rows = device.client.get(f"{club}/season.csv").text.splitlines()
    assert (len(rows), "Cy" in rows[1]) == (1 + len(NAMES), True)
    assert "Cy" in PdfReader(io.BytesIO(device.client.get(f"{club}/season.pdf").data)).pages[0].extract_text()


def test_a_tables_code_scores_that_table_by_photo_or_by_totals(device, club, pupil):
    client, url = pupil
    assert Reply(client, f"{url}/grids/0/photo", {"photo": photo("two-grids")}).status == 200
    assert [table.is_finished for table in device.board(club).tables] == [True, False, False]
    Tab(client, url).submit("Undo")
    assert Reply(client, f"{url}/totals", {"total": [24, 19]}).status == 200
    assert sorted(device.board(club).tables[0].result.totals.values()) == [19, 24]


def test_no_link_or_form_that_a_tables_code_is_shown_leads_to_a_refusal(device, pupil):
    client, url = pupil
    Reply(client, f"{url}/grids/0/photo", {"photo": photo("two-grids")})
    waiting, seen = [url], set()
    while waiting:
        page = client.get(path := waiting.pop(), follow_redirects=True)
        assert page.status_code == 200, path
        shown = re.sub(r'<nav class="tabs"[^>]* hidden>.*?</nav>', "", page.data.decode(errors="replace"), flags=re.S)
        for link in re.findall(r'(?:href|data-load)="(/(?!static)[^"#]*)', shown):
            if (kind := re.sub(r"\d", "", link)) not in seen:
                seen.add(kind)
                waiting.append(link.replace("&amp;", "&"))
    assert len(seen) > 3


def test_a_tables_code_is_refused_for_every_other_route(device, club, pupil):
    (client, url), table = pupil, device.board(club).tables[1]
    other = device.post(f"{club}/tables/{table.key}").location
    scoring = {"entry", "sudoku", "turns", "photos", "games"}
    not_scoring = {"games.export", "games.move_to_bin", "games.rematch", "games.head_start", "photos.picture"}
    before, let_in = device.record(other), set()
    for rule in device.app.url_map.iter_rules():
        for game in (url, other):
            values = dict.fromkeys(rule.arguments, 0) | {
                "game_id": game.rsplit("/")[-1],
                "event_id": club.rsplit("/")[-1],
            }
            choices = {name: min(each.items) for name, each in rule._converters.items() if hasattr(each, "items")}
            path = rule.build(values | choices | {"filename": "icon.svg"}, False)[1]
            for method in rule.methods - {"OPTIONS", "HEAD"}:
                if client.open(path, method=method).status_code not in (401, 403):
                    let_in.add((rule.endpoint, game == url and "game_id" in rule.arguments))
    assert {endpoint for endpoint, is_own in let_in if not is_own} == {
        "static",
        "api.health",
        "scan.add_frame",
        "laptop.running",
    }
    own = {endpoint for endpoint, is_own in let_in if is_own}
    assert ({endpoint.partition(".")[0] for endpoint in own} <= scoring, own & not_scoring) == (True, set())
    assert (device.record(other), device.board(club).is_over) == (before, False)


def test_a_code_ends_with_the_night_and_a_wrong_one_opens_nothing(device, club, pupil):
    (client, url), link = pupil, table_link(device, club)
    assert device.app.test_client().get("/t/AAAAAAAA").status_code == 401
    device.score_round(club)
    device.post(f"{club}/end")
    assert [(page.status_code, "no longer works" in page.text) for page in map(client.get, (url, link))] == [
        (401, True)
    ] * 2


def test_each_open_table_has_its_code_on_the_projector_and_on_its_sheet(device, club):
    assert device.client.get(f"{club}/projector").text.count("The code of table") == 3
    pages = PdfReader(io.BytesIO(device.client.get(f"{club}/tables.pdf").data)).pages
    text = "".join(page.extract_text() for page in pages)
    assert (len(set(re.findall(r"/t/\w+", text))), table_link(device, club) in text) == (3, True)


def test_only_the_organiser_and_the_laptop_pair_end_and_bin(device, joined):
    (organiser := device.app.test_client()).get(f"/?key={KEY}")
    club = Reply(organiser, "/events/new/club", {"kind": "sudoku", "player": list(NAMES)}).location
    device.score_round(club)
    actions = [f"{club}/{action}" for action in ("rounds/2", "end", "bin")]
    assert {Reply(joined, action, {}).status for action in actions} == {403}
    assert [word for word in ("Pair round", "End the club", "to the bin") if word in joined.get(club).text] == []
    assert (Reply(organiser, actions[0], {}).status, device.post(actions[1]).status) == (200, 200)


def test_during_a_club_night_a_photo_from_home_asks_which_table(device, club, joined):
    asked = Reply(joined, "/table/photo", {"photo": photo("two-grids")})
    assert (asked.error, len(asked.answers)) == ("Which table is this?", 4)
    asked.answer(list(asked.answers)[1])
    assert [table.is_finished for table in device.board(club).tables] == [False, True, False]


def test_players_at_one_table_have_different_pictures(device):
    page = device.client.get(f"{device.club(*(f'Child {number}' for number in range(40)))}/projector").text
    tables = [re.findall(r"animals.svg#(\w+)", table) for table in page.partition("Ranking")[0].split("<li>")[1:]]
    assert [len(set(animals)) for animals in tables] == [2] * 20


def test_a_head_start_stays_with_its_player_the_next_week(device, club):
    table = next(each for each in device.board(club).tables if "Ben" in each.names)
    game = device.post(f"{club}/tables/{table.key}").location
    device.post(f"{game}/head-start", head_start=[10 * (name == "Ben") for name in table.names])
    night = Tab(device.client, f"{club}/next-week").submit("Draw round 1").location
    assert {each.name: each.head_start for each in device.board(night).players if each.head_start} == {"Ben": 10}
