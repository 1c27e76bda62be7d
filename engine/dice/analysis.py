"""The coach's view of the dice: worths, words and the picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.arrays import Floats
from ..core.chart import Axis, Chart, Series
from ..core.figures import money
from ..core.messages import say, say_count, sentences
from ..core.rules import Action
from ..core.scale import TIE, Scale
from ..core.solver import Analysis
from ..core.stopping import HandView
from . import bank_rule
from .rules import BANK, ROLL, a_face, price


@dataclass(frozen=True)
class BankOrRoll:
    """The working. `roll_later` is the worth of rolling on after the next roll, or None if that roll is the last."""

    sides: int
    cost: float
    duel: bool
    bank: float
    roll: float
    roll_later: float | None


class DiceAnalysis(Analysis[HandView]):
    """One seat's prospects, where `prizes` has the worth of banking each face and an extra roll costs `cost`."""

    def __init__(self, prizes: Floats, rolls: int, cost: float, scale: Scale) -> None:
        self.prizes: list[float] = prizes.tolist()
        self.rolls = rolls
        self.cost = cost
        self.scale = scale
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
        left = self.rolls - view.hand.turn
        face = int(view.hand.held)
        if not self.scale.cash:
            return say_count(
                "How often does your rival beat {face}? Could you do better with {count} more roll?",
                "How often does your rival beat {face}? Could you do better with {count} more rolls?",
                left,
                face=a_face(face),
            )
        if self.cost:
            fresh_game = say_count(
                "What would a fresh game of {count} roll pay on average, after fees?",
                "What would a fresh game of {count} rolls pay on average, after fees?",
                left,
            )
        else:
            fresh_game = say_count(
                "What would a fresh game of {count} roll pay on average?",
                "What would a fresh game of {count} rolls pay on average?",
                left,
            )
        return sentences(fresh_game, say("More than the {prize} in hand?", prize=money(face, 0)))

    def explain(self, view: HandView, action: Action) -> str:
        face = int(view.hand.held)
        values = self.values(view)
        if ROLL not in values:
            return self._last_roll(face, values[BANK])
        counts = self._counts(face, values[BANK], values[ROLL])
        return sentences(counts, self._reason(view, values[BANK] - values[ROLL]))

    def _last_roll(self, face: int, worth: float) -> str:
        if self.scale.cash:
            return say(
                "The last roll must be banked, and {face} pays {prize}.", face=a_face(face), prize=money(face, 0)
            )
        wins = self.scale.quote(worth)
        return say("The last roll must be banked, and {face} wins {wins} duels in 100.", face=a_face(face), wins=wins)

    def _counts(self, face: int, if_banked: float, if_rolled: float) -> str:
        bank, roll = self.scale.pair(if_banked, if_rolled)
        if not self.scale.cash:
            wins = {"face": face, "bank": bank, "roll": roll}
            return say("Out of 100 duels, banking the {face} wins {bank} and rolling on wins {roll}.", **wins)
        if self.cost:
            return say("Banking pays {bank} and rolling on averages {roll} after fees.", bank=money(face, 0), roll=roll)
        return say("Banking pays {bank} and rolling on averages {roll}.", bank=money(face, 0), roll=roll)

    def _reason(self, view: HandView, lead: float) -> str:
        """`lead` is how much more banking is worth than rolling on."""
        face = int(view.hand.held)
        left = self.rolls - view.hand.turn
        if face == len(self.prizes):
            return say("No roll can beat the top face.")
        if abs(lead) <= TIE * self.scale.span:
            return say("It is a dead heat.")
        if lead < 0 and self.scale.cash:
            return say_count(
                "With {count} more chance to do better, settle only for {target}.",
                "With {count} more chances to do better, settle only for {target}.",
                left,
                target=self._target(view),
            )
        if lead < 0:
            return say_count(
                "To beat this rival with {count} roll left, settle only for {target}.",
                "To beat this rival with {count} rolls left, settle only for {target}.",
                left,
                target=self._target(view),
            )
        if lead < self.cost:
            return say("The {fee} fee for the next roll tips it towards banking.", fee=price(self.cost))
        return say_count(
            "With {count} roll left, chasing more than {face} is not worth the risk.",
            "With {count} rolls left, chasing more than {face} is not worth the risk.",
            left,
            face=a_face(face),
        )

    def _target(self, view: HandView) -> str:
        face = self.plan.rule[view.hand.turn - 1].face
        return a_face(face) if face == len(self.prizes) else say("{face} or more", face=face)

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        face = int(view.hand.held)
        bank = self.values(view)[BANK]
        rolls = Axis(say("Roll"), 0.5, self.rolls - 0.5, "whole")
        series = (
            Series(say("Roll on"), "bars", self.roll_on, "second"),
            Series(say("Bank the {face}", face=face), "line", ((rolls.low, bank), (rolls.high, bank))),
            Series(say("This roll"), "marker", ((view.hand.turn, bank),), "you"),
        )
        if self.scale.cash:
            worth = Axis(say("Average winnings"), min(0, self.roll_on[-1][1]), len(self.prizes), "cash")
        else:
            worth = Axis(say("Chance to win"), 0, 1, "percent")
        summary = sentences(say("Bank where the line clears the bar."), self._when_to_bank(face, bank))
        return (Chart(say("Bank or roll on?"), summary, rolls, worth, series),)

    def _when_to_bank(self, face: int, bank: float) -> str:
        first = next((roll for roll, worth in self.roll_on if bank >= worth - TIE * self.scale.span), None)
        if first is None:
            return say("{face!c} is worth banking only on the last roll.", face=a_face(face))
        if first == 1:
            return say("{face!c} is worth banking on any roll.", face=a_face(face))
        return say("{face!c} is worth banking from roll {roll} on.", face=a_face(face), roll=first)

    def working(self, view: HandView, action: Action) -> BankOrRoll | None:
        if view.hand.stopped:
            return None
        values = self.values(view)
        roll_later = dict(self.roll_on).get(view.hand.turn + 1)
        return BankOrRoll(len(self.prizes), self.cost, not self.scale.cash, values[BANK], values[ROLL], roll_later)
