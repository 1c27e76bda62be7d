"""Chooses, at collection, the tests that need another program, such as PostgreSQL.

A test needs one if it uses its fixture, which NAMES lists, or opens a `window` of it. One marked `both_databases`
runs once on each database, through `database_url`.
Where a program is missing its tests are left out, and the summary says so.
"""

import shutil
from functools import partial
from importlib.util import find_spec

import pytest

from run import find_postgresql
from tests.support.libreoffice import open_in_calc
from tests.support.nginx import find_nginx
from tests.support.pgbouncer import find_pgbouncer, pooling
from tests.support.postgres import Cluster

NAMES = {
    "postgres": "PostgreSQL",
    "nginx": "nginx (with openssl)",
    "libreoffice": "LibreOffice Calc",
    "pgbouncer": "PgBouncer",
    "strace": "strace",
    "firefox": "Firefox ESR",
    "webkit": "WebKit's driver (with Xvfb)",
}


def _missing():
    found = {
        "postgres": find_postgresql() and find_spec("psycopg"),
        "nginx": find_nginx() and shutil.which("openssl"),
        "libreoffice": shutil.which("soffice"),
        "pgbouncer": find_pgbouncer(),
        "strace": shutil.which("strace"),
        "firefox": shutil.which("firefox-esr"),
        "webkit": shutil.which("WebKitWebDriver") and shutil.which("Xvfb"),
    }
    return [service for service in NAMES if not found[service]]


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="Fail if a test lacks a program that it needs.")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: runs on SQLite, and again on PostgreSQL")
    config.missing_services = _missing()
    if config.missing_services and config.getoption("everything"):
        raise pytest.UsageError(f"--everything needs {_listed(config)}. .ci/run installs what it needs.")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        kinds = ["sqlite"] if "postgres" in metafunc.config.missing_services else ["sqlite", "postgresql"]
        metafunc.parametrize("database_url", kinds, indirect=True)


def pytest_collection_modifyitems(config, items):
    items[:] = [item for item in items if set(config.missing_services).isdisjoint(_needs(item))]


def _needs(item):
    return [*item.fixturenames, _cases(item).get("window")]


def _cases(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def pytest_terminal_summary(terminalreporter, config):
    if config.missing_services:
        terminalreporter.write_line(
            f"Left out: the tests that need {_listed(config)}, which this machine lacks. "
            "Playing and teaching need none of that. On Debian, .ci/run installs it and runs every test.",
            yellow=True,
        )


def _listed(config):
    return " and ".join(NAMES[service] for service in config.missing_services)


@pytest.fixture
def strace():
    return shutil.which("strace")


@pytest.fixture
def libreoffice(tmp_path):
    return partial(open_in_calc, tmp_path / "calc")


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """This process's cluster. A test may stop it."""
    yield cluster
    cluster.start()


@pytest.fixture
def postgres_url(request, postgres):
    """An empty database. One that is only for the `app` fixture comes ready migrated, which is quicker."""
    for_app = "app" in request.fixturenames and _cases(request.node).get("database_url") == "postgresql"
    url = postgres.new_database(request.getfixturevalue("migrated_postgres")) if for_app else postgres.new_database()
    yield url
    postgres.start()
    postgres.drop_database(url)


@pytest.fixture
def pgbouncer(postgres, postgres_url):
    return partial(pooling, postgres, postgres_url)


@pytest.fixture
def database_url(request):
    """Empty for SQLite in the data folder."""
    return request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgresql" else ""
