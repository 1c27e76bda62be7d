"""Simulated players of runs. A player takes a setup, a view and a source of chance, and returns an action.

They play the run's own deals by the rules, without the coach's words, so that thousands of runs take seconds.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from engine.coaching.rounds import computer_action
from engine.core.deal import SeededDeal
from engine.core.positions import Position
from engine.core.setup import Setup
from engine.pot.analysis import PotAnalysis
from engine.teaching.problem_set import Dealt
from engine.teaching.run import LIVES, Run
from engine.teaching.run_deals import options_at

Player = Callable[[Setup, Any, Random], str]


def blurred(blur: float) -> Player:
    """Misjudges the gap between any two actions by about this share of the payoff range."""

    def choose(setup: Setup, view: Any, random: Random) -> str:
        error = blur * setup.game.scale.span / 2**0.5
        values = setup.analysis.values(view)
        return max(values, key=lambda action: random.gauss(values[action], error))

    return choose


def following(strategy: str) -> Player:
    return lambda setup, view, random: random.choice(list(setup.game.choose(strategy, view)))


def guess(setup: Setup, view: Any, random: Random) -> str:
    return random.choice(setup.game.actions(view))


def count_the_lap(setup: Setup, view: Any, random: Random) -> str:
    return str(random.choice(setup.analysis_as(PotAnalysis).laps.rule_bets(view.table.pot)))


def count_a_few(setup: Setup, view: Any, random: Random) -> str:
    """Counts the lap for 1, all but one, the bet that would finish, and two others."""
    laps = setup.analysis_as(PotAnalysis).laps
    pot = view.table.pot
    most = max(1, pot - 1)
    bets = [most, min(most, laps.target - pot), 1, random.randint(1, most), random.randint(1, most)]
    return str(min(bets, key=lambda bet: laps.of(pot, bet).score))


def top_half(setup: Setup, view: Any, _: Random) -> str:
    """Banks any face in the upper half of the die."""
    return "bank" if 2 * view.hand.held > setup.game.rules["sides"] else "roll"


BY_STRENGTH = {"Best play": blurred(0), "Sharp": blurred(0.03), "Fair": blurred(0.07), "Casual": blurred(0.15)}
PLAYERS: dict[str, dict[str, Player]] = {
    "booth": BY_STRENGTH
    | {"Keeps from 0.618": following("cutoff-0.618"), "Keeps from 0.5": following("cutoff-0.5"), "Guessing": guess},
    "dice": BY_STRENGTH | {"Banks the top half": top_half, "Always banks": following("bank-1"), "Guessing": guess},
    "pot": BY_STRENGTH
    | {"Counts every lap": count_the_lap, "Counts five laps": count_a_few}
    | {"All but one": following("all-but-one"), "Always 1": following("minimum"), "Guessing": guess},
}


def calls_made(run: Run, player: Player) -> list[tuple[Setup, Position, str]]:
    """The player's moves through every round, as if lives had no end."""
    random = Random(run.attempt.problem_set.seed)
    calls = []
    for index, dealt in enumerate(run.attempt.problem_set.problems):
        assert isinstance(dealt, Dealt)
        setup = run.stage_of(index).setup
        game = dealt.setup.game
        deal = SeededDeal(dealt.seed)
        state = game.start(deal)
        steps = [0] * game.seats
        while movers := game.to_move(state):
            seat = movers[0]
            view = game.view(state, seat)
            if seat == setup.seat:
                action = player(setup, view, random)
                calls.append((setup, game.position(view), action))
            else:
                action = computer_action(game.choose(setup.opponents, view), deal, seat, steps[seat])
            steps[seat] += 1
            state = game.play(state, seat, action, deal)
    return calls


def wins(run: Run, player: Player) -> bool:
    stakes = run.course.stakes[run.tier]
    calls = calls_made(run, player)
    return sum(action in options_at(setup, position, stakes).bad for setup, position, action in calls) < LIVES
