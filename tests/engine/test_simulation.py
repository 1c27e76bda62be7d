import numpy as np
import pytest

from engine.analysis.simulation import MOST_MOVES, simulate
from engine.assembly import Game
from engine.booth.game import Booth
from engine.dice.game import Dice
from engine.pot.game import Pot

EQ = "equilibrium"
TABLES = [
    (Booth(), (EQ, "cutoff-0.2")),
    (Booth(5, 6), (EQ, "average-chaser", "never-redraws", EQ, "cutoff-1")),
    (Dice(), (EQ, "bank-3")),
    (Dice(sides=20, rolls=1), (EQ, EQ)),
    (Dice(sides=100, rolls=100, cost=1.5), (EQ, "bank-100")),
    (Dice(sides=8, mode="duel"), (EQ, "cash-rule")),
    (Pot(), (EQ,) * 3),
    (Pot(), ("logit", "finish-from-67", "leave-two")),
    (Pot(6, 7, 40), (EQ, "minimum", "all-but-one", EQ, EQ, "leave-5")),
]


@pytest.mark.parametrize(("game", "lineup"), TABLES)
def test_simulation_agrees_with_the_solver(game, lineup):
    run = simulate(game, lineup, 120_000, seed=1)
    assert run.rounds == 120_000
    for mean, margin, exact in zip(run.means, run.margins, run.exact, strict=True):
        assert abs(mean - exact) < 2 * margin < 0.02 * game.scale.span


@pytest.mark.parametrize(("game", "lineup"), [TABLES[0], TABLES[5], TABLES[7]])
@pytest.mark.slow
def test_the_plain_loop_agrees_too(game, lineup):
    payoffs = Game.simulator(game, lineup).play(2000, np.random.default_rng(0))
    assert payoffs.mean(axis=1) == pytest.approx(game.worths(lineup), abs=0.04)


def test_the_seed_fixes_the_result():
    first, again, other = (simulate(Pot(), (EQ,) * 3, 1000, seed).means for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize("rounds", [10, 300])
@pytest.mark.slow
def test_the_band_holds_the_exact_worth_about_95_times_in_100(rounds):
    runs = [simulate(Booth(), (EQ, EQ), rounds, seed) for seed in range(400)]
    assert 0.91 < np.mean([abs(run.means[0] - 0.5) <= run.margins[0] for run in runs]) < 0.995


@pytest.mark.slow
def test_slow_rules_get_fewer_rounds_and_no_bias():
    lineup = ("minimum",) * 3
    # A fair walk from 20 takes 20 × 80 steps on average to reach 0 or 100.
    assert Pot().simulator(lineup).moves_per_round == pytest.approx(1600)
    run = simulate(Pot(), lineup, 1_000_000, seed=0)
    assert run.rounds == pytest.approx(MOST_MOVES / 1600, abs=1)
    assert abs(run.means[0] - 11 / 15) < 2 * run.margins[0]
