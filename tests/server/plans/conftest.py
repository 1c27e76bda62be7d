import pytest

from tests.support.plans import Planner


@pytest.fixture
def planner(app):
    return Planner(app).open_class()
