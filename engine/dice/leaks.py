"""Where a table loses to the best reply: each face played wrongly costs the gap between banking and rolling on."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ..analysis.critique import Leak
from ..core.arrays import Floats
from ..core.messages import say
from ..core.rules import Action
from .bank_rule import BankTable, best_reply
from .rules import BANK, ROLL, DiceRules


def find_leaks(game: DiceRules, table: BankTable, prizes: Floats) -> Iterator[Leak]:
    """A leak for each unbroken run of faces that `table` plays wrongly for these prizes. They add up to its loss."""
    worths = best_reply(prizes, game.rolls, game.cost).worths
    reach = 1.0
    for roll, banked in enumerate(table, 1):
        banks = banked.chances(game.sides)
        leads = prizes - (worths[roll] - game.cost)
        costs = reach / game.sides * (np.maximum(leads, 0) - banks * leads)
        betters = np.where(costs > 0, np.where(leads < 0, ROLL, BANK), "").tolist()
        for better, run in groupby(enumerate(betters, 1), lambda pair: pair[1]):
            if better:
                yield _leak(game, roll, [face for face, _ in run], better, costs, banks)
        reach *= 1 - banks.mean()


def _leak(game: DiceRules, roll: int, faces: Sequence[int], better: Action, costs: Floats, banks: Floats) -> Leak:
    dearest = {"roll": roll, "face": max(faces, key=lambda face: costs[face - 1])}
    where = game.name_position(dearest)
    if len(faces) > 1:
        where = say("{low} to {high} on roll {roll}", low=faces[0], high=faces[-1], roll=roll)
    played = BANK if better == ROLL else ROLL
    cost = float(costs[faces[0] - 1 : faces[-1]].sum())
    at_times = any(0 < banks[face - 1] < 1 for face in faces)
    return Leak(where, game.name_actions([played]), game.name_actions([better]), cost, dearest, better, at_times)
