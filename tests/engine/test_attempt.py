import json
from random import Random

import pytest

from engine.core.fields import InputError
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.attempt import Attempt
from engine.teaching.drill import Question
from engine.teaching.drill_state import TEST, Drill
from engine.teaching.problem_set import Dealt, ProblemSet

KEEP_OR_NOT = Question(Setup.from_key("booth?"), {"draw": 1, "number": 0.9}, ("keep", "redraw"))


def resumed(attempt):
    return Attempt.from_json(json.loads(json.dumps(attempt.to_json())))


@pytest.mark.parametrize("game", GAMES)
def test_positions_and_deals_are_answered_alike_and_resume_at_every_step(game):
    setup = Setup.from_key("pot?target=12&start=5" if game == "pot" else f"{game}?")
    attempt = Attempt(ProblemSet("set", (KEEP_OR_NOT, Dealt(setup, "one"), Dealt(setup, "two"))))
    steps = 0
    while not attempt.closed:
        if attempt.to_move:
            work = attempt.current
            attempt = attempt.answer(work.setup.game.actions(work.view)[0])
        else:
            attempt = attempt.go_on()
        steps += 1
        assert (resumed(attempt), attempt.step) == (attempt, steps)
    assert {call.problem for call in attempt.calls} == {0, 1, 2}


def test_a_mark_counts_best_calls_and_steps_out_of_turn_are_refused():
    attempt = Attempt(ProblemSet("set", (KEEP_OR_NOT,) * 2))
    with pytest.raises(ValueError, match="nothing to answer"):
        attempt.answer("keep")
    with pytest.raises(ValueError, match="nothing to go on to"):
        attempt.go_on().go_on()
    with pytest.raises(InputError):
        attempt.go_on().answer("fold")
    done = attempt.go_on().answer("keep").go_on().answer("redraw")
    assert (done.mark, done.finished, done.closed) == ((1, 2), True, False)


def test_a_half_done_test_stored_without_its_set_goes_on_from_where_it_was():
    setup = KEEP_OR_NOT.setup
    asked = [[setup.key, {"draw": 1, "number": number}, ["keep", "redraw"], None] for number in (0.9, 0.1, 0.8)]
    record = {"question": asked[2], "answers": [[one, "keep"] for one in asked[:2]], "counts": [3, 0, 0], "marks": [7]}
    run = Drill.from_json(TEST, setup, record)
    while run.question:
        run = run.answer("keep" if run.question.position["number"] > 0.618 else "redraw", [], Random(1))
    assert [answer.question.position["number"] for answer in run.shown[:3]] == [0.9, 0.1, 0.8]
    assert (len(run.shown), run.marks) == (10, (7, 9))
