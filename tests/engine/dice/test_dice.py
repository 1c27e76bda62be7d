import itertools
from collections import Counter
from fractions import Fraction

import pytest

from engine.coaching import coach
from engine.core.setup import Setup
from engine.dice import bank_rule
from engine.dice.game import Dice


def faces(game):
    return [threshold["face"] for threshold in game.solve().strategy]


def test_the_cash_game():
    worths = [Dice(rolls=rolls).solve().exact for rolls in range(1, 7)]
    assert worths == ["7/2", "17/4", "14/3", "89/18", "277/54", "1709/324"]
    assert faces(Dice()) == [6, 5, 5, 5, 4]
    assert Dice().analyse().start_worth == pytest.approx(1709 / 324, abs=1e-14)


def test_the_duel():
    duel = Dice(mode="duel")
    assert duel.solve().strategy == [{"face": face, "chance": 1.0} for face in (6, 6, 6, 6, 5)]
    assert duel.worths(("equilibrium", "cash-rule"))[0] == pytest.approx(2010403 / 3779136, abs=1e-14)


def test_advice_ignores_fees_already_paid():
    late, early = Dice(cost=1), Dice(rolls=2, cost=1)
    values = late.analyse().values(late.view_at({"roll": 5, "face": 3}, 0))
    assert values == early.analyse().values(early.view_at({"roll": 1, "face": 3}, 0)) == {"bank": 3, "roll": 2.5}


def endings(banked, sides):
    """{(rolls paid for, face): chance} over every sequence of rolls, given the set of faces banked on each roll."""
    ends = Counter()
    for rolled in itertools.product(range(1, sides + 1), repeat=len(banked) + 1):
        stop = next((roll for roll, wanted in enumerate(banked) if rolled[roll] in wanted), len(banked))
        ends[stop, rolled[stop]] += Fraction(1, sides ** len(rolled))
    return ends


def every_strategy(sides, rolls):
    """Any set of faces on each roll, whether or not it is a threshold."""
    sets = [set(chosen) for size in range(sides + 1) for chosen in itertools.combinations(range(1, sides + 1), size)]
    return itertools.product(sets, repeat=rolls - 1)


@pytest.mark.parametrize(("sides", "rolls", "cost"), [(2, 4, 0), (3, 3, 0), (4, 3, 0.25), (5, 2, 1), (3, 3, 3)])
def test_cash_against_brute_force(sides, rolls, cost):
    best = max(
        sum(chance * (face - paid * Fraction(cost)) for (paid, face), chance in endings(banked, sides).items())
        for banked in every_strategy(sides, rolls)
    )
    game = Dice(sides, rolls, cost)
    assert Fraction(game.solve().exact) == best
    assert game.analyse().start_worth == pytest.approx(best)


def banks_of(strategy, sides):
    """The chance of banking each face, under a strategy as `solve` prints it."""
    banks, reach = Counter(), 1.0
    for step in (*strategy, {"face": 1, "chance": 1}):
        for face in range(step["face"], sides + 1):
            banks[face] += reach / sides * (step["chance"] if face == step["face"] else 1)
        reach = 1 - sum(banks.values())
    return banks


def wins(own, rival):
    return sum(own[mine] * rival[theirs] * ((mine > theirs) + (mine == theirs) / 2) for mine in own for theirs in rival)


@pytest.mark.parametrize(("sides", "rolls"), [(2, 4), (3, 3), (4, 3), (6, 2)])
def test_no_strategy_at_all_beats_the_duel_equilibrium(sides, rolls):
    rival, results = banks_of(Dice(sides, rolls, mode="duel").solve().strategy, sides), []
    for banked in every_strategy(sides, rolls):
        own = Counter()
        for (_, face), chance in endings(banked, sides).items():
            own[face] += chance
        results.append(wins(own, rival))
    assert max(results) == pytest.approx(0.5, abs=1e-12)


@pytest.mark.slow
def test_eight_sides_and_six_rolls_need_a_mixed_rule():
    duel = Dice(sides=8, mode="duel")
    strategy = duel.solve().strategy
    rival = banks_of(strategy, 8)
    for rule in itertools.product(range(5, 9), repeat=5):
        assert wins(banks_of([{"face": face, "chance": 1} for face in rule], 8), rival) <= 0.5 + 1e-12
        assert duel.gap("bank-" + "-".join(map(str, rule))) > 1e-9
    mixes = {roll: step for roll, step in enumerate(strategy, 1) if step["chance"] < 1}
    assert mixes
    for roll, mixed in mixes.items():
        view = duel.view_at({"roll": roll, "face": mixed["face"]}, 0)
        assert duel.choose("equilibrium", view) == {"bank": mixed["chance"], "roll": 1 - mixed["chance"]}
        assert coach.advise(Setup(duel), view).grade == "forced"


@pytest.mark.slow
def test_duels_across_the_range_are_certified():
    mixed = 0
    for sides, rolls in itertools.product([*range(2, 13), 37, 64, 99, 100], [2, 3, 6, 11, 19, 20]):
        solution = Dice(sides, rolls, mode="duel").solve()
        assert solution.gap <= 1e-9, (sides, rolls)
        assert solution.values == pytest.approx((0.5, 0.5))
        assert all(0 < step["chance"] <= 1 for step in solution.strategy)
        mixed += any(step["chance"] < 1 for step in solution.strategy)
    assert mixed >= 5


def test_the_largest_cash_game_agrees_with_its_fractions():
    exact = bank_rule.solve_cash(100, 100, 0.1)[1][0]
    assert Dice(100, 100, 0.1).analyse().start_worth == pytest.approx(float(exact), abs=1e-11)
