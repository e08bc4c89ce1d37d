"""The real command, run as a user runs it."""

import re
import subprocess
import sys
import urllib.request
from contextlib import closing

from pokergrid.webapp.games import GAMES
from pokergrid.webapp.store.database import Database

KEY = "test-key"
COMMAND = [sys.executable, "-m", "pokergrid.webapp"]


class Server:
    def __init__(self, folder, key=KEY):
        self.folder, self.key, self.port = folder, key, 0
        self.start()

    def start(self):
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", self.folder, "--no-browser"]
        self.process = subprocess.Popen(
            [*COMMAND, *arguments, *(["--key", self.key] if self.key else [])], stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if found := re.search(r"open (http://127.0.0.1:(\d+))/\?key=(\S+)", line):
                self.url, self.port, self.owner_key = found[1], int(found[2]), found[3]
                self.link_key = self.owner_key.rpartition(".")[0]
                break
        self.open("/healthz").close()

    def open(self, path, data=None, headers=()):
        request = urllib.request.Request(
            self.url + path, data, {"Authorization": f"Bearer {self.link_key}", **dict(headers)}
        )
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120)

    def forget_games(self):
        with closing(Database(self.folder, GAMES)) as database, database.writing() as connection:
            for table in ("games", "jpegs", "events", "players", "house_rules", "answers", "merged_changes"):
                connection.execute(f"DELETE FROM {table}")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
