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
        assert "Bring in the phones" in running.open("/").read().decode()
        assert "Bring in the phones" not in running.open("/", headers={"X-Forwarded-For": "192.0.2.7"}).read().decode()


def test_scripts_keep_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(tmp_path, KEY)
    with closing(app.extensions["pokergrid"].database):
        assert app.test_client().get("/static/js/main.js").mimetype == "text/javascript"


def test_two_servers_keep_their_cookies_apart_and_an_old_cookie_still_works(app, tmp_path):
    second = create_app(tmp_path, "other")
    with closing(second.extensions["pokergrid"].database):
        cookies = [
            each.test_client().get(f"/?key={key}").headers["Set-Cookie"]
            for each, key in ((app, KEY), (second, "other"))
        ]
    assert len({cookie.split("=")[0] for cookie in cookies}) == 2
    (phone := app.test_client()).set_cookie("pokergrid_key", KEY)
    assert phone.get("/").status_code == 200


def test_a_phone_that_names_itself_as_the_host_is_still_a_phone(app):
    as_phone = {"base_url": "http://192.0.2.7", "environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
    response = app.test_client().post("/bin/empty", headers={"Authorization": f"Bearer {KEY}"}, **as_phone)
    assert response.status_code == 403


def test_listening_on_every_ipv6_address_takes_ipv4_too(monkeypatch):
    asked = {}
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda address, **options: asked.update(options))
    server._listen("::", 0)
    assert asked == {"family": socket.AF_INET6, "dualstack_ipv6": True}


@pytest.mark.skipif(sys.platform == "win32", reason="there is no make")
def test_make_refuses_an_old_python_and_replaces_a_half_made_environment(tmp_path):
    make = [program("make"), "-f", ROOT / "Makefile", "-C", tmp_path, ".venv/made"]
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9)")
    old = subprocess.run([*make, f"PYTHON=PYTHONPATH={tmp_path} {sys.executable}"], capture_output=True, text=True)
    assert "needs Python 3.11" in old.stderr
    (leftover := tmp_path / ".venv" / "half").mkdir(parents=True)
    subprocess.run([*make, f"PYTHON={sys.executable}"], check=True, capture_output=True)
    assert (leftover.exists(), (tmp_path / ".venv" / "made").exists()) == (False, True)
