import pytest

from pokergrid.webapp.app import create_app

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
