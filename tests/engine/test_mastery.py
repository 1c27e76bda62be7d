"""The one score and the levels, which are counted in best calls."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.teaching.calls import Calls
from engine.teaching.mastery import LADDER, Mastery


def call(best=True, weight=0.4, setup="booth?"):
    return Decision(Setup.from_key(setup), {"draw": 1, "number": 0.6}, "keep", 0 if best else 0.1, weight, float(best))


BEST, MISS, EASY, CHANGED = call(), call(best=False), call(weight=0.01), call(setup="booth?players=3")
histories = st.lists(st.sampled_from([BEST, BEST, BEST, MISS, EASY, CHANGED]), max_size=70)


def standing(decisions):
    return Mastery.of(Calls.of(decisions))


@pytest.mark.parametrize(
    ("decisions", "score", "name", "goal"),
    [
        ([call(weight=0)], "No calls yet", "Newcomer", "5 more best calls to reach Apprentice."),
        ([BEST] * 6 + [MISS], "6 of 7 best calls", "Apprentice", "10 more best calls to reach Contender."),
        (
            [MISS] * 30 + [EASY] * 15,
            "Last 20 calls: 15 best",
            "Apprentice",
            "1 more best call to reach Contender.",
        ),
        ([EASY] * 20, "20 of 20 best calls", "Contender", "Get 19 more tricky calls right to reach Sharp."),
    ],
)
def test_the_score_and_the_way_on_are_in_plain_words(decisions, score, name, goal):
    mastery = standing(decisions)
    assert (mastery.score, mastery.name, mastery.goal) == (score, name, goal)


@given(histories)
def test_the_goal_is_exact(decisions):
    before = standing(decisions)
    if "more" in before.goal:
        promised = int(next(word for word in before.goal.split() if word.isdigit()))
        assert standing(decisions + [CHANGED] * (promised - 1)).level == before.level
        assert standing(decisions + [CHANGED] * promised).level > before.level


def test_slips_that_block_the_way_are_explained_and_leave_the_bar_standing():
    before = standing([BEST] * 16 + [MISS])
    after = standing([BEST] * 16 + [MISS] * 2)
    assert before.goal == "Get 3 more tricky calls right to reach Sharp."
    assert after.goal == "Sharp takes 19 right in your last 20 tricky calls. You have 16."
    assert before.headway == after.headway == 16 / 19


@given(histories)
@pytest.mark.slow
def test_a_slip_sets_the_bar_back_by_one_call_at_most(decisions):
    before = standing(decisions)
    if before.level < before.top:
        assert standing([*decisions, MISS]).headway >= before.headway - 1.001 / LADDER[before.level].needed


def test_a_slip_takes_no_level_away_but_a_hundred_do():
    assert standing([BEST] * 19 + [MISS] * 10).name == "Sharp"
    assert standing([BEST] * 19 + [MISS] * 100).name == "Newcomer"


def test_calls_kept_up_move_by_move_match_the_record():
    decisions = [BEST, MISS, EASY, call(weight=0), CHANGED] * 30
    assert reduce(Calls.after, decisions, Calls()) == Calls.of(decisions)


def test_hard_calls_stop_being_hard_until_one_is_missed():
    assert not Calls.of([BEST] * 3 + [EASY] * 9).at_ease
    assert Calls.of([MISS] + [BEST] * 4).at_ease
    assert not Calls.of([BEST] * 9 + [MISS, BEST]).at_ease
