"""Any step of any lesson can be put in a plan, so even the fullest must fit the projector."""

import json

import pytest

from server.runtime.settings import Settings
from tests.support.layout import layout_faults
from tests.support.plans import Planner

FULLEST = [("dice", "one-more"), ("pot", "carry-over"), ("pot", "transfer")]


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path, public_url="http://192.168.100.200:8000")


def test_the_fullest_lesson_steps_fit_the_projector(app, open_page):
    steps = [{"type": "lesson", "title": slug, "game": game, "page": slug} for game, slug in FULLEST]
    teacher = Planner(app).open_class()
    teacher.load(json.dumps({"format": "oddsmith-plan", "version": 1, "title": "All", "steps": steps}).encode())
    teacher.use_plan(teacher.plan_key)
    pages = []
    for step in steps:
        teacher.next_step()
        pages.append((f"{step['title']}: projector", teacher.screen().html))
        teacher.do("reveal")
        pages.append((f"{step['title']} revealed: projector", teacher.screen().html))
    faults = list(layout_faults(open_page("/fair", bypass_csp=True), pages))
    assert not faults, "\n".join(map(str, faults))
