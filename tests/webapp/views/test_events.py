"""Matches, club nights, head starts and written totals, through their pages."""

import io

import openpyxl
import pytest

from pokergrid.webapp.store import events, house_rules, lessons, roster
from pokergrid.webapp.store.history import players

from games import ANN, BEN, game_of, read_back
from needs import ROOT
from stores import add, backup_of, restore
from tabs import Tab

FIVE = ("Ann", "Ben", "Cy", "Di", "Ed")


@pytest.fixture
def club(device):
    device.post(f"{(url := device.club(*FIVE, diagonals='on', rules_name='Ours'))}/rounds/1")
    return url


def play(device, match, *totals):
    """Scores the next games of Kid and Dad, and returns the last one's address."""
    for kid, dad in totals:
        device.score(match, device.board(match).unfinished[0], Kid=kid, Dad=dad)
    return f"/games/{[table.game for table in device.board(match).tables if table.game][-1]}"


def headline(device, url):
    return device.record(url).game.report.headline


def test_a_head_start_is_on_the_matchs_form_and_page_and_lasts_into_another_match(device):
    match = Tab(device.client, "/events/new/match").submit("Start the match", name=["Kid", "Dad"], head_start=[10, ""])
    assert "Kid</bdi> + 10" in device.client.get(match.location).text
    play(device, match.location, (20, 22), (20, 22))
    again = Tab(device.client, match.location).submit("Another match").location
    assert headline(device, play(device, again, (20, 22))) == "Kid wins, 20 + 10 to 22"


def test_a_head_start_given_in_a_game_is_the_matchs_when_that_game_is_binned(device):
    match = device.match("Kid", "Dad")
    game = device.post(f"{match}/tables/{device.board(match).tables[0].key}").location
    device.post(f"{game}/head-start", head_start=[10, 0])
    device.post(f"{play(device, match, (20, 22))}/bin")
    assert headline(device, play(device, match, (20, 22))) == "Kid wins, 20 + 10 to 22"


def test_a_head_start_goes_with_its_player_when_the_names_are_exchanged_and_into_the_rematch(device):
    game = device.post("/new/sudoku", name=["Kid", "Dad"]).location
    device.post(f"{game}/head-start", head_start=[10, 0])
    device.post(f"{game}/totals", total=[22, 20])
    Tab(device.client, f"{game}/settings").submit("details", name=["Dad", "Kid"])
    assert headline(device, game) == "Kid wins, 20 + 10 to 22"
    assert device.record(device.post(f"{game}/rematch").location).game.head_starts == (0, 10)


def test_head_starts_count_in_a_matchs_sum_of_totals(device):
    play(device, match := device.match("Kid", "Dad", head_start=[10, 0]), (20, 22), (20, 31), (20, 30))
    assert device.board(match).headline == "Kid wins the match on totals, 90 to 83"


def test_games_count_in_order_until_the_match_is_decided(device):
    third = play(device, match := device.match("Kid", "Dad"), (30, 20), (20, 30), (30, 20))
    device.post(f"{third}/bin")
    play(device, match, (10, 50))
    device.post(f"{third}/unbin")
    assert device.board(match).headline == "Kid wins the match, 2 to 1"
    assert "the match was already decided" in device.client.get(match).text


def test_a_head_start_is_suggested_from_past_games(client, database):
    *_, game_id = add(database, *[game_of(ANN, BEN)] * 3)
    Tab(client, f"/games/{game_id}/head-start").submit("suggestion")
    assert "A draw" in client.get(f"/games/{game_id}").text


def test_a_round_with_no_finished_game_counts_for_nothing_and_can_be_taken_back(device, club):
    for number in (2, 3):
        device.score_round(club)
        before = device.board(club).ranking
        device.post(f"{club}/rounds/{number}")
    device.post(f"{club}/end")
    assert device.board(club).ranking == before
    device.post(f"{club}/reopen")
    Tab(device.client, club).submit("Take back round 3")
    assert len(device.board(club).rounds) == 2


@pytest.mark.parametrize("is_binned", [False, True])
def test_players_who_were_seated_together_have_met_and_a_binned_games_table_stays(device, is_binned):
    for _ in range(6):
        device.post(f"{(club := device.club(*(f'Kid {number}' for number in range(9))))}/rounds/1")
        first, *others = device.board(club).tables
        for table in [first] * is_binned + others:
            device.score(club, table, **dict(zip(table.names, (24, 19), strict=True)))
        if is_binned:
            device.post(f"/games/{device.board(club).tables[0].game}/bin")
        assert [(table.number, bool(table.result)) for table in device.board(club).tables][:2] == [
            (1, False),
            (2, True),
        ]
        device.post(f"{club}/rounds/2")
        assert set(first.names) not in [set(table.names) for table in device.board(club).rounds[1].tables]


def test_ending_the_night_names_a_missing_result_of_any_round(device, club):
    first, second = device.board(club).tables
    device.score(club, second, **dict.fromkeys(second.names, 20))
    device.post(f"{club}/rounds/2")
    for table in device.board(club).rounds[1].tables:
        device.score(club, table, **dict.fromkeys(table.names, 20))
    asked = Tab(device.client, club).submit("End the club night")
    assert (f"{' and '.join(first.names)}, round 1" in asked.error, device.board(club).is_over) == (True, False)


def test_an_earlier_result_is_corrected_without_pairing_again_and_outsiders_do_not_count(device, club):
    add(device.database, game_of(ANN, BEN, names=("Zed", "Ann")))
    device.score_round(club)
    device.post(f"{club}/rounds/2")
    before = device.board(club)
    device.post(f"/games/{before.tables[0].game}/totals", total=[1, 30])
    after = device.board(club)
    assert (after.rounds[1], after.ranking[0].name) == (before.rounds[1], before.tables[0].names[1])
    assert sorted(row["name"] for row in device.client.get(f"{club}/sheet.json").json["ranking"]) == list(FIVE)


def test_a_leaver_forfeits_and_totals_never_go_to_other_players(device, club):
    (first, second), stale = device.board(club).tables, Tab(device.client, club)
    device.post(f"{club}/presence/gone", name=first.names[0])
    assert device.board(club).tables[0].headline == f"{first.names[1]} wins, as {first.names[0]} left"
    device.post(f"{club}/pairing", first=first.names[1], second=device.board(club).rounds[0].bye.name)
    refused = stale.submit(f"open-{first.key}", total=[10, 30])
    assert ("no longer being played" in refused.error, refused.answers) == (True, {})
    assert stale.submit(f"open-{second.key}", total=[10, 30]).status == 200
    assert "begun to score" in device.post(f"{club}/pairing", first=first.names[1], second=second.names[0]).error
    Tab(device.client, club).submit("Arriving late", players=first.names[0].lower())
    assert len(device.board(club).present) == len(device.board(club).players) == 5


def test_nobody_joins_a_night_that_has_ended(device, club):
    device.score_round(club)
    device.post(f"{club}/end")
    assert "has ended" in device.post(f"{club}/players", players="Flo").error
    assert club not in device.client.get("/").text


def test_two_pages_that_start_the_next_round_make_one(device, club):
    device.score_round(club)
    tabs = [Tab(device.client, club), Tab(device.client, club)]
    assert [tab.submit("Pair round 2").status for tab in tabs] == [200, 200]
    assert [len(each.tables) for each in device.board(club).rounds] == [2, 2]


def test_a_parry_event_shows_both_scores_and_who_won_a_tie(device):
    device.post(f"{(club := device.club('Ann', 'Ben', 'Cal', 'Di', kind='parry'))}/rounds/1")
    drawn, tied = device.board(club).tables
    device.post(f"{club}/tables/{drawn.key}/totals", total=[4, 4], winner="")
    device.post(f"{club}/tables/{tied.key}/totals", total=[4, 4], winner=1)
    projector = device.client.get(f"{club}/projector").text
    assert (projector.count("4–4, a draw"), projector.count("★ ")) == (1, 1)
    play(device, match := device.match("Kid", "Dad", kind="parry"), (6, 3))
    assert "Kid wins, 6 to 3" in device.client.get(match).text
    assert "Kid wins, 6 to 3" in device.client.get(f"{match}/sheet.csv").text


def test_players_are_renamed_after_only_a_bye_and_merged_despite_a_binned_night(device, club):
    assert device.post("/player", old=device.board(club).rounds[0].bye.name, new="Zoe").status == 200
    assert device.board(club).rounds[0].bye.name == "Zoe"
    device.post(f"{(unplayed := device.club('Jo', 'Joe', 'Kay'))}/rounds/1")
    device.post(f"{unplayed}/bin")
    add(device.database, game_of(ANN, BEN, names=("Jo", "Kay")), game_of(ANN, BEN, names=("Joe", "Kay")))
    assert device.post("/player", old="Jo", new="Joe").status == 200
    assert device.league() == {"Joe": (2, 0, 0), "Kay": (0, 0, 2)}


def test_a_pasted_list_is_shown_as_it_was_understood_before_it_is_used(device):
    pasted = "Chess club register:\nAnn Lee\tYear 4\nBo Ode\tClass 4B\nAmy List\n2. @Di"
    page = Tab(device.client, Tab(device.client, "/events/new/club").submit("Check the list", players=pasted).location)
    assert page.form("Draw round 1")["fields"]["player"] == (names := ["Ann Lee", "Bo Ode", "Amy List", "Di"])
    assert "Year 4" in page.text.partition("Left out")[2]
    assert device.board(page.submit("Draw round 1").location).names == names


@pytest.mark.parametrize("pasted", ["Sam\n" * 2000, "x" * 10**7], ids=["long", "large"])
def test_a_list_past_the_limits_is_refused(device, pasted):
    assert device.post("/events/new/club", kind="sudoku", players=pasted).status == 413


@pytest.mark.parametrize("title", ["🃏🃏 Tuesday night at the library club", "History", "'a/b'"])
def test_any_title_makes_a_workbook(device, title):
    book = openpyxl.load_workbook(io.BytesIO(device.client.get(f"{device.club(*FIVE, title=title)}/sheet.xlsx").data))
    assert (book.worksheets[0]["A1"].value, "History" in book.sheetnames) == (title, False)


def test_events_the_roster_house_rules_and_lessons_merge_on_restore(device, club, new_device):
    restore((other := new_device()).database, early := backup_of(device.database))
    device.score_round(club)
    device.post(f"{club}/rounds/2")
    device.post("/learn/a/0?name=Cy", guess="flush")
    for content in (backup_of(device.database), early):
        restore(other.database, content)
    assert other.board(club) == device.board(club)
    with other.database.reading() as theirs, device.database.reading() as ours:
        assert roster.roster(theirs) == roster.roster(ours)
        assert house_rules.list_rules(theirs, "sudoku")["Ours"].options.diagonals
        assert lessons.learners(theirs) == {"cy": "Cy"}


def test_released_games_bring_their_players_into_the_roster(database):
    restore(database, (ROOT / "tests" / "fixtures" / "backup-3.zip").read_bytes())
    with database.reading() as connection:
        named = {key for key in players(connection) if not key.startswith("player ")}
        assert set(roster.roster(connection)) == named
        assert len({player.colour for player in roster.roster(connection).values()}) == min(8, len(named))


def test_the_events_and_players_of_format_4_open_whole(device):
    restore(device.database, (ROOT / "tests" / "fixtures" / "backup-4.zip").read_bytes())
    with device.database.reading() as connection:
        ranking = device.board(events.list_events(connection)[0].id).ranking
        assert [(each.name, each.points) for each in ranking] == [("Ben", 2), ("Ann", 2), ("Cy", 0)]
        assert list(house_rules.list_rules(connection, "sudoku")) == ["Granny's"]
        assert lessons.learners(connection) == {"cy": "Cy"}


def test_a_match_played_on_two_devices_has_each_game_once_under_the_latest_names(device, new_device):
    play(device, match := device.match("Kid", "Dad", best_of=5), (24, 19))
    restore((other := new_device()).database, backup_of(device.database))
    for each in (device, other):
        play(each, match, (24, 19))
    device.post("/player", old="Kid", new="Anna")
    play(other, match, (24, 19))
    assert restore(device.database, backup_of(other.database)).both == []
    assert device.board(match).headline == "Anna wins the match, 3 to 0"


def test_the_command_backs_up_a_club_night_that_has_no_game_yet(device, database, cli, tmp_path):
    device.club("Ann", "Ben", "Cy", kind="parry")
    cli("backup", tmp_path / "all.zip", "--data", device.database.path.parent)
    assert "Added 1 match or club night" in str(restore(database, (tmp_path / "all.zip").read_bytes()))


def test_cards_added_to_written_totals_count_and_a_disagreement_is_shown(client):
    url = client.post("/new/sudoku", data={"name": ["Ann", "Ben"]}).location
    client.post(f"{url}/totals", data={"total": [24, 30]})
    for extension in ("json", "csv", "xlsx"):
        assert read_back(client.get(f"{url}/sheet.{extension}").data)[0].report.headline == "Ben wins, 30 to 24"
    client.post(f"{url}/grids/0/text", data={"text": ANN})
    assert "Ben wins" in client.get(url).text
    client.post(f"{url}/grids/1/text", data={"text": BEN})
    assert "The hands make 32 and 15, but 24 and 30 had been written down" in client.get(url).text
    assert client.get(f"{url}/sheet.json").json["winner"] == 0


@pytest.mark.parametrize(
    ("fields", "most"),
    [({}, 79), ({"points": "american"}, 725), ({"points": "english"}, 230)],
    ids=["classic", "american", "english"],
)
def test_a_total_above_the_best_possible_grid_is_refused(device, fields, most):
    url = device.post("/new/sudoku", **fields).location
    assert [device.post(f"{url}/totals", total=[total, 0]).status for total in (most, most + 1)] == [200, 400]


@pytest.mark.parametrize("undo", ["undo", "turn/undo"])
def test_undoing_a_head_start_takes_it_from_the_match_too(device, undo):
    device.score_round(match := device.match("Mia", "Mum"))
    game = f"/games/{device.board(match).tables[0].game}"
    device.post(f"{game}/head-start", head_start=[15, 0])
    assert [each.head_start for each in device.board(match).players] == [15, 0]
    device.post(f"{game}/{undo}")
    assert [each.head_start for each in device.board(match).players] == [0, 0]


def test_a_later_note_does_not_beat_a_corrected_score_in_a_restore(new_device):
    first, second = new_device(), new_device()
    first.post((game := first.post("/new/sudoku", name=["Eve", "Fay"]).location) + "/totals", total=[20, 22])
    restore(second.database, backup_of(first.database))
    first.post(f"{game}/totals", total=[30, 22])
    Tab(second.client, f"{game}/settings").submit("Save", note="A close one")
    for target, source in ((first, second), (second, first)):
        restore(target.database, backup_of(source.database))
        assert target.record(game).game.report.headline == "Eve wins, 30 to 22"
