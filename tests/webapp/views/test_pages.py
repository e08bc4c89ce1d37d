import html
import io
import re
import zipfile
from datetime import datetime

import pytest
from PIL import Image

from pokergrid.webapp.store import database as database_module
from pokergrid.webapp.store import records

from games import ANN, BEN, game_of
from needs import sample
from servers import KEY
from stores import add
from tabs import Tab


def start(client, kind="sudoku", **fields):
    return client.post(f"/new/{kind}", data={"name": ["Ann", "Ben"], **fields}).location


def stored(database, url):
    with database.reading() as connection:
        return records.load(connection, url.rsplit("/")[-1])


def send_photo(client, url, data):
    return client.post(f"{url}/grids/0/photo", data={"photo": (io.BytesIO(data), "a.jpg")})


def test_a_resent_form_is_carried_out_once(client, database):
    url = start(client, once="a")
    assert start(client, once="a") == url != start(client, once="b")
    client.post(f"{url}/grids/0/text", data={"text": ANN})
    for _ in range(2):
        client.post(f"{url}/grids/0/rotate", data={"once": "c"})
    assert stored(database, url).game.report.players[0].grid.to_rows()[0][0] == "7H"


def test_two_phones_undoing_at_once_undo_one_change(client, database):
    url = start(client)
    for seat, text in enumerate((ANN, BEN)):
        client.post(f"{url}/grids/{seat}/text", data={"text": text})
    assert [
        client.post(f"{url}/undo", data={"seen": '{"revision": 3}', "once": phone}).status_code for phone in "ab"
    ] == [303, 409]
    assert [seat.is_empty for seat in stored(database, url).game.seats] == [False, True]


def test_a_repeated_or_stale_parry_move_is_not_played_twice(client, database):
    url = start(client, "parry", variation="recycle")
    first = {"cards": "9H,9S", "seen": '{"hands 0": "Ann 0"}', "once": "a"}
    client.post(f"{url}/players/0/play", data=first)
    client.post(f"{url}/players/1/play", data={"cards": "KH,KD", "beats": "9H"})
    assert [client.post(f"{url}/players/0/play", data={**first, "once": once}).status_code for once in "ab"] == [
        303,
        409,
    ]
    assert stored(database, url).game.report.totals == [0, 1]
    assert "later move depends" in client.post(f"{url}/take-back", data={"move": 0}).text


def test_a_failed_photo_or_a_bad_text_changes_nothing(client, database):
    url = start(client)
    client.post(f"{url}/grids/0/text", data={"text": ANN})
    before = stored(database, url)
    assert send_photo(client, url, b"junk").status_code == 400
    assert client.post(f"{url}/grids/1/text", data={"text": BEN.replace("QC", "AS")}).status_code == 409
    assert stored(database, url) == before


def test_a_full_disk_says_so_and_loses_nothing(client, database, monkeypatch):
    url = start(client)
    client.post(f"{url}/grids/1/text", data={"text": "AS" + " ??" * 24})
    before, connect = stored(database, url), database_module.connect

    def with_no_room(path, registry):
        connection = connect(path, registry)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(database_module, "connect", with_no_room)
    response = send_photo(client, url, sample("wood")[0].read_bytes())
    assert (response.status_code, "disk is full" in response.text) == (507, True)
    assert (stored(database, url), client.get(url).status_code) == (before, 200)
    monkeypatch.undo()
    assert send_photo(client, url, sample("wood")[0].read_bytes()).status_code == 303


def test_a_stored_photo_is_small_and_has_no_exif(client, database):
    exif, stream, url = Image.Exif(), io.BytesIO(), start(client)
    exif[0x010F] = "Secret phone"
    Image.open(sample("wood")[0]).resize((2700, 3400)).save(stream, "JPEG", exif=exif)
    send_photo(client, url, stream.getvalue())
    kept = client.get(f"{url}/photos/{stored(database, url).game.photos[0].id}.jpg").data
    assert (Image.open(io.BytesIO(kept)).height, b"Secret" in kept) == (2048, False)


def test_a_corrected_game_downloads_as_labels_that_evaluate_accepts(client, database, cli, tmp_path):
    url, (path, label) = start(client), sample("two-grids")
    send_photo(client, url, path.read_bytes())
    client.post(f"{url}/grids/0/rotate")
    fix = {"card": label["grids"][1][0][0], "resolution": "swap"}
    for misreads in (0, 1):
        zipfile.ZipFile(io.BytesIO(client.get(f"{url}/labelled.zip").data)).extractall(tmp_path)
        result = cli("evaluate", tmp_path / "labels.jsonl", "--json").json()
        assert (result["real"]["cards_right"], len(result["misreads"])) == (52, misreads)
        client.post(f"{url}/grids/0/cards/0/0", data=fix)


def test_only_the_laptop_empties_the_bin_or_restores(app, client):
    url, phone, as_phone = start(client), app.test_client(), {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
    phone.get(f"/?key={KEY}")
    client.post(f"{url}/totals", data={"total": [3, 2]})
    client.post(f"{url}/bin")
    assert [phone.post(path, **as_phone).status_code for path in ("/bin/empty", "/backup")] == [403, 403]
    assert "1 phone joined" in client.get("/").text
    assert url in client.get("/bin").text
    assert url not in client.get("/history").text
    client.post(f"{url}/unbin")
    assert url in client.get("/history").text
    client.post(f"{url}/bin")
    Tab(client, "/bin").submit("Delete 1 game")
    assert client.get(url).status_code == 404


def test_history_is_paged_and_filtered(client, database):
    urls = [start(client, name=["Ann", f"Guest {number % 2}"]) for number in range(22)]
    for url in [*urls, start(client, "parry")]:
        client.post(f"{url}/totals", data={"total": [3, 2]})

    def listed(query):
        return re.findall(r'href="(/games/\w+)"', client.get(f"/history?{query}").text)

    assert listed("page=2") == urls[2::-1]
    assert listed("player=+guest++1") == urls[::-2]
    assert [len(listed(query)) for query in ("kind=parry", "until=2001-01-01", "since=today&until=today")] == [1, 0, 20]
    assert client.get("/history?since=soon").status_code == 400
    assert client.get("/history.csv?kind=parry").text.count("\n") == 2


@pytest.mark.parametrize(
    "name",
    ["<b>x</b>", """O'Neil 李🃏 "{{7*7}}/../?c#d;--""", pytest.param('"; DROP TABLE games;--', marks=pytest.mark.slow)],
)
def test_every_link_works_and_names_stay_text(client, name):
    sudoku, parry = (start(client, kind, name=[name, "Ben"]) for kind in ("sudoku", "parry"))
    client.post(f"{sudoku}/grids/0/text", data={"text": ANN + BEN})
    client.post(f"{sudoku}/settings", data={"name": [name, "Ben"], "label": name, "note": name})
    client.post(f"{parry}/players/0/play", data={"cards": "9H,9S"})
    send_photo(client, start(client, name=["Cy", name]), sample("two-grids")[0].read_bytes())
    waiting, seen = ["/"], set()
    while waiting:
        response = client.get(path := waiting.pop(), follow_redirects=True)
        assert response.status_code == 200, path
        assert re.fullmatch(
            r'((attachment|inline); filename="?[\w.-]+"?)?', response.headers.get("Content-Disposition", ""), re.ASCII
        )
        if response.mimetype == "text/html":
            assert "<b>x</b>" not in response.text
            for link in re.findall(r'(?:href|src)="(/[^"]*)"', response.text):
                if (kind := re.sub(r"/\d+\b", "", link)) not in seen and (name == "<b>x</b>" or "." not in link[-5:]):
                    seen.add(kind)
                    waiting.append(html.unescape(link))
    assert len(seen) > 20
    assert client.get(f"{sudoku}/sheet.json").json["players"][0]["name"] == name


def test_taking_a_hand_back_reopens_a_finished_game_and_says_so(client):
    url = start(client, "parry")
    for cards in ("9H,9S", "4H,4S"):
        client.post(f"{url}/players/0/play", data={"cards": cards})
    client.post(f"{url}/finish")
    page = Tab(client, Tab(client, f"{url}/settings").submit("Take back").location)
    assert "has reopened this game" in page.text
    assert "No finished game" in client.get("/standings").text
    page.submit("Finish")
    assert "Ann" in client.get("/standings.csv").text


def test_saving_an_old_games_settings_leaves_the_next_game_as_it_was(client, database):
    (old,) = add(database, game_of(ANN, BEN, names=("Cy", "Di"), diagonals=True), played=datetime(2020, 1, 1))
    start(client)
    Tab(client, f"/games/{old}/settings").submit("details", note="Rain")
    fields = Tab(client, "/").form("new-sudoku")["fields"]
    assert (fields["name"], fields["diagonals"]) == (["Ann", "Ben"], [])


def test_a_scan_of_a_hand_is_no_table_and_a_frame_has_its_own_limit(client):
    def send_frame(content):
        return client.post("/scan", data={"scan": "a", "grids": 0, "frame": (io.BytesIO(content), "a.jpg")})

    assert send_frame(sample("wood")[0].read_bytes()).status_code == 200
    assert client.post("/table/photo", data={"scan": "a"}).status_code == 400
    assert "limit of 5 MB" in send_frame(bytes(6_000_000)).text


def test_two_phones_tapping_rematch_join_one_game(client):
    url = start(client)
    second = client.post(f"{url}/rematch", data={"once": "a"}).location
    assert client.post(f"{url}/rematch", data={"once": "b"}).location == second != url
    client.post(f"{second}/grids/0/text", data={"text": ANN + BEN})
    assert client.post(f"{url}/rematch").location not in (url, second)
