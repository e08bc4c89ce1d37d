"""What the result says of Poker Squares, and what counting first keeps back."""

import io
from datetime import datetime

import pytest

from pokergrid.webapp.store import records

from games import ANN, BEN, game_of, read_back
from hand_photos import part_of_grid
from screens import photo
from stores import add
from tabs import Tab


def test_poker_squares_tells_the_truth_about_the_target_and_the_best(device, database):
    def says(total):
        url = device.post("/new/squares", name=["Ann"]).location
        device.post(f"{url}/totals", total=[total])
        return " ".join(device.client.get(url).text.partition('id="target"')[2].partition("</p>")[0].split()).partition(
            ">"
        )[2]

    assert list(map(says, (136, 136, 100, 204))) == [
        "Target 200: 64 short.",
        "Target 200: 64 short. That equals your best.",
        "Target 200: 100 short. Your best is 136.",
        "Target 200: reached! Your best so far!",
    ]


def test_poker_squares_has_no_hint_middle_or_joker(device):
    url = device.post("/new/squares", name=["Ann"]).location
    device.post(f"{url}/grids/0/text", text=ANN.replace("TD", "??"))
    pages = "".join(
        device.client.get(url + path, follow_redirects=True).text for path in ("", "/turn", "/grids/0/cards/4/4")
    )
    assert [word for word in ("Hint", "iddle", "Joker", "Turn by turn") if word in pages] == []
    assert "no jokers" in device.post(f"{url}/grids/0/cards/4/4", card="JK").error


@pytest.mark.parametrize(
    ("kind", "text", "secrets"), [("sudoku", ANN + BEN, ("wins", "32")), ("squares", ANN, ("Target",))]
)
def test_counting_first_keeps_the_score_back_everywhere_until_it_is_counted(device, kind, text, secrets):
    device.post("/call/on")
    url = device.post(f"/new/{kind}", name=["Ann", "Ben"][: 1 + (kind == "sudoku")]).location
    device.post(f"{url}/grids/0/text", text=text)

    def told():
        pages = [Tab(device.client, path).words for path in (url, "/", "/history")]
        return {word for word in secrets for page in pages if word in page.replace(f"{datetime.now():%H:%M}", "")}

    assert told() == set()
    Tab(device.client, f"{url}/count").submit("Back to the result")
    assert told() == set(secrets)


def test_after_one_players_lines_are_called_the_way_leads_to_the_others(device):
    url = device.post("/new/sudoku", name=["Ann", "Ben"]).location
    device.post(f"{url}/grids/0/text", text=ANN + BEN)
    hand = device.record(url).game.report.players[0].score.columns[4].hand
    assert f"{url}/call/0?seat=1" in device.client.get(f"{url}/call/9?guess={hand}").text


def test_the_guess_of_whose_grid_is_whose_can_be_answered_yes(device):
    page = Tab(device.client, device.post("/table/photo", photo=photo("two-grids"), name=["Cy", "Di"]).location)
    assert "We guessed" in page.text
    assert "We guessed" not in device.client.get(page.submit("Yes").location).text


def test_a_doubt_says_its_reason(device):
    url = device.post("/new/sudoku").location
    device.post(f"{url}/grids/0/photo", photo=lambda: (io.BytesIO(part_of_grid(0, 1, blur=4.5)["buffer"]), "a.jpg"))
    assert "This card is blurred." in device.client.get(f"{url}/check", follow_redirects=True).text


def test_a_date_far_ahead_is_refused_and_a_folder_that_has_one_still_opens(device, cli):
    assert cli("record", "Ann=24", "Ben=19", "--date", "9999-12-31", "--data", device.database.path.parent).status == 2
    (game_id,) = add(device.database, game_of(ANN, BEN))
    with device.database.writing() as connection:
        connection.execute("UPDATE games SET played = '9999-12-31T23:59:59'")
        records.rebuild_index(connection)
    paths = ("/", "/history", "/standings", "/player?name=Ann", f"/games/{game_id}")
    assert {device.client.get(path).status_code for path in paths} == {200}


def test_a_head_start_that_was_saved_with_a_decimal_point_reads_back(cli, file, tmp_path):
    cli("score", file(ANN + BEN), "--head-start", 0, "--head-start", 5, "--export", path := tmp_path / "a.json")
    assert '"head_start": 5' in path.read_text()
    assert read_back(path.read_bytes().replace(b'"head_start": 5', b'"head_start": 5.0'))[0].head_starts == (0, 5)
