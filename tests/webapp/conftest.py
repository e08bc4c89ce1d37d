import random
import secrets

import pytest

from pokergrid.webapp.app import create_app

from devices import Device
from servers import KEY


@pytest.fixture
def app(tmp_path):
    (tmp_path / "data").mkdir()
    app = create_app(tmp_path / "data", KEY)
    app.testing = True
    yield app
    app.extensions["pokergrid"].database.close()


@pytest.fixture
def database(app):
    return app.extensions["pokergrid"].database


@pytest.fixture
def client(app):
    """The laptop's own browser."""
    client = app.test_client()
    client.get(f"/?key={app.extensions['pokergrid'].host.owner_key}")
    return client


@pytest.fixture
def new_device(tmp_path, monkeypatch, request):
    # Lots are drawn from ids, so seeded tests need seeded ids.
    devices, ids = [], random.Random(request.node.name)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: ids.randbytes(size).hex())

    def make():
        devices.append(Device(tmp_path / f"device-{len(devices)}"))
        return devices[-1]

    yield make
    for each in devices:
        each.close()


@pytest.fixture
def device(new_device):
    return new_device()
