import itertools

import numpy as np
import pytest

from engine.booth import solver
from engine.booth.game import Booth

CUTOFFS = {
    (2, 2): [0.6180339887],
    (3, 2): [0.6911531884],
    (4, 2): [0.7375431356],
    (2, 3): [0.7428072688, 0.6571739279],
    (3, 3): [0.7965984015, 0.7292274048],
}
CELLS = 2000


@pytest.mark.parametrize(("players", "draws"), CUTOFFS)
def test_equilibrium_cutoffs(players, draws):
    assert Booth(players, draws).solve().strategy == pytest.approx(CUTOFFS[players, draws], abs=1e-10)


def test_the_standard_cutoff_is_the_golden_ratio():
    assert solver.equilibrium(2, 2) == pytest.approx([(5**0.5 - 1) / 2], abs=1e-13)


@pytest.mark.slow
def test_every_table_is_a_fair_equilibrium():
    for players, draws in itertools.product(range(2, 11), repeat=2):
        solution = Booth(players, draws).solve()
        assert solution.gap <= 1e-9
        assert solution.values == pytest.approx([1 / players] * players)


def test_a_first_draw_of_055():
    values = Booth().analyse().values(Booth().view_at({"draw": 1, "number": 0.55}, 0))
    assert values == pytest.approx({"keep": 0.3399186938, "redraw": 0.3819660113}, abs=1e-10)


@pytest.mark.parametrize(("cutoff", "wins"), [(0.5, 0.4956947683), (0.55, 0.4985696766), (0.7, 0.4945646784)])
def test_other_cutoffs_against_the_equilibrium(cutoff, wins):
    assert Booth().worths((f"cutoff-{cutoff}", "equilibrium")) == pytest.approx((wins, 1 - wins), abs=1e-10)


def test_the_best_reply_to_the_average_chaser():
    assert Booth().cutoffs("average-chaser") == pytest.approx([0.5])
    plan = Booth().analyse("average-chaser").plan
    assert (plan.cutoffs[0], plan.worths[0]) == pytest.approx((7 / 12, 97 / 192), abs=1e-13)


def final_cells(cutoffs):
    """The chance of ending in each of many thin cells, following the rules draw by draw."""
    middles, ends, reach = (np.arange(CELLS) + 0.5) / CELLS, np.zeros(CELLS), 1.0
    for cutoff in (*cutoffs, 0):
        ends += reach * (middles > cutoff) / CELLS
        reach = 1 - ends.sum()
    return ends


@pytest.mark.parametrize("rivals", [[(0.3, 0.8)], [(0.9, 0.1), (0.5, 0.5)], [(0.0, 0.0), (1.0, 1.0), (0.7, 0.6)]])
@pytest.mark.slow
def test_the_best_reply_beats_every_cutoff_on_a_grid(rivals):
    beats_all = np.prod([np.cumsum(ends) - ends / 2 for ends in map(final_cells, rivals)], axis=0)
    grid = {own: final_cells(own) @ beats_all for own in itertools.product(np.arange(51) / 50, repeat=2)}
    curve, top = solver.KeepCurve(rivals), max(grid, key=grid.get)
    reply = solver.best_reply(curve, 3)
    assert reply.cutoffs == pytest.approx(top, abs=0.02)
    assert grid[top] - 1e-6 <= reply.worths[0] <= grid[top] + 1e-3
    for own in list(grid)[::97]:
        assert solver.follow(curve, own).worths[0] == pytest.approx(grid[own], abs=1e-6)


def test_the_gap_is_the_worst_position_not_the_average():
    assert Booth().gap("never-redraws") == pytest.approx(1 / 2)  # Keeping a 0 against a fresh draw.
    assert Booth().gap("average-chaser") == pytest.approx(3 / 8 - 1 / 4)  # Keeping a half.
