"""Where the dice's worths come from, in arithmetic alone."""

from math import prod

from ..core import sums
from ..core.figures import money, number
from ..core.messages import say, say_count, sentences
from ..core.sums import chance, equation
from ..core.workings import Part, Step, Workings
from .bank_rule import Threshold
from .choice import BankOrRoll
from .estimate import estimate_steps
from .fold_back import MOST_ROLLS, fold_back
from .rules import a_face, price


def work_out(choice: BankOrRoll) -> Workings:
    banking = _banking_in_a_duel(choice) if choice.duel else _banking_for_cash(choice)
    if not choice.left:
        return Workings((banking,))
    return Workings((banking, _rolling(choice)), estimate_steps(choice), (fold_back(choice),))


def _banking_for_cash(choice: BankOrRoll) -> Part:
    paid = say("Fees already paid are gone either way, so leave them out.") if choice.cost and choice.turn > 1 else ""
    step = Step(sentences(say("The face is paid in cash, for certain."), paid))
    return Part(say("Banking pays {prize}", prize=money(choice.face, 0)), (step,))


def _banking_in_a_duel(choice: BankOrRoll) -> Part:
    face = choice.face
    banked = [roll.chances(choice.sides) for roll in (*choice.rival, Threshold(1))]
    passes = [1 - float(banks.mean()) for banks in banked]
    beaten = [float(banks[: face - 1].sum() + banks[face - 1] / 2) for banks in banked]

    def describe(passed: int) -> str:
        faces = say("{beaten:.4g} of its {sides} faces", beaten=beaten[passed], sides=choice.sides)
        if not passed:
            first = chance(beaten[0] / choice.sides)
            return say("It banks a losing face on its first roll: {faces}, or {chance}.", faces=faces, chance=first)
        return say_count(
            "It rolls on once ({reach} of duels), then banks a losing face ({faces}).",
            "It rolls on {count} times ({reach} of duels), then banks a losing face ({faces}).",
            passed,
            reach=chance(prod(passes[:passed])),
            faces=faces,
        )

    opening = say(
        "Go through the ways in which the rival can lose to {face}. A tie counts as half a face.", face=a_face(face)
    )
    ways = sums.add_ways(passes, [count / choice.sides for count in beaten], describe)
    title = say("Banking the {face} wins {chance}", face=face, chance=chance(choice.bank))
    return Part(title, (Step(opening), *ways))


def _rolling(choice: BankOrRoll) -> Part:
    """From the last roll backwards. A long game shows its first two steps and its last."""
    left = choice.left
    if left <= MOST_ROLLS:
        steps = [_fold(choice, rolls) for rolls in range(1, left + 1)]
    else:
        worth = _write(choice, choice.roll_with(left - 1))
        skip = say("Carry on like that, and {count} rolls are worth {worth}.", count=left - 1, worth=worth)
        steps = [_fold(choice, 1), _fold(choice, 2), Step(skip), _fold(choice, left)]
    if choice.duel:
        return Part(say("Rolling on wins {chance}", chance=chance(choice.roll)), steps)
    return Part(say("Rolling on averages {worth}", worth=money(choice.roll, 2)), steps)


def _fold(choice: BankOrRoll, left: int) -> Step:
    """The worth of rolling on with `left` rolls to go, from that with one fewer."""
    if left == 1:
        return _last_roll(choice)
    floor = choice.roll_with(left - 1)
    swap = say(
        "With {count} rolls, a poor face can be swapped for {floor}. Average again.",
        count=left,
        floor=_write(choice, floor),
    )
    grouped = left == 2 and _is_big(choice)
    words = sentences(swap, say("Many faces are written as their count times their average.") if grouped else "")
    return Step(words, _less_fee(choice, _average(choice, floor), left))


def _last_roll(choice: BankOrRoll) -> Step:
    words = sentences(
        say("Start from the end. The last roll must be banked, so it is worth the average of all the faces."),
        say("What each face wins is found as above.") if choice.duel else "",
        say("Each roll costs its fee.") if choice.cost else "",
    )
    if _is_big(choice) and choice.duel:
        return Step(sentences(words, say("They average {chance}.", chance=chance(choice.roll_with(1)))))
    return Step(words, _less_fee(choice, f"(1 + {choice.sides}) ÷ 2" if _is_big(choice) else _average(choice), 1))


def _average(choice: BankOrRoll, floor: float | None = None) -> str:
    return sums.average(choice.prizes, chance if choice.duel else _dollars, floor)


def _less_fee(choice: BankOrRoll, average: str, left: int) -> str:
    expression = f"{average} − {price(choice.cost)}" if choice.cost else average
    return equation(expression, _write(choice, choice.roll_with(left)))


def _is_big(choice: BankOrRoll) -> bool:
    return choice.sides > sums.MOST_TERMS


def _write(choice: BankOrRoll, worth: float) -> str:
    return chance(worth) if choice.duel else money(worth, 2)


def _dollars(amount: float) -> str:
    return number(amount, 0 if amount.is_integer() else 2)
