import pytest

from engine.booth.game import Booth
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.games import GAMES
from engine.pot.game import Pot
from tests.support import contract

VARIANTS = (
    Booth(players=4, draws=5),
    Booth(players=10, draws=10),
    Dice(sides=20, rolls=12, cost=0.75),
    Dice(sides=2, rolls=3, cost=2),
    Dice(rolls=1),
    Dice(mode="duel"),
    Dice(sides=8, mode="duel"),
    Pot(players=2, start_pot=1, target=5),
    Pot(players=6, start_pot=12, target=30),
)
every_game = pytest.mark.parametrize("game", [*(kind.from_rules({}) for kind in GAMES.values()), *VARIANTS], ids=repr)


def tosses_so_far(seat, step, owner, turn):
    return turn <= step + (owner < seat)


def rival_one_roll_behind(seat, step, owner, turn):
    return turn <= step + (owner == seat)


@every_game
@pytest.mark.parametrize("check", contract.CHECKS)
@pytest.mark.slow
def test_contract(game, check):
    check(game)


@every_game
@pytest.mark.slow
def test_nobody_peeks(game):
    if isinstance(game, Pot):
        contract.check_nobody_peeks(game, tosses_so_far)
    else:
        contract.check_nobody_peeks(game, contract.own_draws_only if game.contested else rival_one_roll_behind)


@every_game
def test_a_setup_survives_its_key_and_its_query(game):
    for setup in contract.setups(game):
        assert Setup.from_key(setup.key) == Setup.read(type(game), setup.query) == setup


def test_the_contract_catches_a_game_that_leaks():
    class GlassBooth(Booth):
        def glimpse(self, rival, own):
            return rival

    with pytest.raises(AssertionError):
        contract.check_nobody_peeks(GlassBooth())


def test_the_contract_catches_a_game_that_pays_the_wrong_seat():
    class LowestWins(Booth):
        def payoffs(self, state):
            return super().payoffs(state)[::-1]

    with pytest.raises(AssertionError):
        contract.check_simulation_agrees_with_worths(LowestWins())


def test_the_contract_catches_rules_that_tilt_3_games_in_100():
    class TiltedBooth(Booth):
        def payoffs(self, state):
            first, second = super().payoffs(state)
            return first + 0.03, second - 0.03

    with pytest.raises(AssertionError):
        contract.check_simulation_agrees_with_worths(TiltedBooth())


def test_the_contract_catches_one_worth_that_is_1_game_in_100_out():
    class MiscountedBooth(Booth):
        def worths(self, lineup):
            first, second = super().worths(lineup)
            slip = 0.01 if lineup[0] == "never-redraws" else 0
            return first + slip, second - slip

    with pytest.raises(AssertionError):
        contract.check_the_simulator_agrees_with_worths(MiscountedBooth())


def test_the_contract_catches_a_coach_who_expects_other_opponents():
    class TrustingBooth(Booth):
        def build_analysis(self, lineup, seat):
            return super().build_analysis(("never-redraws",) * self.seats, seat)

    with pytest.raises(AssertionError):
        contract.check_luck_averages_zero(TrustingBooth())


@pytest.mark.slow
def test_luck_averages_zero_in_the_ledgers_of_coached_rounds():
    setup = Setup(Booth(), "never-redraws", 1)
    contract.assert_mean([contract.finished(setup, seed).ledger(1).luck for seed in range(1500)], 0)
