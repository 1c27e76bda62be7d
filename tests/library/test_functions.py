"""A person's own function, played through the library."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import engine
from engine import StrategyError, game, worth

POT = game("pot", target=12, start=5)
DICE = game("dice")


def from_five(roll, face):
    return "bank" if face >= 5 else "roll"


@pytest.mark.parametrize(
    "function",
    [
        from_five,
        lambda face, roll: from_five(roll, face),
        lambda face: from_five(1, face),
        lambda r, f: from_five(r, f),
        lambda face, turn, /: from_five(turn, face),
        lambda *, face, least=5: "bank" if face >= least else "roll",
        lambda *fields: from_five(*fields),
        lambda **fields: from_five(**fields),
        partial(lambda least, face: "BANK" if face >= least else "Roll", 5),
        lambda face: {"bank": face >= 5, "roll": face < 5},
        np.vectorize(from_five),
    ],
)
def test_a_function_takes_the_fields_as_it_likes(function):
    reaches_last_roll = (4 / 6) ** 5
    assert worth(DICE, function) == pytest.approx(5.5 * (1 - reaches_last_roll) + 3.5 * reaches_last_roll)


@pytest.mark.parametrize("kind", [int, str, float, np.int8, np.float64, Fraction, np.array])
def test_a_bet_may_be_any_kind_of_number(kind):
    assert worth(POT, lambda pot: kind(max(1, pot - 2))) == pytest.approx(worth(POT, "leave-two"))


def test_a_function_may_mix():
    """A choice that ignores the face is worth a plain roll."""
    assert worth(DICE, lambda: {"bank": np.float32(0.1), "roll": Fraction(9, 10)}) == pytest.approx(3.5)


def test_two_spellings_of_a_bet_add_up_and_one_never_played_need_not_be_legal():
    assert worth(POT, lambda pot: {1: 0.5, "1": 0.5, 0: 0}) == pytest.approx(worth(POT, "minimum"))


def test_the_booth_takes_a_union_of_intervals():
    """Against a plain draw a number is worth itself, and drawing again is worth a half."""

    def odd(number):
        return "keep" if 0.2 <= number < 0.3 or number >= 0.6 else "redraw"

    assert worth("booth", odd, "never-redraws") == pytest.approx(0.1 * 0.25 + 0.4 * 0.8 + 0.5 * 0.5, abs=1e-9)


@pytest.mark.parametrize(
    ("seat", "lineup"),
    [(1, "leave-3 minimum leave-1"), (2, "minimum leave-3 leave-1"), (3, "minimum leave-1 leave-3")],
)
def test_a_list_of_opponents_fills_the_other_seats_in_order(seat, lineup):
    found = worth(POT, lambda pot: max(1, pot - 3), [lambda pot: 1, "all-but-one"], seat)
    assert found == pytest.approx(POT.worths(tuple(lineup.split()))[seat - 1])


def test_a_function_in_every_seat_is_asked_once_about_each_position():
    asked = []

    def minimum(pot):
        asked.append(pot)
        return 1

    engine.simulate(POT, minimum, minimum, rounds=100)
    assert sorted(asked) == list(range(1, 12))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (8, "from 1 to 7"),
        (0, "from 1 to 7"),
        (2.5, "whole number"),
        (None, "It returned None."),
        (True, "It returned True."),
        ([1], "It returned [1]."),
        ({}, "add up to 1, not 0."),
        ({1: 0.5, 2: 0.4}, "add up to 1, not 0.9."),
        ({1: 1.5, 2: -0.5}, "from 0 to 1"),
        ({1: float("nan")}, "from 0 to 1"),
        ({1: "all"}, "from 0 to 1"),
        ({1: 0.5, 9: 0.5}, "from 1 to 7"),
    ],
)
def test_a_bad_answer_names_the_position(answer, cause):
    with pytest.raises(StrategyError, match="a pot of 7") as caught:
        worth(POT, lambda pot: answer if pot == 7 else 1)
    assert cause in str(caught.value)
    assert caught.value.position == {"pot": 7}


def test_a_function_that_raises_names_the_position_and_keeps_the_cause():
    with pytest.raises(StrategyError, match=r"roll=2, face=3.*ZeroDivisionError") as caught:
        worth(DICE, lambda roll, face: 1 / 0 if (roll, face) == (2, 3) else "bank")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("function", [lambda x: "bank", lambda roll, face, more: "bank"])
def test_parameters_are_never_guessed(function):
    with pytest.raises(StrategyError, match="has roll and face"):
        worth(DICE, function)
