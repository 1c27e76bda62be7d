import pytest

from engine.coaching.coach import Grade
from engine.coaching.rounds import Round
from engine.coaching.step import hint_level, make_move
from engine.core.fields import InputError
from engine.core.setup import Setup
from engine.games import GAMES


@pytest.fixture
def before():
    return Round.begin(Setup(GAMES["pot"]()), "a seed")


def test_a_move_says_what_happened_and_leaves_the_old_round_alone(before):
    outcome = make_move(before, 0, " 20 ", hinted=True)
    assert (outcome.seat, outcome.step, outcome.verdict.action, outcome.verdict.hinted) == (0, 0, "20", True)
    assert outcome.verdict.grade is Grade.BLUNDER
    assert outcome.round.verdicts(0) == [outcome.verdict]
    assert before.moves == ()
    assert make_move(before, 0, "20", hinted=True) == outcome


def test_an_illegal_move_is_refused_with_what_is_allowed(before):
    with pytest.raises(InputError, match="from 1 to 20"):
        make_move(before, 0, "21")


@pytest.mark.parametrize(
    ("given", "asked", "level"), [(0, 1, 1), (0, 2, 0), (1, 1, 1), (1, 2, 2), (2, 3, 2), (2, 1, 2)]
)
def test_hints_come_one_level_at_a_time(given, asked, level):
    assert hint_level(given, asked) == level
