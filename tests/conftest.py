import random
import secrets

import hypothesis
import pytest

from app import create_app
from server.runtime.settings import Settings
from tests.support.nginx import Site
from tests.support.web import Visitor

pytest_plugins = ["tests.support.services", "tests.support.quick", "tests.support.reuse"]

# The same examples on every run, however slow the machine.
hypothesis.settings.register_profile(
    "steady", derandomize=True, database=None, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("steady")


@pytest.fixture
def seeded_secrets(request, monkeypatch):
    """Keys and ids, and so every deal, are the same on each run of a test."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_bytes", chance.randbytes)
    monkeypatch.setattr(secrets, "choice", chance.choice)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)
    return chance


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(tmp_path / "data", database_url)


@pytest.fixture
def start_app(settings, compiled_templates, seeded_secrets):
    """Each call is another server on the same data."""
    apps = []

    def start(settings=settings):
        apps.append(create_app(settings))
        apps[-1].testing = True
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield start
    for app in apps:
        app.extensions["database"].close()


@pytest.fixture
def app(start_app, settings, lay_empty_database):
    lay_empty_database(settings)
    return start_app()


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture(scope="module")
def shared_nginx(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("nginx")) as site:
        yield site


@pytest.fixture
def nginx(shared_nginx, request):
    shared_nginx.server.seed(request.node.nodeid)
    return shared_nginx
