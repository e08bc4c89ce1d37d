import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from pokergrid.webapp.laptop.addresses import home_addresses

from games import ANN, ANN_TOTAL, BEN, BEN_TOTAL
from needs import sample
from servers import COMMAND, Server


def test_score_json_has_the_public_shape(cli, file):
    result = cli("score", file(ANN), file(f"Ben:\n{BEN}", "b.txt"), "--name", "Ann", "--json").json()
    first = result["players"][0]
    assert list(result) == ["players", "options", "complete", "confirmed", "winner"]
    assert list(first) == ["name", "grid", "unsure", "protected", "rows", "columns", "diagonals", "total"]
    assert first["rows"][0] == {"hand": "royal_flush", "points": 9}
    assert [(player["name"], player["total"]) for player in result["players"]] == [
        ("Ann", ANN_TOTAL),
        ("Ben", BEN_TOTAL),
    ]
    assert result["options"] == {
        "diagonals": False,
        "straight_high": False,
        "jokers": False,
        "method": "points",
        "stealing": "off",
    }


def test_text_from_standard_input_loads_no_vision_code():
    script = "import sys; from pokergrid.webapp.__main__ import main; main(['score', '-']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], input=ANN, capture_output=True, encoding="utf-8").stdout
    assert f"Player 1 scores {ANN_TOTAL}" in printed
    assert not {"pokergrid.vision", "cv2", "numpy", "onnxruntime", "PIL", "flask"} & set(printed.split())


def test_head_to_head_from_a_photo_only_leads_until_rotations_are_given(cli):
    arguments = ("score", sample("two-grids")[0], "--method", "head-to-head")
    assert " leads, " in cli(*arguments, "--rotate", 0).out
    assert " wins, " in cli(*arguments, "--rotate", 0, "--rotate", 0).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["score", "missing.txt"], "missing.txt: Cannot read"),
        (["score", "."], "Cannot read"),
        (["score", "GRID", "--rotate", "45"], "--rotate"),
        (["score", "GRID", "--name", "a", "--name", "b"], "names"),
        (["score", "GRID", "GRID", "GRID"], "one grid or two"),
        (["score", "GRID", "--export", "a.docx"], '".docx"'),
        (["score", "GRID", "--export", "no/such/folder.pdf"], "Cannot write"),
        (["score", "EMPTY"], "empty"),
        (["score", "JOKER"], "jokers variation is off"),
        (["parry", "GRID", "--standard", "--variation", "points"], "standard"),
        (["sheet", "a.csv"], ".xlsx"),
        (["restore", "GRID", "--data", "data"], "grid.txt was not restored"),
    ],
)
def test_wrong_input_is_one_line_and_status_2(cli, file, arguments, words, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    files = {"GRID": file(ANN), "EMPTY": file(b"", "empty.jpg"), "JOKER": sample("joker")[0]}
    result = cli(*(files.get(argument, argument) for argument in arguments))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err


def test_read_goes_on_past_a_bad_photo(cli, file):
    path, label = sample("wood")
    result = cli("read", file(b"no", "bad.jpg"), path, "--json")
    bad, good = map(json.loads, result.out.splitlines())
    assert (result.status, list(bad)) == (2, ["photo", "error"])
    assert sorted(card["card"] for card in good["cards"]) == sorted(label["cards"])


def test_parry(cli, file):
    assert cli("parry", file("Ann: 9H 9S\nBen: KH KD beats 9H 9S\n"), "--json").json() == {
        "players": [
            {"name": "Ann", "hands": [], "total": 0},
            {"name": "Ben", "hands": [{"cards": ["KH", "KD"], "hand": "one_pair", "points": 1}], "total": 1},
        ],
        "graveyard": ["9H", "9S"],
        "winners": [1],
    }


def test_serve_prints_a_code_and_keeps_its_key(tmp_path):
    keys = set()
    for _ in range(2):
        server = Server(tmp_path, key=None)
        server.kill()
        keys.add(server.link_key)
    assert len(keys) == 1
    assert len(server.link_key) >= 16
    assert "█" in server.printed


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(taken.getsockname()[1]), "--data", tmp_path]
        result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "already in use" in result.stderr


def test_the_home_address_comes_before_a_vpn_or_a_container(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "192.168.99.2",
        "en1": "169.254.1.1",
        "en0": "10.0.0.7",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert home_addresses("0.0.0.0") == ["10.0.0.7", "192.168.99.2", "172.17.0.1"]
