"""Positions of the booth and the dice over a range of rules and opponents, pasted tables among them."""

from engine.booth.game import Booth
from engine.core.setup import Setup
from engine.dice.game import Dice

BOOTHS = [
    *(Setup(Booth(players, draws)) for players, draws in [(2, 2), (2, 3), (3, 2), (4, 3), (10, 10)]),
    Setup(Booth(), "never-redraws"),
    Setup(Booth(3, 3), "average-chaser"),
    Setup(Booth(2, 6), "cutoff-0.2-0.3-0.4-0.5-0.1"),
    Setup(Booth(), "table-0to0.3"),
    Setup(Booth(3, 2), "table-0.2to0.4x0.5_0.7to1"),
]
DICE = [
    *(Setup(Dice(*rules)) for rules in [(6, 6), (2, 3), (20, 9), (6, 6, 0.5), (10, 12, 0.1), (6, 3, 4), (100, 4, 2)]),
    *(Setup(Dice(sides, rolls, mode="duel")) for sides, rolls in [(6, 6), (2, 2), (8, 6), (13, 3), (20, 9)]),
    Setup(Dice(mode="duel"), "cash-rule"),
    Setup(Dice(6, 2, mode="duel"), "table-1to2_5x0.5"),
]


def name(setup):
    return setup.key


def booth_choices(setup):
    """Each is (draw, number, view), and no number is a round one that a cutoff might be."""
    for draw in range(1, setup.game.draws):
        for number in (0.013, 0.21, 0.33, 0.47, 0.53, 0.59, 0.66, 0.72, 0.81, 0.87, 0.93, 0.982):
            yield draw, number, setup.game.view_at({"draw": draw, "number": number}, 0)


def dice_choices(setup):
    """Each is (roll, face, view)."""
    game = setup.game
    for roll in range(1, game.rolls):
        for face in range(game.sides, 0, -max(1, game.sides // 14)):
            yield roll, face, game.view_at({"roll": roll, "face": face}, 0)


def views(setup):
    choices = booth_choices if isinstance(setup.game, Booth) else dice_choices
    return [view for *_, view in choices(setup)]
