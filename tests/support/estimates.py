"""The coach's estimates beside the exact worths, over evenly spread positions. All are shares of the payoff range."""

from typing import NamedTuple

import numpy as np

from engine.booth import estimate as booth_estimate
from engine.booth.game import Booth
from engine.dice import estimate as dice_estimate
from engine.dice.game import Dice
from engine.pot.game import Pot

POT_TABLES = [
    (players, target, opponents)
    for players, target in ((3, 100), (3, 50), (4, 100), (2, 100), (5, 60), (3, 30), (6, 40))
    for opponents in ("equilibrium", "all-but-one", "leave-two")
]


class Closeness(NamedTuple):
    """How often the estimate picks a best action, the most that it costs, and its worst error in each worth."""

    picks_best: float
    worst_cost: float
    stopping_error: float
    going_on_error: float


def booth():
    return _closeness(_booth_positions())


def cash():
    games = [
        Dice(sides, rolls, fee_share * sides)
        for sides in (4, 6, 10, 20, 100)
        for rolls in (2, 6, 20)
        for fee_share in (0, 0.01, 0.05, 0.25)
    ]
    return _closeness(
        _dice_positions(games, lambda game, face, left: (face, dice_estimate.roll_on(game.sides, left, game.cost)))
    )


def duel():
    games = [Dice(sides, rolls, mode="duel") for sides in (4, 6, 10, 20) for rolls in (2, 3, 6, 10)]
    return _closeness(
        _dice_positions(games, lambda game, face, left: dice_estimate.duel(face, game.sides, left, game.rolls))
    )


def lap_rule_costs(players, target, opponents):
    """At each pot. Where the rule leaves a choice, it is held to the worst."""
    game = Pot(players, 20, target)
    analysis = game.analyse(opponents)
    costs = []
    for pot in range(2, target):
        worths = analysis.values(game.view_at({"pot": pot}, 0))
        costs.append(max(worths.values()) - min(worths[str(bet)] for bet in analysis.laps.rule_bets(pot)))
    return np.array(costs)


def _booth_positions():
    for game in (Booth(players, draws) for players in (2, 3, 4, 6, 10) for draws in (2, 3, 4, 6, 10)):
        analysis = game.analyse()
        for draw in range(1, game.draws):
            for held in np.arange(0.005, 1, 0.01):
                exact = analysis.curve(held), analysis.plan.worths[draw]
                yield exact, booth_estimate.estimate(held, game.draws - draw, (game.players - 1) * game.draws)


def _dice_positions(games, estimate):
    for game in games:
        analysis = game.analyse()
        for roll, worth in analysis.roll_on:
            for face, prize in enumerate(analysis.prizes[:-1], 1):
                yield np.array([(prize, worth), estimate(game, face, game.rolls - roll)], float) / game.scale.span


def _closeness(positions):
    """Each position has the exact worths of stopping and of going on, and then their estimates."""
    exact, rough = np.array(list(positions)).swapaxes(0, 1)
    chosen = np.where(rough[:, 0] >= rough[:, 1], exact[:, 0], exact[:, 1])
    costs = exact.max(axis=1) - chosen
    return Closeness(np.mean(costs < 1e-12), costs.max(), *abs(rough - exact).max(axis=0))
