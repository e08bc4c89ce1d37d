"""Chromium driven by DevTools commands alone. Playwright would add its records of requests to a tab's memory."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from measuring import megabytes

FLAGS = (
    "--headless",
    "--no-sandbox",
    "--no-proxy-server",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--remote-debugging-pipe",
)
# Chromium reads commands from descriptor 3, and answers on 4.
WITH_PIPES = ("sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh")


class PlainChromium:
    """A browser with one tab."""

    def __init__(self, program: str, profile: Path, *flags: str) -> None:
        command = [*WITH_PIPES, program, *FLAGS, *flags, f"--user-data-dir={profile}"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._profile = profile
        self._session: dict[str, str] = {}
        tab = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **tab)

    def send(self, method: str, **params: object) -> Any:
        """Returns the result of a DevTools command."""
        commands, answers = self._process.stdin, self._process.stdout
        assert commands
        assert answers
        commands.write(json.dumps({"id": 1, "method": method, "params": params, **self._session}).encode() + b"\0")
        commands.flush()
        while True:
            answer = json.loads(bytes(iter(lambda: answers.read(1)[0], 0)))
            if "id" in answer:
                return answer["result"]

    def evaluate(self, script: str) -> Any:
        """Returns DevTools' description of the script's value."""
        answer = self.send("Runtime.evaluate", expression=script, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"]

    def _renderers(self, file: str) -> list[str]:
        """Returns this file from /proc for each of the browser's renderers."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (
                    "--type=renderer" in (command := (process / "cmdline").read_text())
                    and str(self._profile) in command
                ):
                    found.append((process / file).read_text())
        return found

    def tab_megabytes(self) -> float:
        """Returns the private memory of the largest renderer."""
        return max(megabytes(status, "RssAnon") for status in self._renderers("status"))

    def tab_cpu_seconds(self) -> float:
        ticks = sum(int(each) for stat in self._renderers("stat") for each in stat.rpartition(")")[2].split()[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def peak_megabytes_during(self, work: Callable[[], object]) -> float:
        with ThreadPoolExecutor(1) as pool:
            working, sizes = pool.submit(work), [self.tab_megabytes()]
            while not working.done():
                time.sleep(0.25)
                sizes.append(self.tab_megabytes())
            working.result()
        return max(sizes)

    def close(self) -> None:
        self._session = {}
        self.send("Browser.close")
        self._process.wait()
