"""Matches, club nights, the roster and written totals, through their pages."""

import json

import pytest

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
            assert house_rules.list_rules(theirs, "sudoku")["Ours"].diagonals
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
    assert "The cards make 32 and 15, but 24 and 30 had been written down" in client.get(url).text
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
