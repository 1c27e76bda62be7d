"""`--quick` runs what needs no other program, so no browser, real server, PostgreSQL or nginx, and is not `slow`."""

import subprocess
from itertools import groupby
from random import Random

import pytest

from tests.support.server import ROOT
from tests.support.services import NAMES


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out tests that are slow, or need another program.")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: takes half a second or more, counting all its cases, so --quick leaves it out"
    )
    if config.getoption("quick"):
        if config.getoption("everything"):
            raise pytest.UsageError("Choose either --quick or --everything.")
        config.pluginmanager.register(_Quick())


class _Quick:
    def pytest_ignore_collect(self, collection_path):
        return collection_path == ROOT / "tests/browser" or None

    def pytest_collection_modifyitems(self, items):
        items[:] = _sampled(filter(_is_quick, items))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        """Any other test that starts a program is skipped as it does so, and needs no mark."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(subprocess, "Popen", lambda *_, **__: pytest.skip("It starts another program."))
            return (yield)

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line("These were the quick tests. Run without --quick for them all.", yellow=True)


def _sampled(items):
    """A test that starts an app runs one of its cases, always the same. The choice varies by test, so all games run."""
    for test, group in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        cases = list(group)
        yield from [Random(test).choice(cases)] if "start_app" in cases[0].fixturenames else cases


def _is_quick(item):
    database = item.callspec.params.get("database_url") if hasattr(item, "callspec") else None
    needs_service = database == "postgresql" or any(name in item.fixturenames for name in NAMES)
    return not needs_service and not item.get_closest_marker("slow")
