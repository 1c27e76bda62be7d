import json
from itertools import pairwise
from random import Random
from statistics import median

import pytest

from engine.coaching import coach
from engine.core.setup import Setup
from engine.teaching.drill import can_drill, practice_question
from engine.teaching.drill_run import STREAK, TEST, Run
from tests.support.learners import decided, drilled, guesser, perfect

KEYS = [
    "booth?",
    "booth?players=10&draws=10",
    "booth?opponents=cutoff-1",
    "dice?",
    "dice?sides=2&rolls=2",
    "dice?sides=100&rolls=100&cost=3",
    "dice?mode=duel&sides=8",
    "pot?",
    "pot?players=2&target=5",
    "pot?players=6&opponents=minimum&seat=4",
]


def best_of(setup, position):
    return set(coach.advise(setup, setup.game.view_at(position, setup.seat)).best)


@pytest.mark.parametrize("key", KEYS)
def test_every_question_has_a_right_answer_and_only_clearly_wrong_others(key):
    assert can_drill(Setup.from_key(key))
    for question in drilled(key, guesser, 1, 30)[0]:
        costs = [question.judge(action).cost / question.setup.game.scale.span for action in question.choices]
        assert 2 <= len(costs) <= 4
        assert min(costs) == 0
        assert min(cost for cost in costs if cost) >= 0.004


@pytest.mark.parametrize("key", ["dice?rolls=1", "dice?cost=6"])
def test_some_rules_leave_nothing_to_drill(key):
    assert not can_drill(Setup.from_key(key))


def test_numbers_lie_near_the_cutoff_on_both_sides():
    margins = [one.position["number"] - 0.618 for one in drilled("booth?seat=2", perfect, 1, 100)[0]]
    assert median(map(abs, margins)) < 0.1
    assert 35 < sum(margin > 0 for margin in margins) < 65


@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
def test_a_pair_calls_for_different_moves(game):
    pairs = [(first, second) for first, second in pairwise(drilled(f"{game}?", guesser, 2)[0]) if second.twin]
    assert len(pairs) >= 4
    for first, second in pairs:
        assert (second.setup, second.twin) == (first.setup, first.position)
        assert best_of(first.setup, first.position).isdisjoint(best_of(second.setup, second.position))


def test_a_miss_comes_back_after_a_rest():
    def returns(past):
        asked = (practice_question(Setup.from_key("dice?"), past, Random(seed)) for seed in range(100))
        return sum(question.position == {"roll": 2, "face": 4} for question in asked)

    miss, mended = (decided("dice?", action, roll=2, face=4) for action in ("bank", "roll"))
    rest = [decided("dice?", "bank", roll=3, face=6)] * 3
    assert returns([miss]) == 0
    assert returns([miss, *rest]) > 30
    assert returns([miss, *rest, mended, *rest]) < 12


def test_a_focus_brings_more_of_what_tempts_that_habit():
    def low(focus):
        return sum(one.position["number"] < 0.618 for one in drilled("booth?seat=2", perfect, 1, 100, focus)[0])

    assert low("settles") > 55 > 45 > low("greedy")


def test_rules_change_with_mastery_unless_the_player_chose_them():
    questions = drilled("booth?", perfect, 1, 60)[0]
    assert not any(question.setup.query for question in questions[:12])
    assert sum(bool(question.setup.query) for question in questions[30:]) >= 6
    assert {one.setup.key for one in drilled("booth?draws=3", perfect, 1, 60)[0]} == {
        Setup.from_key("booth?draws=3").key
    }


def test_a_streak_ends_at_a_slip_and_the_best_is_kept():
    random = Random(1)
    run = Run(STREAK, Setup.from_key("dice?")).resume([], random)
    for _ in range(3):
        run = run.answer(perfect(run.question, random), [], random)
    run = run.answer(next(one for one in run.question.choices if one != perfect(run.question, random)), [], random)
    assert (run.question, run.streak, run.best_streak) == (None, 3, 3)
    run = run.resume([], random)
    assert (run.streak, run.best_streak) == (0, 3)


def test_a_test_shows_nothing_until_its_tenth_answer_and_survives_json():
    random, setup = Random(1), Setup.from_key("pot?")
    run = Run(TEST, setup).resume([], random)
    for _ in range(10):
        assert run.shown == ()
        run = run.answer(perfect(run.question, random), [], random)
        assert Run.from_json(TEST, setup, json.loads(json.dumps(run.to_json()))) == run
    assert (len({answer.question.position["pot"] for answer in run.shown}), run.marks) == (10, (10,))
