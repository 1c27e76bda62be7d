"""The coach's view of the dice: the worths, and the way to its words, pictures and workings."""

from collections.abc import Sequence
from functools import lru_cache

from ..core.arrays import Floats
from ..core.chart import Chart
from ..core.rules import Action
from ..core.scale import Scale
from ..core.solver import Analysis
from ..core.stopping import HandView
from ..core.workings import Workings
from . import bank_rule, pictures, reasons, workings
from .bank_rule import BankTable
from .choice import BankOrRoll
from .rules import BANK, ROLL


class DiceAnalysis(Analysis[HandView]):
    """One seat's prospects, where `prizes` has the worth of banking each face and an extra roll costs `cost`.

    In a duel, `rival` is the table that the prizes come from.
    """

    def __init__(self, prizes: Floats, rolls: int, cost: float, scale: Scale, rival: BankTable = ()) -> None:
        self.prizes: list[float] = prizes.tolist()
        self.rolls = rolls
        self.cost = cost
        self.scale = scale
        self.rival = rival
        self.plan = bank_rule.best_reply(prizes, rolls, cost)
        self.roll_on = tuple((roll, worth - cost) for roll, worth in enumerate(self.plan.worths[1:], 1))
        # A die has few faces, so the same few reasons are given over and over.
        self._explained = lru_cache(maxsize=64)(lambda face, turn: reasons.explain(self._facing(face, turn)))

    @property
    def start_worth(self) -> float:
        return self.plan.worths[0]

    def values(self, view: HandView) -> dict[Action, float]:
        bank = {BANK: self.prizes[int(view.hand.held) - 1]}
        return bank if view.hand.stopped else bank | {ROLL: self.plan.worths[view.hand.turn] - self.cost}

    def waiting_worth(self, view: HandView) -> float:
        return self.values(view)[BANK] + self.settled(view)

    def settled(self, view: HandView) -> float:
        return -self.cost * (view.hand.turn - 1)

    def nudge(self, view: HandView) -> str:
        return reasons.nudge(self._choice(view))

    def explain(self, view: HandView, action: Action) -> str:
        return self._explained(*self._face_and_turn(view))

    def rule(self, view: HandView) -> str:
        return reasons.rule(self._choice(view))

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        return () if view.hand.stopped else (pictures.every_roll(self._choice(view), self.roll_on),)

    def bare_pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        return () if view.hand.stopped else (pictures.gain_and_loss(self._choice(view)),)

    def work_out(self, view: HandView, action: Action) -> Workings:
        return workings.work_out(self._choice(view))

    def working(self, view: HandView, action: Action) -> BankOrRoll | None:
        return None if view.hand.stopped else self._choice(view)

    def _choice(self, view: HandView) -> BankOrRoll:
        return self._facing(*self._face_and_turn(view))

    def _face_and_turn(self, view: HandView) -> tuple[int, int]:
        return int(view.hand.held), self.rolls if view.hand.stopped else view.hand.turn

    def _facing(self, face: int, turn: int) -> BankOrRoll:
        return BankOrRoll(face, turn, self.prizes, self.cost, self.scale, self.plan, self.rival)
