"""Every sum of "Work it out" can be redone from the figures that it shows, and the estimates come close."""

import re

import numpy as np
import pytest

from engine.booth.game import Booth
from engine.dice.game import Dice
from tests.support import estimates
from tests.support.choices import BOOTHS, DICE, name, views

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def redo(written, nudge=0.0):
    """The value of a written sum, with every rounded figure moved by `nudge` units of its last digit."""

    def moved(found):
        decimals = len(found[0].partition(".")[2])
        rounded = decimals > 1 or found.string[found.end() :].startswith("%")
        return f"({float(found[0]) + rounded * nudge * 10**-decimals})"

    python = NUMBER.sub(moved, written.replace("$", "").replace(",", ""))
    python = re.sub(f"[{RAISED}]+", lambda run: "**" + "".join(str(RAISED.index(digit)) for digit in run[0]), python)
    python = python.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "%": "/100", "√": "sqrt"}))
    return eval(python, {"sqrt": np.sqrt})


def assert_adds_up(written):
    expression, result = written.split(" = ")
    slack = abs(redo(expression, 0.5) - redo(expression)) + abs(redo(result, 0.5) - redo(result))
    if "−" in expression:  # Rounding errors cancel there when all are moved one way, so allow one in the last digit.
        slack = max(slack, 2 * abs(redo(result, 0.5) - redo(result)))
    assert redo(expression) == pytest.approx(redo(result), abs=slack + 1e-12), written


@pytest.mark.parametrize("setup", BOOTHS + DICE, ids=name)
@pytest.mark.slow
def test_every_sum_can_be_redone_and_each_part_reaches_its_worth(setup):
    for view in views(setup)[::2]:
        worked = setup.analysis.work_out(view, "")
        for step in (*(step for part in worked.parts for step in part.steps), *worked.estimate):
            if step.sum:
                assert_adds_up(step.sum)
        for part, worth in zip(worked.parts, setup.analysis.values(view).values(), strict=True):
            figure = part.title.split()[-1]
            assert redo(figure) == pytest.approx(worth, abs=0.00501 if "$" in figure else 0.000501)
            assert figure in f"{part.steps[-1].words} {part.steps[-1].sum}" or part.title.startswith("Banking pays")
            assert len(part.steps) <= 9


@pytest.mark.parametrize("written", ["61.8% × 55.0% = 34.2%", "(3 × 3.50 + 4 + 5 + 6) ÷ 6 = $4.27", "0.800⁹ = 15%"])
def test_a_wrong_sum_is_caught(written):
    with pytest.raises(AssertionError):
        assert_adds_up(written)


def worked_out(game, **position):
    return game.analyse().work_out(game.view_at(position, 0), "")


def test_where_34_and_38_come_from():
    keeping, drawing = worked_out(Booth(), draw=1, number=0.55).parts
    assert keeping.steps[-1].sum == "61.8% × 55.0% = 34.0%"
    assert drawing.steps[-1].sum.endswith("+ 75.7% + 91.9%) ÷ 10 = 38.2%")


def test_rivals_who_play_differently_are_multiplied():
    game = Booth(3, 2)
    analysis = game.analyse(("equilibrium", "never-redraws", "cutoff-0.5"))
    keeping, _ = analysis.work_out(game.view_at({"draw": 1, "number": 0.8}, 0), "keep").parts
    assert keeping.steps[-1].sum == "80.0% × 70.0% = 56.0%"


def test_a_last_turn_has_one_worth_and_nothing_to_estimate():
    for worked in (worked_out(Booth(), draw=2, number=0.3), worked_out(Dice(mode="duel"), roll=6, face=2)):
        assert (len(worked.parts), worked.estimate, worked.trees) == (1, (), ())


@pytest.mark.parametrize("setup", DICE, ids=name)
def test_each_roll_of_the_tree_is_the_average_of_the_boxes_after_it(setup):
    game = setup.game

    def faces(box):
        low, _, high = box.event.partition("–")
        return int(high or low) - int(low) + 1

    for view in views(setup)[:: game.sides // 2]:
        (tree,) = setup.analysis.work_out(view, "").trees
        assert tree.depth <= 6
        box = tree.branches[1]
        while box.branches:
            assert sum(map(faces, box.branches)) == game.sides
            average = sum(faces(after) * redo(after.label) for after in box.branches) / game.sides
            assert redo(box.label) == pytest.approx(average - game.cost, abs=0.00101 if game.contested else 0.0101)
            box = box.branches[-1]
        assert ("sums up the rest" in tree.summary) == (box.note == "roll")


def test_the_booth_estimate_comes_close():
    closeness = estimates.booth()
    assert closeness.stopping_error < 0.16
    assert closeness.going_on_error < 0.10
    assert closeness.picks_best > 0.98
    assert closeness.worst_cost < 0.06


def test_the_cash_estimate_comes_close():
    closeness = estimates.cash()
    assert closeness.going_on_error < 0.07
    assert closeness.picks_best > 0.99
    assert closeness.worst_cost < 0.03


def test_the_duel_estimate_comes_close():
    closeness = estimates.duel()
    assert closeness.going_on_error < 0.10
    assert closeness.picks_best > 0.98
    assert closeness.worst_cost < 0.05
