"""Runs the app behind waitress, and tells the family how to get in."""

import errno
import logging
import os
import re
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import click
import segno
from flask import Flask
from waitress.server import create_server

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.limits import MAX_UPLOADED_BACKUP_BYTES
from pokergrid.webapp.core.data_folder import data_folder
from pokergrid.webapp.core.files import replacing
from pokergrid.webapp.laptop.addresses import home_addresses, is_loopback, link
from pokergrid.webapp.views.state import MAX_WAITING

THREADS = MAX_WAITING + 8
"""Each waiting upload holds a thread, and pages must still be served."""
MAX_CONNECTIONS = 480
"""A phone holds up to six. Windows can wait on 512 at most."""
IDLE_SECONDS = 60
_KEY = re.compile(r"[\w.~-]+", re.ASCII)


def run(
    create_app: Callable[[Path, str, str, int], Flask],
    host: str,
    port: int,
    data: Path | None,
    key: str | None,
    open_browser: bool,
) -> None:
    if key is not None and not _KEY.fullmatch(key):
        raise InputError("The key must be made of letters, digits, dots, hyphens and underscores.")
    with _listen(host, port) as listener:
        folder, port = data_folder(data), listener.getsockname()[1]
        key = key or stored_key(folder)
        app = create_app(folder, key, host, port)
        addresses = home_addresses(host)
        own_address = addresses[0] if host in addresses else "127.0.0.1"
        own_link = link(own_address, port, app.extensions["pokergrid"].host.owner_key)
        _announce(own_link, link(addresses[0], port, key), not is_loopback(addresses[0]), folder)
        if open_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[own_link], daemon=True).start()
        # A short queue is normal, and its warnings would scroll the QR code away.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        create_server(
            app,
            sockets=[listener],
            threads=THREADS,
            connection_limit=_connection_limit(),
            channel_timeout=IDLE_SECONDS,
            asyncore_use_poll=True,
            # Above Flask's own limits, so that an oversize upload gets our message.
            max_request_body_size=MAX_UPLOADED_BACKUP_BYTES + 50_000_000,
        ).run()


def _connection_limit() -> int:
    """Returns how many connections may be open, idle ones included, after asking the system for enough files."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    files, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= files < 4 * MAX_CONNECTIONS:
        files = 4 * MAX_CONNECTIONS if ceiling < 0 else min(ceiling, 4 * MAX_CONNECTIONS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
    return MAX_CONNECTIONS if files < 0 else min(MAX_CONNECTIONS, files * 2 // 3)


def stored_key(folder: Path) -> str:
    """Returns the key in the data folder, making one if there is none."""
    file = folder / "key.txt"
    if not (file.exists() and _KEY.fullmatch(file.read_text("ascii", "replace").strip())):
        with replacing(file, mode=0o600) as stream:
            stream.write(secrets.token_urlsafe(12).encode())
    return file.read_text("ascii").strip()


def _listen(host: str, port: int) -> socket.socket:
    try:
        # The links for "::" are IPv4 addresses, so it must listen for both.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is already in use, perhaps by another pokergrid. Close that, or try --port {port + 1}."
            ) from None
        raise InputError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None


def _announce(own_link: str, phone_link: str, is_reachable: bool, folder: Path) -> None:
    if is_reachable:
        click.echo(f"On a phone, scan this code or open {phone_link}")
    segno.make(phone_link, micro=False).terminal(compact=True, border=2)
    click.echo(f"On this computer, open {own_link}")
    sys.stdout.flush()
    if not is_reachable:
        click.echo("Phones cannot join, because the app is not listening on a network.", err=True)
    click.echo(f"Games are kept in {folder}. Press Ctrl+C to stop.", err=True)


def _has_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
