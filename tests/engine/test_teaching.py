"""The test of teaching: doing what a lesson says is enough for its drill."""

import pytest

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.diagnosis import diagnose
from tests.support.lesson_followers import DRILLS, LEARNERS, drilled


@pytest.mark.parametrize(("key", "rules", "form"), DRILLS, ids=str)
@pytest.mark.slow
def test_a_learner_who_follows_the_lesson_scores_90_in_100_and_is_accused_of_nothing(key, rules, form):
    decisions = drilled(Setup.read(GAMES[key], rules), LEARNERS[key], 100, form=form)
    assert sum(not decision.share for decision in decisions) >= 90
    assert [diagnose(GAMES[key], decisions[:count]).habits for count in (20, 50, 100)] == [()] * 3
