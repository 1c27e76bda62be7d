"""The questions, sums and sketches that the steps of the dice lesson share."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.fields import Field, FieldKind
from ...core.figures import money, number
from ...core.messages import say, sentences
from ...core.scale import Scale
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Number, Reply, Sketch, brief, known_slip
from .. import bank_rule
from ..solved import SolvedDice

cash = Scale(cash=True).show
MONEY = Field("answer", say("Your answer"), 0, 100, FieldKind.MONEY)
A_CENT = 0.0101
_A_FEW_CENTS = 0.06


class Payout(NamedTuple):
    """What one face brings, and the choice that gets it."""

    face: int
    amount: str
    choice: str = ""
    picked: bool = False


def amount_question(prompt: str, worth: float, slips: Sequence[tuple[float, str]], method: str) -> Number:
    """Asks for `worth` to the cent. A wrong amount gets the words of its slip, or else the `method`."""

    def miss(amount: float) -> str:
        if abs(amount - worth) < _A_FEW_CENTS:
            return say("{amount} is close, but not to two decimal places.", amount=cash(amount))
        if amount < worth:
            return say("{amount} is low.", amount=cash(amount))
        return say("{amount} is high.", amount=cash(amount))

    def judge(amount: float) -> Reply:
        if abs(amount - worth) < A_CENT:
            return Reply(say("It comes to {worth}.", worth=cash(worth)), right=True)
        return Reply(known_slip(amount, slips, A_CENT) or sentences(miss(amount), method))

    return Number(prompt, MONEY, number(worth, 2), judge)


def face_question(game: SolvedDice, roll_on: float, slips: Sequence[tuple[int, str]]) -> Number:
    """Asks for the lowest face to bank at the last choice, where rolling on is worth `roll_on`."""
    best = game.rule(EQUILIBRIUM)[-1].face

    def judge(face: int) -> Reply:
        if face == best:
            words = say(
                "{best} beats {roll_on}, and {lower} does not.",
                best=money(best, 0),
                roll_on=cash(roll_on),
                lower=money(best - 1, 0),
            )
            return Reply(words, right=True)
        if face < best:
            fault = say(
                "Then you would settle for {amount}, when rolling on brings more on average.", amount=money(face, 0)
            )
        else:
            fault = say(
                "Then you would give up a sure {amount} for a roll that brings less on average.",
                amount=money(face - 1, 0),
            )
        method = say("Compare each face with what rolling on is worth.")
        return Reply(known_slip(face, slips, 0) or sentences(fault, method))

    field = Field("answer", say("The face"), 1, game.sides)
    return Number(say("What is the lowest face that you should bank?"), field, str(best), judge)


def faces_of(game: SolvedDice) -> range:
    """The numbers on the die."""
    return range(1, game.sides + 1)


def worth_of(game: SolvedDice, rolls: int) -> float:
    """The dollars that so many rolls of this die bring on average, when played perfectly."""
    return float(bank_rule.solve_cash(game.sides, rolls, game.cost)[1][0])


def payouts_sketch(game: SolvedDice, roll_on: float | None) -> Sketch:
    """Each face, with what it brings when rolling on is worth `roll_on`. None leaves that to the learner."""
    return Sketch("payouts", {"payouts": [_payout(face, roll_on) for face in faces_of(game)], "sides": game.sides})


def induction_sketch(game: SolvedDice, rolls: int) -> Sketch:
    """The algebra of working backwards: the worth of each number of rolls, as a fraction and as a decimal."""
    worths = reversed(bank_rule.solve_cash(game.sides, rolls)[1])
    lines = [(worth, "=" if (100 * worth).denominator == 1 else "≈", brief(float(worth), 5)) for worth in worths]
    return Sketch("induction", {"sides": game.sides, "lines": lines})


def _payout(face: int, roll_on: float | None) -> Payout:
    if roll_on is None:
        return Payout(face, "?")
    if not roll_on:
        return Payout(face, money(face, 0))
    if face >= roll_on:
        return Payout(face, money(face, 0), say("bank"), picked=True)
    return Payout(face, cash(roll_on), say("roll on"))
