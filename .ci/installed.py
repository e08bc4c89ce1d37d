"""Run in a fresh environment: the installed package is whole, and needs neither PyTorch nor a network."""

import importlib.metadata
import importlib.util
import json
import sys
import tempfile
from importlib.resources import files
from pathlib import Path


def refuse_connections(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(f"the app tried to reach {arguments}")


def main() -> None:
    sys.addaudithook(refuse_connections)
    from pokergrid.webapp.__main__ import main as pokergrid
    from pokergrid.webapp.app import create_app

    installed = importlib.metadata.files("pokergrid") or []
    assert not importlib.util.find_spec("torch")
    assert not [file for file in installed if file.suffix == ".pt"]
    assert 0 < sum(file.size or 0 for file in installed if file.suffix == ".onnx") <= 20_000_000
    samples = files("pokergrid.sample_photos")
    assert str(samples).startswith(sys.prefix)
    label = json.loads((samples / "labels.jsonl").read_text().splitlines()[0])
    with tempfile.TemporaryDirectory() as folder:
        for name in ("sheet.json", "sheet.png", "sheet.xlsx"):
            assert pokergrid(["score", str(samples / label["file"]), "--export", f"{folder}/{name}"]) == 0
        assert json.loads(Path(folder, "sheet.json").read_text("utf-8"))["players"][0]["grid"] == label["grid"]
        client = create_app(Path(folder), "key").test_client()
        for path in ("/?key=key", "/static/js/main.js", "/static/css/base.css", "/rules/parry"):
            assert client.get(path, follow_redirects=True).status_code == 200
        assert " wins, " in client.post("/sample", follow_redirects=True).text


main()
