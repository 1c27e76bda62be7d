"""The coach's view of the dice: worths, words and the picture."""

from collections.abc import Sequence

from ..core.arrays import Floats
from ..core.chart import Axis, Chart, Series
from ..core.rules import Action
from ..core.scale import TIE, Scale, plural
from ..core.solver import Analysis
from ..core.stopping import HandView
from . import bank_rule
from .rules import BANK, ROLL, a_face, price


class DiceAnalysis(Analysis[HandView]):
    def __init__(self, prizes: Floats, rolls: int, cost: float, scale: Scale) -> None:
        self.prizes: list[float] = prizes.tolist()
        self.rolls, self.cost, self.scale = rolls, cost, scale
        self.plan = bank_rule.best_reply(prizes, rolls, cost)
        self.roll_on = tuple((roll, worth - cost) for roll, worth in enumerate(self.plan.worths[1:], 1))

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
        left, face = self.rolls - view.hand.turn, int(view.hand.held)
        if not self.scale.cash:
            return (
                f"How often does your rival beat {a_face(face)}? Could you do better with {plural(left, 'more roll')}?"
            )
        fee = ", after fees" if self.cost else ""
        return f"What would a fresh game of {plural(left, 'roll')} pay on average{fee}? More than the ${face} in hand?"

    def explain(self, view: HandView, action: Action) -> str:
        face, values = int(view.hand.held), self.values(view)
        if ROLL not in values:
            brings = f"pays ${face}" if self.scale.cash else f"wins {self.scale.quote(values[BANK])} duels in 100"
            return f"The last roll must be banked, and {a_face(face)} {brings}."
        bank, roll = self.scale.pair(values[BANK], values[ROLL])
        if self.scale.cash:
            fee = " after fees" if self.cost else ""
            counts = f"Banking pays ${face} and rolling on averages {roll}{fee}"
        else:
            counts = f"Out of 100 duels, banking the {face} wins {bank} and rolling on wins {roll}"
        return f"{counts}. {self._reason(view, values[BANK] - values[ROLL])}."

    def _reason(self, view: HandView, lead: float) -> str:
        face, left = int(view.hand.held), self.rolls - view.hand.turn
        if face == len(self.prizes):
            return "No roll can beat the top face"
        if abs(lead) <= TIE * self.scale.span:
            return "It is a dead heat"
        if lead < 0 and self.scale.cash:
            return f"With {plural(left, 'more chance')} to do better, settle only for {self._target(view)}"
        if lead < 0:
            return f"To beat this rival with {plural(left, 'roll')} left, settle only for {self._target(view)}"
        if lead < self.cost:
            return f"The {price(self.cost)} fee for the next roll tips it towards banking"
        return f"With {plural(left, 'roll')} left, chasing more than {a_face(face)} is not worth the risk"

    def _target(self, view: HandView) -> str:
        face = self.plan.rule[view.hand.turn - 1].face
        return a_face(face) if face == len(self.prizes) else f"{face} or more"

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        face, bank, last = int(view.hand.held), self.values(view)[BANK], self.rolls - 1
        first = next((roll for roll, worth in self.roll_on if bank >= worth - TIE * self.scale.span), None)
        when = "only on the last roll" if first is None else "on any roll" if first == 1 else f"from roll {first} on"
        summary = f"Bank where the line clears the bar. {a_face(face).capitalize()} is worth banking {when}."
        series = (
            Series("Roll on", "bars", self.roll_on, "second"),
            Series(f"Bank the {face}", "line", ((0.5, bank), (last + 0.5, bank))),
            Series("This roll", "marker", ((view.hand.turn, bank),), "you"),
        )
        if self.scale.cash:
            worth = Axis("Average winnings", min(0, self.roll_on[-1][1]), len(self.prizes), "cash")
        else:
            worth = Axis("Chance to win", 0, 1, "percent")
        return (Chart("Bank or roll on?", summary, Axis("Roll", 0.5, last + 0.5, "whole"), worth, series),)
