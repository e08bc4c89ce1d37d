"""What the worker calls: it passes requests to the WSGI app, and keeps the cookies that a service worker cannot."""

import gc
import importlib
import io
import json
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from flask import Flask
from jinja2 import ModuleLoader
from werkzeug.routing import Rule

from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.phone.host import PhoneHost
from pokergrid.webapp.phone.needs import Needs, PartFinder
from pokergrid.webapp.phone.storage import PhoneDatabase
from pokergrid.webapp.reader import lazy_reader

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")


class LazyRule(Rule):
    """A route that compiles its URL builder on first use. Compiling them all would take an eighth of the start."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *arguments, **values: compiled()(rule, *arguments, **values)


def create_app(folder: Path) -> Flask:
    return build_app(PhoneDatabase(folder, GAMES), lazy_reader(), PhoneHost())


class Bridge:
    def __init__(self, folder: str, root: str) -> None:
        """`root` is the path under which the pages are served."""
        self._root, self._parts = root, PartFinder()
        sys.meta_path.insert(0, self._parts)
        # ReportLab imports Pillow, but uses it only for pictures, and our sheets have none.
        sys.modules["PIL"] = sys.modules["PIL.Image"] = pillow = ModuleType("PIL")
        vars(pillow)["Image"] = pillow
        Flask.url_rule_class = LazyRule
        self._app = create_app(Path(folder))
        self._app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
        # The worker turned collection off for the start, which makes little garbage.
        gc.freeze()
        gc.enable()

    def unpacked(self, part: str) -> None:
        self._parts.unpacked.add(part)
        importlib.invalidate_caches()

    def load_reader(self) -> None:
        self._app.extensions["pokergrid"].reader.check_grids_differ([])

    def photo_names(self) -> list[str]:
        return self._app.extensions["pokergrid"].database.photo_names()

    def handle(self, request: str, body: Any) -> dict[str, Any]:
        """Returns the status, headers, body and new cookies for a request given as JSON; or else what it `needs`."""
        asked = json.loads(request)
        answer: dict[str, Any] = {}
        cookies: dict[str, str] = asked["cookies"]

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            for cookie in (value for name, value in headers if name == "Set-Cookie"):
                name, value = cookie.split(";")[0].split("=", 1)
                cookies[name] = value
            answer.update(
                status=int(status[:3]),
                headers=[each for each in headers if each[0] not in ("Set-Cookie", "Content-Length")],
            )

        try:
            chunks = self._app(self._environ(asked, body.to_bytes()), start_response)
            content = b"".join(chunks)
            getattr(chunks, "close", str)()
        except Needs as needs:
            return {"needs": needs.what, "names": needs.names, "content": needs.content}
        return {**answer, "body": content, "cookies": {name: value for name, value in cookies.items() if value}}

    def _environ(self, asked: Mapping[str, Any], body: bytes) -> dict[str, Any]:
        headers = {name.upper().replace("-", "_"): value for name, value in asked["headers"]}
        return {
            **{f"HTTP_{name}": value for name, value in headers.items()},
            "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in asked["cookies"].items()),
            "REQUEST_METHOD": asked["method"],
            "SCRIPT_NAME": unquote(self._root, "latin-1"),
            "PATH_INFO": unquote(asked["path"].removeprefix(self._root), "latin-1"),
            "QUERY_STRING": asked["query"],
            "CONTENT_TYPE": headers.get("CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            **{"SERVER_NAME": "phone", "SERVER_PORT": "443", "SERVER_PROTOCOL": "HTTP/1.1", "wsgi.url_scheme": "https"},
            **{"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr},
        }
