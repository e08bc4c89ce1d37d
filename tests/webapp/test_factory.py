"""The inner app, with another game, another host and no reader."""

import json
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

from pokergrid.webapp.cli import run
from pokergrid.webapp.core.game import registry
from pokergrid.webapp.exports.native_painter import NativePainter
from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store.database import Database

from games import ANN
from needs import ROOT
from snap.game import Snap

OPEN_HOST = SimpleNamespace(
    painter=NativePainter(),
    name="test",
    install=lambda app: app.config.update(SECRET_KEY="x"),
    is_owner=bool,
    status=str,
)


def test_a_third_game_is_played_stored_listed_and_exported(tmp_path, capsys):
    three = registry(*GAMES.values(), Snap)
    with closing(Database(tmp_path, three)) as database:
        client = build_app(database, None, OPEN_HOST).test_client()
        assert "Each call scores 2." in client.get("/new/snap").text
        url = client.post("/new/snap", data={"name": ["Ann", "Ben"]}).location
        for seat in (0, 1, 1):
            client.post(f"{url}/snap/{seat}")
        client.post(f"{url}/settings", data={"name": ["Ann", "Ben"], "double": "on"})
        assert client.get(url).text == "Snap [2, 4]"
        assert "Snap [2, 4]" in client.get("/history?kind=snap").text
        assert client.get(f"{url}/sheet.json").json["totals"] == [2, 4]
        assert client.get(f"{url}/sheet.csv").text.splitlines()[2].endswith("Ben,4,,")
        pages = [f"{url}/sheet.{each}" for each in ("pdf", "png", "xlsx")] + [
            "/standings",
            "/rules/snap",
            "/player?name=Ben",
        ]
        assert {client.get(path).status_code for path in pages} == {200}
    assert run(["standings", "--json", "--data", str(tmp_path)], three, None) == 0
    assert [(entry["name"], entry["won"]) for entry in json.loads(capsys.readouterr().out)["snap"]] == [
        ("Ben", 1),
        ("Ann", 0),
    ]


def test_stored_games_typed_cards_and_plain_exports_need_no_imaging_library(tmp_path):
    script = """
import pathlib, sys, types
sys.modules.update(dict.fromkeys(["numpy", "cv2", "PIL", "onnxruntime", "waitress", "segno"]))
from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store import archive, backup, merge, database, history
host = types.SimpleNamespace(name="", install=lambda app: app.config.update(SECRET_KEY="x"), is_owner=bool, status=str)
stored = database.Database(pathlib.Path(sys.argv[1]), GAMES)
with archive.open_backup(open(sys.argv[2], "rb"), "", GAMES) as contents, stored.writing() as connection:
    merge.restore(connection, contents)
host.painter = None
client = build_app(stored, None, host).test_client()
url = client.post("/new/sudoku").location
page = client.post(url + "/grids/0/text", data={"text": sys.argv[3]}, follow_redirects=True).text
assert "<bdi>Player 1</bdi> 32" in page
with stored.reading() as connection:
    paths = ["/games/" + row["game"] for row in history.list_games(connection, history.Filter())]
    paths += ["/games/" + row["game"] for row in history.list_games(connection, history.Filter(binned=True))]
print(len(paths), *{client.get(path + end).status_code for path in paths for end in ("", "/sheet.csv", "/sheet.json")})
"""
    arguments = [tmp_path, ROOT / "tests" / "fixtures" / "backup-3.zip", ANN]
    assert (
        subprocess.check_output([sys.executable, "-c", script, *arguments], text=True)
        == f"{len(json.loads((arguments[1].parent / 'schema-3.json').read_bytes())) + 1} 200\n"
    )
