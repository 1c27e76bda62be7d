import time

import pytest

from tests.support.classroom import Teacher


@pytest.fixture
def teacher(app):
    return Teacher(app).open_class()


@pytest.fixture
def wait(monkeypatch):
    """Lets that many seconds pass, at once. Otherwise the clock stands still, so a slow machine changes no timer."""
    passed = [time.time()]
    monkeypatch.setattr(time, "time", lambda: sum(passed))

    def wait(seconds, *polling):
        """Those who are `polling` keep in touch meanwhile."""
        while polling and seconds > 10:
            wait(10, *polling)
            seconds -= 10
        passed.append(seconds)
        for student in polling:
            student.poll()

    return wait
