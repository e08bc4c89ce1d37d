"""Firefox and WebKitGTK, behind the few calls that one test of the main path needs."""

import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from needs import program


@contextmanager
def firefox(folder, agent=None):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    preferences = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": f'"{folder}"',
        "browser.download.always_ask_before_handling_new_types": "false",
        "browser.download.open_pdf_attachments_inline": "false",
        "pdfjs.disabled": "true",
        "network.dns.disabled": "true",
        "network.proxy.type": 0,
    } | ({"general.useragent.override": f'"{agent}"'} if agent else {})
    (profile := folder / "profile").mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in preferences.items()))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            (driver := Marionette("127.0.0.1", port)).raise_for_port(120)
            driver.start_session()
            yield SimpleNamespace(
                open=driver.navigate,
                run=lambda script, *values: driver.execute_script(script, values, sandbox=None),
                downloads=folder,
            )
            driver.delete_session()
        finally:
            process.terminate()


@contextmanager
def webkit(folder, agent=None):
    """WebKitGTK is the nearest thing to an iPhone's Safari that runs on Linux. Its test browser asks where to save."""
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.service import Service

    driver, screen = program("WebKitWebDriver"), program("Xvfb")
    with subprocess.Popen([screen, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            environment = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(folder)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            for argument in ("--automation", *([f"--user-agent={agent}"] if agent else [])):
                options.add_argument(argument)
            with webdriver.WebKitGTK(options, Service(driver, env=environment)) as browser:
                yield SimpleNamespace(open=browser.get, run=browser.execute_script, downloads=None)
        finally:
            xvfb.terminate()
