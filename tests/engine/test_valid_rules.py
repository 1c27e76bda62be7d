"""A game is either refused or right, however it is made."""

import numpy as np
import pytest

from engine.booth.game import Booth
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.pot.game import Pot
from tests.released.hilo import HiLo


@pytest.mark.parametrize(
    "junk", [True, float("nan"), float("inf"), "3", None, -1, 10**400, [3]], ids=lambda junk: repr(junk)[:9]
)
@pytest.mark.parametrize("kind", [Booth, Dice, Pot, HiLo])
def test_junk_in_any_rule_is_refused_with_what_is_allowed(kind, junk):
    for field in kind.valid_fields():
        with pytest.raises(ValueError, match="must be") as refused:
            kind.from_rules({field.name: junk})
        assert field.allowed in str(refused.value)


@pytest.mark.parametrize(
    ("kind", "rules"),
    [(Booth, {"players": 100}), (Dice, {"sides": 2.5}), (Pot, {"players": 1}), (Pot, {"start_pot": 100})],
)
def test_a_constructor_refuses_bad_rules(kind, rules):
    with pytest.raises(ValueError, match=r"must be .*from \d+ to \d+"):
        kind(**rules)


def test_whole_numbers_of_other_types_become_ints():
    game = Pot(np.int64(4), 10.0, 30.0)
    assert repr(game) == repr(Pot(4, 10, 30))


@pytest.mark.parametrize(("players", "draws"), [(11, 2), (50, 2), (50, 12), (2, 40)])
def test_a_booth_beyond_the_playable_rules_is_still_exact(players, draws):
    solution = Booth(players, draws).solve()
    assert sum(solution.values) == pytest.approx(1, abs=1e-11)
    assert solution.gap < 1e-9


def test_one_redraw_against_a_crowd_matches_its_integral():
    worth = Booth(50).worths(("cutoff-0.9", *["never-redraws"] * 49))[0]
    assert worth == pytest.approx((0.9 + 1 - 0.9**50) / 50, abs=1e-14)


def test_a_pot_beyond_the_book_finds_its_equilibrium():
    game = Pot(7, 3, 8)
    assert game.gap("equilibrium") < 1e-9
    assert game.worths(("equilibrium",) * 7) == pytest.approx(game.solve().values)


def test_the_minimum_bet_is_a_fair_walk_at_any_target():
    losses = [1 - worth for worth in Pot(2, 120, 150).worths(("minimum",) * 2)]
    assert Pot(2, 120, 150).policy("minimum")[1:, 1].all()
    assert sum(losses) == pytest.approx(30 / 150)


def test_a_setup_names_its_changes_as_the_form_does():
    assert Setup(Dice(mode="duel"), "cash-rule").changes == "Mode: duel · Opponents: Cash."
    assert Setup(Dice()).changes == ""
