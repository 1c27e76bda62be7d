import time

import pytest

from tests.support.classroom import Teacher


@pytest.fixture
def teacher(app):
    return Teacher(app).open_class()


@pytest.fixture
def wait(monkeypatch):
    """Lets that many seconds pass, at once."""
    real, passed = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(passed))
    return passed.append
