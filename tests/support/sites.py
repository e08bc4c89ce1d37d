"""The phone edition, built and served from a sub-path by a host that sets no headers."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pokergrid.webapp.phone.build.__main__ import write_site

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "webapp" / "phone" / "build"
RELEASE = "7637b55"
SUB_PATH = "/games/cards/"


def build_site(folder):
    """Set POKERGRID_SITE to test a site that is already built."""
    if built := os.environ.get("POKERGRID_SITE"):
        return Path(built)
    subprocess.run([sys.executable, BUILD, folder], check=True)
    return folder


def build_released_site(folder):
    """Builds the last release from the repository's history. Set POKERGRID_RELEASED_SITE to use one that is built."""
    if built := os.environ.get("POKERGRID_RELEASED_SITE"):
        return Path(built)
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
    (source := folder.with_name("released-source") / "build").mkdir(parents=True)
    subprocess.run(["tar", "-x", "-C", source.parent], input=archive, check=True)
    (ROOT / "build" / "downloads").mkdir(parents=True, exist_ok=True)
    (source / "downloads").symlink_to(ROOT / "build" / "downloads")
    subprocess.run([sys.executable, source.parent / BUILD.relative_to(ROOT), folder], check=True)
    return folder


def files_of(site):
    return json.loads(re.match(r"const RELEASE = (.*);", (site.folder / "sw.js").read_text())[1])["files"]


def pieces_of(site, part):
    return [piece["hash"] for file in files_of(site).values() if file["part"] == part for piece in file["pieces"]]


def change_site(site, scratch, address, content):
    """Serves a release in which one file differs."""
    old, release = files_of(site), (site.folder / "sw.js").read_text()
    write_site(scratch / "change", {address: (old[address]["part"], content)})
    shutil.copytree(site.folder, scratch / "next")
    site.folder = scratch / "change"
    new = {**old, **files_of(site)}
    site.folder = shutil.copytree(site.folder, scratch / "next", dirs_exist_ok=True)
    (site.folder / "sw.js").write_text(release.replace(json.dumps(old), json.dumps(new)))


class Site:
    def __init__(self, folder):
        self.folder, self.port, self.asked = folder, 0, []
        self.refuses = lambda path: False
        self.start()

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), functools.partial(Handler, self))
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def pieces_asked(self):
        return {Path(path).stem for path in self.asked}

    def kill(self):
        self.server.shutdown()
        self.server.server_close()


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments, directory=site.folder)

    def do_GET(self):
        if not self.path.startswith(SUB_PATH) or self.site.refuses(self.path):
            return self.send_error(404)
        self.site.asked.append(self.path)
        # A test may put a site in the place of one that was built later.
        del self.headers["If-Modified-Since"]
        # The site is there a second time, under "copy".
        self.path = self.path.removeprefix(SUB_PATH[:-1]).removeprefix("/copy")
        return super().do_GET()

    def log_message(self, *_):
        pass
