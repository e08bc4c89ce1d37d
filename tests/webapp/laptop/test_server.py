import mimetypes
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from pokergrid.webapp.app import create_app
from pokergrid.webapp.laptop import server

from needs import ROOT, program
from servers import KEY, Server


def test_a_page_answers_with_150_idle_connections_open(tmp_path):
    running = Server(tmp_path)
    with ExitStack() as stack:
        stack.callback(running.kill)
        for _ in range(150):
            stack.enter_context(socket.create_connection(("127.0.0.1", running.port)))
        # Idle connections are closed only after a minute, so an answer within 20 s did not wait for that.
        with socket.create_connection(("127.0.0.1", running.port), timeout=20) as last:
            last.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            assert last.recv(100).startswith(b"HTTP/1.0 200")


def test_the_laptops_rights_come_from_its_own_link_and_not_from_an_address(app):
    """Behind a reverse proxy, every phone has the laptop's address."""
    owner_key = app.extensions["pokergrid"].host.owner_key

    def status(key, address):
        browser = app.test_client()
        browser.get(f"/?key={key}")
        return browser.post("/bin/empty", environ_base={"REMOTE_ADDR": address}).status_code

    assert [status(key, "127.0.0.1") for key in (KEY, f"{KEY}.guessed")] == [403, 403]
    assert status(owner_key, "192.0.2.7") == 303
    phone = app.test_client()
    assert owner_key not in phone.get(f"/?key={KEY}", follow_redirects=True).text


def test_scripts_keep_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(tmp_path, KEY)
    with closing(app.extensions["pokergrid"].database):
        assert app.test_client().get("/static/js/main.js").mimetype == "text/javascript"


def test_two_servers_keep_their_cookies_apart(app, tmp_path):
    second = create_app(tmp_path, "other")
    with closing(second.extensions["pokergrid"].database):
        cookies = [
            each.test_client().get(f"/?key={key}").headers["Set-Cookie"]
            for each, key in ((app, KEY), (second, "other"))
        ]
    assert len({cookie.split("=")[0] for cookie in cookies}) == 2


def test_listening_on_every_ipv6_address_takes_ipv4_too(monkeypatch):
    """The socket is made as asked, but never bound."""
    if not socket.has_dualstack_ipv6():
        pytest.skip("this system has no IPv6")
    monkeypatch.setattr(socket.socket, "bind", lambda self, address: None)
    monkeypatch.setattr(socket.socket, "listen", lambda self: None)
    for host, ipv6_only in (("::", 0), ("::1", 1)):
        with server._listen(host, 0) as listener:
            assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == ipv6_only


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="there is no make")
def test_make_refuses_an_old_python_and_replaces_a_half_made_environment(tmp_path):
    make = [program("make"), "-f", ROOT / "Makefile", "-C", tmp_path, ".venv/made"]
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9)")
    old = subprocess.run([*make, f"PYTHON=PYTHONPATH={tmp_path} {sys.executable}"], capture_output=True, text=True)
    assert "needs Python 3.11" in old.stderr
    (leftover := tmp_path / ".venv" / "half").mkdir(parents=True)
    subprocess.run([*make, f"PYTHON={sys.executable}"], check=True, capture_output=True)
    assert (leftover.exists(), (tmp_path / ".venv" / "made").exists()) == (False, True)
