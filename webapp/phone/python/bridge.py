"""What the worker calls. It runs one request at a time, and an answer leaves only once its changes are stored."""

import asyncio
import importlib
import json
import random
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from types import ModuleType
from typing import IO

from jinja2 import ModuleLoader
from werkzeug.datastructures import FileStorage
from werkzeug.test import Client, TestResponse

from pokergrid.vision.networks.model import Model
from pokergrid.webapp.core.reader import CardReader
from pokergrid.webapp.factory import build_app
from pokergrid.webapp.games import GAMES
from pokergrid.webapp.games.sudoku.views.start import sample_photo
from pokergrid.webapp.phone.python.backend import browser_backend
from pokergrid.webapp.phone.python.browser import Browser, Request
from pokergrid.webapp.phone.python.host import UPLOADS, PhoneHost
from pokergrid.webapp.phone.python.painter import BrowserPainter
from pokergrid.webapp.phone.python.storage import BrowserPhotos
from pokergrid.webapp.phone.python.waiting import BrowserRefused, NotReady, PartFinder, PartMissing, Waiter, picture_key
from pokergrid.webapp.reader.vision import VisionReader
from pokergrid.webapp.store.database import Database

FOLDER = Path("/data")
COMPILED_TEMPLATES = Path(__file__).with_name("compiled")


class _OpenUpload(FileStorage):
    def close(self) -> None:
        """Stays open when its request ends, since a backup's photos are read after that."""


class Bridge:
    def __init__(self) -> None:
        """Builds the app. It touches neither the browser nor any game, so its memory can be kept as a snapshot."""
        self._waiter, self._parts, self._turn = Waiter(), PartFinder(), asyncio.Lock()
        sys.meta_path.insert(0, self._parts)
        # ReportLab imports Pillow, but uses it only for pictures, which our sheets draw without it.
        sys.modules["PIL"] = sys.modules["PIL.Image"] = pillow = ModuleType("PIL")
        vars(pillow)["Image"] = pillow
        self._photos = BrowserPhotos(self._waiter)
        FOLDER.mkdir()
        # The file is stored after each request, so no change may be left in a log.
        self._database = Database(FOLDER, GAMES, self._photos, journal_mode="DELETE")
        self._host = PhoneHost(BrowserPainter(self._waiter))
        self._vision = VisionReader(Model.load(browser_backend(self._waiter)))
        self.app = build_app(self._database, self._reader, self._host)
        self._client = Client(self.app, use_cookies=False)

    def load_pages(self) -> None:
        """Loads the compiled templates, and whatever else the first request would."""
        self.app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
        for name in json.loads((COMPILED_TEMPLATES / "names.json").read_bytes()):
            self.app.jinja_env.get_template(name)
        self._client.get("/")
        importlib.import_module("numpy.ma")
        self._database.close()

    def open(self, browser: Browser, origin: str, root: str) -> None:
        """Opens the stored games. `root` is the path under which the pages are served."""
        self._browser = self._waiter.browser = browser
        self._origin, self._root = origin, root
        self._cookies: dict[str, str] = json.loads(browser.storage.cookies)
        random.seed()
        importlib.invalidate_caches()
        self._database.open()

    def _reader(self) -> CardReader:
        if "reader" not in self._parts.unpacked:
            raise PartMissing("reader")
        return self._vision

    async def _add_part(self, part: str) -> None:
        await self._browser.addPart(part)
        self._parts.unpacked.add(part)
        importlib.invalidate_caches()

    async def warm_up(self, note_running: Callable[[bool], object]) -> None:
        """Reads the sample photo and keeps nothing. The worker may refuse a network's run, which ends this early."""
        async with self._turn:
            note_running(True)
            try:
                while not self._has_read_sample():
                    await self._waiter.wait()
            finally:
                note_running(False)
                self._waiter.forget()

    def _has_read_sample(self) -> bool:
        try:
            self._vision.read_cards(sample_photo())
        except NotReady:
            return False
        except BrowserRefused:
            pass
        return True

    async def remove_unused_photos(self) -> None:
        async with self._turn:
            await self._remove_unused_photos()

    async def _remove_unused_photos(self) -> None:
        self._photos.forget_changes()
        with self._database.reading() as connection:
            self._photos.remove_unused(connection)
        await self._photos.store_changes(self._host.report_progress)

    async def handle(self, request: Request) -> None:
        """Answers a request. While it waits for a part of the download, others go on."""
        while True:
            try:
                async with self._turn:
                    return await self._answer(request)
            except PartMissing as missing:
                await self._add_part(missing.part)

    async def _answer(self, request: Request) -> None:
        with ExitStack() as stack:
            stack.callback(self._waiter.forget)
            self._host.on_progress = request.progress
            upload = stack.enter_context(Path(request.upload.path).open("rb")) if request.upload else None
            if upload and request.upload and (picture := request.upload.picture):
                self._waiter.ask(picture_key(upload.read()), lambda: picture)
            response = stack.enter_context(closing(await self._run_view(request, upload)))
            await self._store(response)
            headers = [each for each in response.headers if each[0] not in ("Set-Cookie", "Content-Length")]
            request.begin(response.status_code, json.dumps(headers))
            for chunk in response.iter_encoded():
                await request.write(chunk)
                self._waiter.forget_results()
                await self._waiter.wait()

    async def _run_view(self, request: Request, upload: IO[bytes] | None) -> TestResponse:
        cookie = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        while True:
            await self._waiter.wait()
            self._photos.forget_changes()
            uploads = {}
            if upload and request.upload:
                upload.seek(0)
                uploads[request.upload.field] = _OpenUpload(upload, request.upload.name)
            with suppress(NotReady):
                return self._client.open(
                    request.path.removeprefix(self._root),
                    base_url=self._origin + self._root,
                    query_string=request.query,
                    method=request.method,
                    headers=[*((name, value) for name, value in request.headers), ("Cookie", cookie)],
                    data=request.body.to_bytes(),
                    environ_overrides={UPLOADS: uploads},
                )

    async def _store(self, response: TestResponse) -> None:
        """Stores the request's changes, with the cookies that a service worker cannot keep; or undoes them all."""
        sent = (cookie.split(";")[0].split("=", 1) for cookie in response.headers.getlist("Set-Cookie"))
        cookies = {name: value for name, value in (self._cookies | dict(sent)).items() if value}
        try:
            if response.status_code < 400:
                await self._photos.store_changes(self._host.report_progress)
            await self._browser.storage.save(json.dumps(cookies))
        except Exception:
            self._browser.storage.rollBack()
            with suppress(Exception):
                await self._remove_unused_photos()
            raise
        self._cookies = cookies
