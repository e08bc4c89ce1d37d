"""Matches, club nights, the roster and written totals, through their pages."""

import json
import random
from contextlib import closing

import pytest

from pokergrid.webapp.app import create_app
from pokergrid.webapp.store import events, house_rules, lessons, roster
from pokergrid.webapp.store.history import players

from games import ANN, BEN, game_of, read_back
from needs import ROOT
from stores import add, backup_of, new_database, restore
from tabs import Tab


@pytest.fixture
def club(client):
    fields = {"kind": "sudoku", "players": "Ann, Ben, Cy, Di, Ed", "diagonals": "on", "rules_name": "Ours"}
    url = client.post("/events/new/club", data=fields).location
    client.post(f"{url}/rounds/1")
    return url


def standing(database):
    with database.reading() as connection:
        return events.standing(connection, events.list_events(connection)[0])


def score_round(client, database):
    for table in standing(database).unfinished:
        client.post(f"/games/{table.game}/totals", data={"total": [24, 19]})


def test_an_earlier_result_is_corrected_without_pairing_again_and_outsiders_do_not_count(client, database, club):
    add(database, game_of(ANN, BEN, names=("Zed", "Ann")))
    score_round(client, database)
    client.post(f"{club}/rounds/2")
    before = standing(database)
    client.post(f"/games/{before.rounds[0][0].game}/totals", data={"total": [1, 30]})
    after = standing(database)
    assert after.rounds[1] == before.rounds[1]
    assert after.ranking[0].name == before.rounds[0][0].names[1]
    assert sorted(row["name"] for row in client.get(f"{club}/sheet.json").json["ranking"]) == before.event.players


def test_players_come_and_go_and_a_pairing_can_be_changed_until_it_is_scored(client, database, club):
    bye, (table, _) = standing(database).event.byes[0], standing(database).rounds[0]
    client.post(f"{club}/pairing", data={"first": bye, "second": table.names[0]})
    assert (standing(database).rounds[0][0].names, standing(database).event.byes) == (
        [bye, table.names[0]],
        table.names[1:],
    )
    assert "No result yet from 2 tables" in Tab(client, club).submit("Pair round 2").error
    score_round(client, database)
    assert "begun to score" in client.post(f"{club}/pairing", data={"first": bye, "second": table.names[1]}).text
    client.post(f"{club}/presence/gone", data={"name": "Ben"})
    client.post(f"{club}/players", data={"players": "Flo, Ann"})
    client.post(f"{club}/rounds/2")
    seated = [name for each in standing(database).rounds[1] for name in each.names]
    assert sorted(seated) == ["Ann", "Ann 2", "Cy", "Di", "Ed", "Flo"]


def test_two_pages_that_start_the_next_round_make_one(client, database, club):
    score_round(client, database)
    tabs = [Tab(client, club), Tab(client, club)]
    assert [tab.submit("Pair round 2").status for tab in tabs] == [200, 200]
    assert list(map(len, standing(database).rounds)) == [2, 2]


def test_events_the_roster_house_rules_and_lessons_merge_on_restore(client, database, club, tmp_path):
    with new_database(tmp_path / "other") as other:
        restore(other, early := backup_of(database))
        score_round(client, database)
        client.post(f"{club}/rounds/2")
        client.post("/learn/a/0?name=Cy", data={"guess": "flush"})
        for content in (backup_of(database), early):
            restore(other, content)
        assert standing(other) == standing(database)
        with other.reading() as theirs, database.reading() as ours:
            assert roster.roster(theirs) == roster.roster(ours)
            assert house_rules.list_rules(theirs, "sudoku")["Ours"].options.diagonals
            assert lessons.learners(theirs) == {"cy": "Cy"}


def test_released_games_bring_their_players_into_the_roster(database):
    restore(database, (ROOT / "tests" / "fixtures" / "backup-3.zip").read_bytes())
    with database.reading() as connection:
        named = {key for key in players(connection) if not key.startswith("player ")}
        assert set(roster.roster(connection)) == named
        assert len({player.colour for player in roster.roster(connection).values()}) == min(8, len(named))


def test_cards_added_to_written_totals_count_and_a_disagreement_is_shown(client):
    url = client.post("/new/sudoku", data={"name": ["Ann", "Ben"]}).location
    client.post(f"{url}/totals", data={"total": [24, 30]})
    for extension in ("json", "csv", "xlsx"):
        assert read_back(client.get(f"{url}/sheet.{extension}").data)[0].report.headline == "Ben wins, 30 to 24"
    client.post(f"{url}/grids/0/text", data={"text": ANN})
    assert "Ben wins" in client.get(url).text
    client.post(f"{url}/grids/1/text", data={"text": BEN})
    assert "The hands make 32 and 15, but 24 and 30 had been written down" in client.get(url).text
    assert json.loads(client.get(f"{url}/sheet.json").data)["winner"] == 0


def test_a_head_start_is_suggested_from_past_games(client, database):
    *_, game_id = add(database, *[game_of(ANN, BEN)] * 3)
    Tab(client, f"/games/{game_id}/head-start").submit("suggestion")
    assert "A draw" in client.get(f"/games/{game_id}").text


def test_the_events_and_players_of_format_4_open_whole(database):
    restore(database, (ROOT / "tests" / "fixtures" / "backup-4.zip").read_bytes())
    assert [(each.name, each.points) for each in standing(database).ranking] == [("Ben", 2), ("Ann", 2), ("Cy", 0)]
    with database.reading() as connection:
        assert list(house_rules.list_rules(connection, "sudoku")) == ["Granny's"]
        assert lessons.learners(connection) == {"cy": "Cy"}


@pytest.fixture
def other(tmp_path):
    """Another device's browser, and its database."""
    (tmp_path / "other").mkdir()
    app = create_app(tmp_path / "other", "key")
    client = app.test_client()
    client.get("/?key=key")
    with closing(app.extensions["pokergrid"].database) as database:
        yield client, database


@pytest.mark.parametrize("seed", range(12))
def test_merging_two_copies_of_a_club_night_loses_no_player_and_counts_nobody_twice(
    client, database, club, other, seed
):
    rng, devices = random.Random(seed), [(client, database), other]
    restore(other[1], backup_of(database))
    for step in range(14):
        (browser, own), (_, theirs) = rng.sample(devices, 2)
        now, action = standing(own), rng.choice(["score", "pair", "add", "seat", "restore", "restore"])
        if action == "score":
            for table in now.unfinished[: rng.randint(1, 3)]:
                browser.post(f"/games/{table.game}/totals", data={"total": rng.choices([20, 30], k=2)})
        elif action == "pair":
            browser.post(f"{club}/rounds/{len(now.rounds) + 1}", data={"confirmed": "unfinished"})
        elif action == "add":
            browser.post(f"{club}/players", data={"players": f"Guest {step}"})
        elif action == "seat":
            browser.post(
                f"{club}/pairing", data=dict(zip(("first", "second"), rng.sample(now.event.players, 2), strict=True))
            )
        else:
            expected = {*now.event.players, *standing(theirs).event.players}
            restore(own, backup_of(theirs))
            assert set(standing(own).event.players) == expected
        for results in standing(own).results:
            names = [name for result in results for name in result.totals]
            assert len(names) == len(set(names))


def test_a_match_played_on_two_devices_has_each_game_once_under_the_latest_names(client, database, other):
    match = client.post("/events/new/match", data={"kind": "sudoku", "name": ["Ann", "Ben"], "best_of": 5}).location
    score_round(client, database)
    restore(other[1], backup_of(database))
    for browser in (client, other[0]):
        browser.post(f"{match}/rounds/2")
    assert restore(database, backup_of(other[1])).both == []
    score_round(*other)
    assert restore(database, backup_of(other[1])).updated == 1
    client.post("/player", data={"old": "Ann", "new": "Anna"})
    other[0].post(f"{match}/rounds/3")
    score_round(*other)
    restore(database, backup_of(other[1]))
    assert standing(database).headline == "Anna wins the match, 3 to 0"


def test_the_command_backs_up_a_club_night_that_has_no_game_yet(client, database, other, cli, tmp_path):
    client.post("/events/new/club", data={"kind": "parry", "players": "Ann, Ben, Cy"})
    cli("backup", tmp_path / "all.zip", "--data", database.path.parent)
    assert "Added 1 match or club night" in str(restore(other[1], (tmp_path / "all.zip").read_bytes()))


def test_a_leaver_gets_no_table_and_totals_never_go_to_other_players(client, database, club):
    (first, second), stale = standing(database).rounds[0], Tab(client, club)
    client.post(f"{club}/presence/gone", data={"name": first.names[0]})
    client.post(f"{club}/pairing", data={"first": first.names[1], "second": standing(database).event.byes[0]})
    assert standing(database).event.byes == [None]
    refused = stale.submit("Table 1", total=[10, 30])
    assert ("is now between" in refused.error, refused.answers) == (True, {})
    assert stale.submit("Table 2", total=[10, 30]).status == 200
    Tab(client, club).submit("Arriving late", players=first.names[0].lower()).answer("They are back")
    assert len(standing(database).event.present) == len(standing(database).event.players) == 5
    Tab(client, club).submit("End the club night").answer("End it anyway")
    assert standing(database).headline == f"{second.names[1]} wins"
    assert club not in client.get("/").text


def test_cards_can_be_added_to_a_beaten_hand_and_leave_the_players_word_standing(client):
    url = client.post("/new/parry", data={"name": ["Ann", "Ben"]}).location
    for seat in (0, 0, 1):
        client.post(f"{url}/kind", data={"player": seat, "kind": "one_pair"})
    for path, fields in (("beat", {"target": 0}), ("finish", {}), ("tie", {"stronger": 0})):
        client.post(f"{url}/{path}", data=fields)
    for move, cards in ((0, "2H,2S"), (2, "KH,KD")):
        client.post(f"{url}/players/0/play", data={"move": move, "cards": cards})
    result = client.get(f"{url}/sheet.json").json
    assert (result["graveyard"], result["winners"]) == (["2H", "2S"], [0])
