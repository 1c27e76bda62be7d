"""The test of teaching: doing what a lesson says is enough for its drill."""

import pytest

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.diagnosis import diagnose
from engine.teaching.drill_state import PRACTICE, TEST
from tests.support.lesson_followers import LEARNERS, drilled

DRILLS = [
    ("pot", {}, PRACTICE),
    ("pot", {}, TEST),
    ("pot", {"players": "4", "target": "60"}, PRACTICE),
    ("pot", {"opponents": "finish-from-67"}, PRACTICE),
    ("booth", {}, PRACTICE),
    ("booth", {"players": "3"}, PRACTICE),
    ("booth", {"draws": "3"}, PRACTICE),
    ("booth", {"players": "5"}, PRACTICE),
    ("booth", {"players": "4", "draws": "4"}, PRACTICE),
    ("dice", {}, PRACTICE),
    ("dice", {"sides": "20", "rolls": "5"}, PRACTICE),
    ("dice", {"sides": "8", "cost": "0.5"}, PRACTICE),
    ("dice", {"sides": "10", "mode": "duel"}, PRACTICE),
]


@pytest.mark.parametrize(("key", "rules", "form"), DRILLS, ids=str)
@pytest.mark.slow
def test_a_learner_who_follows_the_lesson_scores_90_in_100_and_is_accused_of_nothing(key, rules, form):
    decisions = drilled(Setup.read(GAMES[key], rules), LEARNERS[key], 100, form=form)
    assert sum(not decision.share for decision in decisions) >= 90
    assert [diagnose(GAMES[key], decisions[:count]).habits for count in (20, 50, 100)] == [()] * 3
