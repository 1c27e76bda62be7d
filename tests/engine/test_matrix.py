"""The payoff matrix, against hand calculation and against made-up games whose answers are known."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

import engine
from engine.analysis import bimatrix, many_players
from engine.analysis.matrix import Dominance, PayoffMatrix, payoff_matrix
from engine.analysis.matrix_words import figures, findings
from engine.booth.game import Booth
from engine.core.scale import WINS
from engine.dice.game import Dice
from engine.pot.game import Pot


def made_up(own, rival):
    def worths(lineup):
        row, column = map(int, lineup)
        return own[row][column], rival[row][column]

    game = SimpleNamespace(scale=WINS, contested=True, seats=2, seat_names=("Row", "Column"), worths=worths)
    return PayoffMatrix(game, [str(index) for index in range(len(own))], 0)


def words(matrix):
    return " ".join(sentence for found in findings(matrix).values() for sentence in found)


def test_an_equilibrium_of_the_matrix_need_not_be_one_of_the_game():
    matrix = payoff_matrix(Booth(), ["cutoff-0.5", "cutoff-0"])
    assert matrix.own == pytest.approx(np.array([[1 / 2, 5 / 8], [3 / 8, 1 / 2]]))
    assert matrix.dominated_rows == matrix.dominated_columns == {1: Dominance(by=0, strict=True)}
    assert matrix.equilibria == [(0, 0)]
    assert matrix.outside_gain(0, 0) == pytest.approx(97 / 192 - 1 / 2)
    assert "does not hold in the whole game" in words(matrix)
    assert "holds in the whole game too" in words(payoff_matrix(Booth(), ["cutoff-0.5", "equilibrium"]))


def test_the_circle_of_three_rules_is_mixed_as_rock_paper_and_scissors_would_be():
    matrix = payoff_matrix(Dice(mode="duel", sides=13, rolls=3), ["bank-10", "bank-10-9", "bank-11-9"])
    assert [matrix.best_rows(column) for column in range(3)] == [[2], [0], [1]]
    assert (matrix.equilibria, matrix.dominated_rows) == ([], {})
    # Each rule's chance is in proportion to the margin between the other two.
    margins = np.array([matrix.own[1, 2], matrix.own[2, 0], matrix.own[0, 1]]) - 1 / 2
    assert matrix.mixed.rows == pytest.approx(margins / margins.sum())
    assert (matrix.mixed.gap, matrix.mixed.outside_gain) == pytest.approx((0, 0), abs=1e-12)


def test_rounding_breaks_no_tie_and_small_real_differences_show():
    own = [[0.4375 + 1e-13, 0.6], [0.4375 - 1e-13, 0.5]]
    matrix = made_up(own, [[0.5, 0.500001], [0.5, 0.5]])
    assert matrix.best_rows(0) == [0, 1]
    assert matrix.dominated_rows == {1: Dominance(by=0, strict=False)}
    assert matrix.dominated_columns == {0: Dominance(by=1, strict=False)}
    assert matrix.equilibria == [(0, 1), (1, 0)]
    assert figures(matrix)[1][0] == ["50.0000%", "50.0001%"]
    shown, _ = figures(made_up(own, [[0.5, 0.5]] * 2))
    assert shown[0][0] == shown[1][0]


def test_twins_do_not_dominate_each_other():
    matrix = payoff_matrix(Booth(), ["cutoff-0.5", "average-chaser"])
    assert (matrix.dominated_rows, len(matrix.equilibria)) == ({}, 4)


def test_playing_alone_has_one_column_and_no_equilibrium():
    matrix = payoff_matrix(Dice(rolls=2), ["bank-1", "bank-5"])
    assert matrix.own == pytest.approx(np.array([[7 / 2], [25 / 6]]))
    assert (matrix.rival, matrix.equilibria, matrix.mixed) == (None, [], None)
    assert matrix.outside_gain(1, 0) == pytest.approx(17 / 4 - 25 / 6)


def gains(game, rules, mixes):
    """What each seat would gain by each switch, from the worth of every lineup."""

    def worth(seat, mixes):
        chosen = product(*(zip(rules, mix, strict=True) for mix in mixes))
        lineups = (zip(*one, strict=True) for one in chosen)
        return sum(np.prod(chances) * game.worths(lineup)[seat] for lineup, chances in lineups)

    return [
        worth(seat, [*mixes[:seat], switch, *mixes[seat + 1 :]]) - worth(seat, mixes)
        for seat in range(game.seats)
        for switch in np.eye(len(rules))
    ]


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize(
    "rules", [("all-but-one", "leave-two"), ("all-but-one", "minimum"), ("leave-3", "finish-from-8")]
)
def test_among_three_an_equilibrium_holds_for_every_seat(rules, seat):
    game = Pot(3, 5, 12)
    matrix = payoff_matrix(game, rules, seat)
    for row, column in product(range(2), repeat=2):
        mixes = [np.eye(2)[row if other == seat else column] for other in range(3)]
        assert ((row, column) in matrix.equilibria) == (max(gains(game, rules, mixes)) <= 1e-9)
    if not matrix.equilibria:
        assert max(gains(game, rules, matrix.by_seat)) <= 1e-9
        assert "Carole plays" in words(matrix)


def test_every_small_game_for_two_is_solved_ties_and_all():
    random = np.random.default_rng(1)
    for size in (2, 3, 4) * 15:
        own, rival = random.integers(3, size=(2, size, size)).astype(float)
        rows, columns = bimatrix.equilibrium(own, rival)
        assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
        assert max(own @ columns) <= rows @ own @ columns + 1e-9
        assert max(rows @ rival) <= rows @ rival @ columns + 1e-9


def test_three_who_chase_each_other_must_all_mix():
    """The first two each want to match the next, and the last to differ from the first. Winning with 0 pays double."""
    first, second, third = np.indices((2, 2, 2))
    payoffs = np.array(
        [(first == second) * (2 - first), (second == third) * (2 - second), (third != first) * (2 - third)]
    )
    mixes = many_players.equilibrium(payoffs.astype(float), 1e-9)
    assert np.array(mixes) == pytest.approx(np.array([[2, 1], [1, 2], [1, 2]]) / 3)


def test_the_library_takes_functions():
    payoffs = engine.payoff_matrix("booth", [lambda number: "keep" if number >= 0.5 else "redraw", "never-redraws"])
    assert "62.5%" in str(payoffs)
    assert "Row B is strictly dominated" in str(payoffs)
    with pytest.raises(ValueError, match="2 to 5"):
        engine.payoff_matrix("booth", "cutoff-0.5")
