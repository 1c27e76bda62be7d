"""The coach's view of the dice: worths, words and the picture."""

from collections.abc import Sequence

from engine.chart import Axis, Chart, Series
from engine.dice import bank_rule
from engine.dice.bank_rule import Vector
from engine.protocol import Action, Analysis
from engine.scale import TIE, Scale, plural
from engine.stopping import HandView

BANK, ROLL = "bank", "roll"


def a_face(face: float) -> str:
    """A face with its article: "a 5", "an 8"."""
    return f"{'an' if face in (8, 11, 18) or 80 <= face < 90 else 'a'} {face:g}"


class DiceAnalysis(Analysis[HandView]):
    def __init__(self, prizes: Vector, rolls: int, cost: float, scale: Scale) -> None:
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
        left = plural(self.rolls - view.hand.turn, "more roll")
        if not self.scale.cash:
            return f"How often does your rival end above {a_face(view.hand.held)}? Could you do better with {left}?"
        fee = ", after the fee" if self.cost else ""
        return f"What would you pay for a new game with {left}{fee}? Is that more than the ${view.hand.held:g} in hand?"

    def explain(self, view: HandView, action: Action) -> str:
        face, values = int(view.hand.held), self.values(view)
        if ROLL not in values:
            return f"The last roll must be banked, and {a_face(face)} is worth {self.scale.show(values[BANK])}."
        bank, roll = self.scale.pair(values[BANK], values[ROLL])
        if self.scale.cash:
            fee = " after fees" if self.cost else ""
            counts = f"Banking pays ${face} and rolling on averages {roll}{fee}"
        else:
            counts = f"Out of 100 duels like this, banking the {face} wins {bank} and rolling on wins {roll}"
        return f"{counts}: {self._reason(view, values[BANK] - values[ROLL])}."

    def _reason(self, view: HandView, lead: float) -> str:
        face, sides, left = int(view.hand.held), len(self.prizes), self.rolls - view.hand.turn
        if face == sides:
            return "no roll can beat the top face"
        if abs(lead) <= TIE * self.scale.span:
            return "it is a dead heat"
        rolls = plural(left, "roll")
        higher = 1 - (face / sides) ** left
        odds = f"{100 * higher:.0f} times in 100" if higher < 0.995 else "almost every time"
        if lead < 0:
            return f"with {rolls} left you would see something higher {odds}, so hold out for {self._target(view)}"
        if self.cost and lead < self.cost:
            return f"the {self.scale.figure(self.cost)} fee for the next roll tips it towards banking"
        return f"with {rolls} left, the hope of beating {a_face(face)} does not pay for the risk of ending lower"

    def _target(self, view: HandView) -> str:
        face = self.plan.rule[view.hand.turn - 1].face
        return a_face(face) if face == len(self.prizes) else f"{face} or more"

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        face, bank, last = int(view.hand.held), self.values(view)[BANK], self.rolls - 1
        first = next((roll for roll, worth in self.roll_on if bank >= worth - TIE * self.scale.span), None)
        when = "on no roll but the last" if first is None else "on any roll" if first == 1 else f"from roll {first} on"
        summary = f"Rolling on is worth less as the rolls run out. {a_face(face).capitalize()} is worth banking {when}."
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
