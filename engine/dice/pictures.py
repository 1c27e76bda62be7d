"""The coach's pictures of a choice in the dice."""

from collections.abc import Sequence

from ..core.chart import Axis, Chart, Point, Series, SeriesKind, Tone, Unit
from ..core.messages import say, sentences
from ..core.scale import TIE
from .choice import BankOrRoll
from .rules import a_face


def gain_and_loss(choice: BankOrRoll) -> Chart:
    """This position alone."""
    summary = say("Width is how often, and height is how much. Rolling on pays if the gain is the bigger block.")
    return choice.gamble().chart(say("Bank or roll on?"), summary, say("Bank the {face}", face=choice.face))


def every_roll(choice: BankOrRoll, roll_on: Sequence[Point]) -> Chart:
    """This face beside the worth of rolling on from each roll, which shows when to bank it."""
    rolls = Axis(say("Roll"), 0.5, choice.rolls - 0.5, Unit.WHOLE)
    bank = choice.bank
    series = (
        Series(say("Roll on"), SeriesKind.BARS, roll_on, Tone.SECOND),
        Series(say("Bank the {face}", face=choice.face), SeriesKind.LINE, ((rolls.low, bank), (rolls.high, bank))),
        Series(say("This roll"), SeriesKind.MARKER, ((choice.turn, bank),), Tone.YOU),
    )
    if choice.duel:
        worth = Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
    else:
        worth = Axis(say("Average winnings"), min(0, roll_on[-1][1]), choice.sides, Unit.CASH)
    summary = sentences(say("Bank where the line clears the bar."), _when_to_bank(choice, roll_on))
    return Chart(say("Bank or roll on?"), summary, rolls, worth, series)


def _when_to_bank(choice: BankOrRoll, roll_on: Sequence[Point]) -> str:
    face = a_face(choice.face)
    first = next((roll for roll, worth in roll_on if choice.bank >= worth - TIE * choice.scale.span), None)
    if first is None:
        return say("{face!c} is worth banking only on the last roll.", face=face)
    if first == 1:
        return say("{face!c} is worth banking on any roll.", face=face)
    return say("{face!c} is worth banking from roll {roll} on.", face=face, roll=first)
