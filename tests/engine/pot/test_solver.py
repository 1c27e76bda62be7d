import itertools
import math

import numpy as np
import pytest

from engine.pot import book, chain, solver
from engine.pot.solver import logit
from engine.pot.solver.polish import polish
from engine.pot.solver.symmetric import SymmetricPlay


def always():
    return True


def assert_honest(attempt, players):
    assert attempt.policy.min() >= 0
    assert np.tril(attempt.policy)[1:, 1:].sum(axis=1) == pytest.approx(1, abs=1e-12)
    assert attempt.gap == chain.gap(attempt.policy, players)


def test_damped_iteration_finds_the_standard_pure_equilibrium():
    attempt = solver.solve_table(3, 100, math.inf)
    assert attempt.method == "damped iteration at 0.3"
    assert np.array_equal(attempt.policy, book.equilibrium(3, 100))


@pytest.mark.slow
def test_the_logit_path_ends_at_the_standard_mixed_equilibrium():
    attempt = solver.solve_by_logit(3, 100)
    assert attempt.certified
    assert attempt.policy == pytest.approx(book.logit_equilibrium(), abs=1e-6)


@pytest.mark.parametrize(("players", "target"), [(2, 2), (12, 3), (3, 50), (5, 50), (7, 30), (12, 40), (2, 150)])
@pytest.mark.slow
def test_tables_in_and_beyond_the_book_are_certified(players, target):
    attempt = solver.solve_table(players, target, math.inf)
    assert attempt.certified
    assert_honest(attempt, players)


def test_no_pure_policy_beats_a_small_solution():
    policy = solver.solve_table(3, 7, math.inf).policy
    wins = chain.win_chances([policy] * 3, 0)
    for bets in itertools.product(*(range(1, pot + 1) for pot in range(1, 7))):
        assert (chain.win_chances([chain.pure_policy(bets), policy, policy], 0) <= wins + 1e-12).all()


def test_with_no_time_the_answer_is_honest_about_its_gap():
    attempt = solver.solve_table(solver.MAX_PLAYERS, solver.MAX_TARGET, 0)
    assert not attempt.certified
    assert_honest(attempt, solver.MAX_PLAYERS)


@pytest.mark.parametrize("interrupted", ["damped iteration", "logit path"])
@pytest.mark.slow
def test_the_search_ends_as_soon_as_time_is_up(interrupted):
    """The clock stands still until the method has taken five steps, and then leaps past the limit."""
    messages, readings = [], []

    def clock():
        if any(interrupted in message for message in messages):
            readings.append(60.0 if len(readings) >= 5 else 0.0)
        return readings[-1] if readings else 0.0

    attempt = solver.solve_table(3, 50, 60, messages.append, clock)
    assert not attempt.certified
    assert_honest(attempt, 3)
    assert interrupted in messages[-1]
    assert readings.count(60.0) < 10
    assert attempt.gap <= solver.solve_table(3, 50, 0).gap


@pytest.mark.parametrize(
    ("players", "target", "seconds", "message"),
    [
        (1, 20, 1, "2 to 12 players, not 1"),
        (13, 20, 1, "2 to 12 players, not 13"),
        (3, 1, 1, "from 2 to 400, not 1"),
        (3, 401, 1, "from 2 to 400, not 401"),
        (3, 20, -1, "0 seconds or more"),
        (3, 20, math.nan, "0 seconds or more"),
    ],
)
def test_bad_requests_name_the_range(players, target, seconds, message):
    with pytest.raises(ValueError, match=message):
        solver.solve_table(players, target, seconds)


def test_analytic_slopes_match_finite_differences():
    policy = next(logit.follow(4, np.zeros((12, 12)), 3, always))
    change = np.zeros_like(policy)
    change[7, [2, 6]] = 1, -1
    play = SymmetricPlay(policy, 4)

    def direct_effect(later):
        return (change * chain.landings(12).midpoints(play.after[later])).sum(axis=1)[1:, None]

    above, below = (chain.win_chances([policy + step * change] * 4, 0)[1] for step in (1e-6, -1e-6))
    assert play.handover_slopes(direct_effect)[:, 0] == pytest.approx((below - above)[1:-1] / 2e-6, abs=1e-8)


def disturbed(pot, chances):
    rough = book.logit_equilibrium().copy()
    rough[pot] = 0
    rough[pot, list(chances)] = list(chances.values())
    assert chain.gap(rough, 3) > 1e-6
    return rough


WRONG_SUPPORTS = {
    "a poor bet too many": (20, {15: 0.99, 11: 0.01}),
    "a poor bet played often": (20, {15: 0.7, 11: 0.3}),
    "a poor bet in place of the best": (30, {2: 1.0}),
    "a bet too few": (19, {14: 1.0}),
    "a bet too few at a small pot": (10, {9: 1.0}),
}
DISTURBANCES = {"wrong chances": (6, {4: 0.5, 5: 0.5}), "a bet too many": (11, {10: 0.99, 1: 0.01}), **WRONG_SUPPORTS}


@pytest.mark.parametrize("name", DISTURBANCES)
def test_polishing_mends_a_disturbed_equilibrium(name):
    polished = polish(disturbed(*DISTURBANCES[name]), 3, always)
    assert np.abs(polished - book.logit_equilibrium()).max() < 1e-9
    assert chain.gap(polished, 3) <= 1e-9


@pytest.mark.parametrize("name", ["a poor bet too many", "a bet too few"])
def test_without_fresh_starts_a_wrong_support_would_not_be_mended(name):
    assert chain.gap(polish(disturbed(*WRONG_SUPPORTS[name]), 3, always, fresh_starts=False), 3) > 1e-4


def test_fresh_starts_spare_the_search_its_restarts():
    attempt = solver.solve_table(6, 6, math.inf)
    assert (attempt.certified, attempt.method) == (True, "logit path")


def test_polishing_with_a_bet_too_few_can_reach_another_equilibrium():
    assert chain.gap(polish(disturbed(12, {11: 1.0}), 3, always), 3) <= 1e-9


def test_polishing_far_from_any_equilibrium_still_gives_a_legal_policy():
    policy = polish(chain.pure_policy([1] * 19), 3, always)
    assert policy.min() >= 0
    assert np.tril(policy)[1:, 1:].sum(axis=1) == pytest.approx(1, abs=1e-12)
