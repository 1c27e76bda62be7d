"""The pot's sums are right as they are printed, and the lap rule comes close on changed rules."""

import re

import pytest

from engine.pot.game import Pot
from tests.support.estimates import POT_TABLES, lap_rule_costs


def value(expression):
    """Works out a printed sum."""
    total = 0
    for sign, term in re.findall(r"(^|[+−]) ?([^+−]+)", expression):
        product = -1 if sign == "−" else 1
        for factor in term.split("×"):
            top, _, bottom = factor.strip().replace("%", "/100").partition("/")
            product *= float(top) / float(bottom or 1)
        total += product
    return total


@pytest.mark.parametrize(
    ("game", "opponents"),
    [(Pot(), "equilibrium"), (Pot(), "logit"), (Pot(2, 3, 9), "minimum"), (Pot(6, 8, 40), "leave-two")],
)
def test_each_sum_is_right_and_ends_at_the_worth(game, opponents):
    analysis = game.analyse(opponents)
    for pot in range(1, game.target, 1 + game.target // 15):
        view = game.view_at({"pot": pot}, 0)
        for bet in {1, (pot + 1) // 2, pot}:
            workings = analysis.work_out(view, str(bet))
            sums = [step.sum for part in workings.parts for step in part.steps] + [s.sum for s in workings.estimate]
            for left, right in (re.split("[≈=]", one) for one in sums if re.search("[≈=]", one)):
                assert value(left) == pytest.approx(value(right), abs=1e-3)
            result = workings.parts[0].steps[-1].sum.partition("≈")[2]
            assert value(result) == pytest.approx(analysis.values(view)[str(bet)], abs=5.1e-4)


def test_the_estimate_at_the_standard_opening():
    worked = Pot().analyse().work_out(Pot().view_at({"pot": 20}, 0), "10")
    assert [step.sum for step in worked.estimate[1:3]] == ["7 + 2 × 4 = 15", "6 + 2 × 2 = 10"]
    assert worked.estimate[-1].words.startswith("Bets of 11 and 15 tie for the least danger.")
    assert all(part.folded for part in worked.parts)
    assert not worked.trees


@pytest.mark.parametrize(("players", "target", "opponents"), POT_TABLES)
@pytest.mark.slow
def test_the_lap_rule_gives_little_away(players, target, opponents):
    costs = lap_rule_costs(players, target, opponents)
    assert costs.max() < 0.04
    assert costs.mean() < 0.005
