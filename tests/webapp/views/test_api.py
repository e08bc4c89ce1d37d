import io
import re
import threading

import pytest

from pokergrid.webapp.views.state import MAX_WAITING

from games import ANN, ANN_TOTAL, BEN, grid
from hand_photos import part_of_grid
from needs import sample
from servers import KEY

ROWS = grid(ANN).to_rows()


def upload(name="wood"):
    return io.BytesIO(sample(name)[0].read_bytes()), "table.jpg"


def test_only_health_and_static_files_answer_without_the_key(app):
    stranger = app.test_client()
    for rule in app.url_map.iter_rules():
        path = re.sub("<[^>]*>", "0", rule.rule)
        if rule.endpoint not in ("static", "api.health"):
            for method in rule.methods - {"OPTIONS"} if rule.endpoint == "clubs.enter_table" else rule.methods:
                assert stranger.open(path, method=method, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert [stranger.get(path).status_code for path in ("/healthz", "/static/icon.svg", "/?key=é")] == [200, 200, 401]
    assert "QR code" in stranger.get("/").text
    assert (
        stranger.post("/api/score", json={"grids": [ROWS]}, headers={"Authorization": f"Bearer {KEY}"}).status_code
        == 200
    )


def test_the_link_becomes_a_cookie_that_works_on_plain_http(app):
    response = app.test_client().get(f"/?key={KEY}")
    assert response.location == "/"
    assert {"HttpOnly", "SameSite=Lax"} <= set(flags := response.headers["Set-Cookie"].split("; "))
    assert "Secure" not in flags


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://other.test", 403), ("http://localhost:81", 403), ("null", 403), ("http://localhost", 303)],
)
def test_other_sites_change_nothing(client, origin, status):
    assert client.post("/new/sudoku", headers={"Origin": origin}).status_code == status


def test_score_json(client):
    body = {
        "grids": [[[card.lower() for card in row] for row in ROWS], grid(BEN).to_rows()],
        "names": ["Ann"],
        "rotate": [90],
    }
    result = client.post("/api/score", json=body).json
    assert [player["name"] for player in result["players"]] == ["Ann", "Player 2"]
    assert (result["players"][0]["grid"][0][0], result["players"][0]["total"], result["winner"]) == ("7H", ANN_TOTAL, 0)


def test_score_and_read_photos_store_nothing(client):
    result = client.post("/api/score", data={"photo": upload(), "diagonals": "true", "names": ["Ann"]}).json
    assert (result["players"][0]["grid"], result["options"]["diagonals"]) == (sample("wood")[1]["grid"], True)
    result = client.post("/api/read", data={"photo": upload()}).json
    assert (result["photo"], list(result["cards"][0])) == ("table.jpg", ["card", "confidence", "unsure", "corners"])
    assert "0 games" in client.get("/history").text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"grids": [ROWS], "diagonal": True}, '"diagonal"'),
        ({"grids": [ROWS], "jokers": "yes"}, "jokers"),
        ({"grids": [ROWS], "jokers": 1}, "jokers"),
        ({"grids": [ROWS], "method": ["points"]}, "method"),
        ({"grids": [ROWS] * 3}, "third grid"),
        ({"grids": [ROWS], "names": ["a", "b"]}, "names"),
        ({"grids": [ROWS], "names": "ab"}, "names"),
        ({"grids": [ROWS], "names": ["a" * 41]}, "40"),
        ({"grids": [ROWS], "rotate": [0, 0]}, "rotate"),
        ({"grids": [ROWS], "rotate": [False]}, "rotate"),
        ({"grids": [ROWS[:4]]}, "five rows"),
        ({"grids": [[*ROWS[:4], ["2S", 5, "", "", ""]]]}, "Row 5, column 2"),
        ({}, "grids"),
        ([], "JSON object"),
    ],
)
def test_bad_json_is_a_400_that_names_it(client, body, words):
    response = client.post("/api/score", json=body)
    assert (response.status_code, words in response.json["error"]) == (400, True)


def test_bad_forms(client):
    assert "diagonals" in client.post("/api/score", data={"photo": upload(), "diagonals": "on"}).json["error"]
    assert "second deck" in client.post("/api/score", data={"photo": [upload(), upload()]}).json["error"]
    assert "photo" in client.post("/api/read").json["error"]
    assert client.post("/api/score", data=b" " * 1_000_001).status_code == 413
    assert client.get("/api/score").json["error"]
    assert client.post("/api/score?diagonals=true").json["error"].endswith("Fields go in the body, not the address.")


def test_a_full_queue_answers_503(app, client):
    queue = app.extensions["pokergrid"].queue

    def wait_for_a_turn():
        with queue.turn():
            pass

    waiting = [threading.Thread(target=wait_for_a_turn) for _ in range(MAX_WAITING)]
    with queue.turn():
        for thread in waiting:
            thread.start()
        while queue._places._value:
            threading.Event().wait(0.01)
        response = client.post("/api/read", data={"photo": upload()})
    for thread in waiting:
        thread.join()
    assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
    assert client.post("/api/read", data={"photo": upload()}).status_code == 200


def test_partial_joins_photos(client):
    parts = [(io.BytesIO(part_of_grid(*band)["buffer"]), "a.jpg") for band in ((0, 0.62), (0.38, 1))]
    answer = client.post("/api/score", data={"photo": parts, "partial": "true"})
    assert answer.json["players"][0]["grid"] == sample("wood")[1]["grid"]
