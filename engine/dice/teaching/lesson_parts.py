"""The questions, sums and sketches that the steps of the dice lesson share."""

from collections.abc import Sequence

from ...core.fields import Field, FieldKind
from ...core.scale import Scale
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Number, Reply, Sketch, known_slip
from .. import bank_rule
from ..solved import SolvedDice

cash = Scale(cash=True).show
MONEY = Field("answer", "Your answer", 0, 100, FieldKind.MONEY)
A_CENT = 0.0101


def amount_question(prompt: str, worth: float, slips: Sequence[tuple[float, str]], method: str) -> Number:
    def judge(amount: float) -> Reply:
        if abs(amount - worth) < A_CENT:
            return Reply(f"It comes to {cash(worth)}.", True)
        miss = "close, but not to the cent" if abs(amount - worth) < 0.06 else "low" if amount < worth else "high"
        return Reply(known_slip(amount, slips, A_CENT) or f"{cash(amount)} is {miss}. {method}")

    return Number(prompt, MONEY, f"{worth:.2f}", judge)


def face_question(game: SolvedDice, roll_on: float, slips: list[tuple[int, str]]) -> Number:
    best = game.rule(EQUILIBRIUM)[-1].face

    def judge(face: int) -> Reply:
        if face == best:
            return Reply(f"${best} beats {cash(roll_on)}, and ${best - 1} does not.", True)
        fault = (
            f"Then you would settle for ${face}, when rolling on brings more on average."
            if face < best
            else f"Then you would give up a sure ${face - 1} for a roll that brings less on average."
        )
        return Reply(known_slip(face, slips, 0) or f"{fault} Compare each face with what rolling on is worth.")

    field = Field("answer", "The face", 1, game.sides)
    return Number("What is the lowest face that you should bank?", field, str(best), judge)


def faces_of(game: SolvedDice) -> range:
    return range(1, game.sides + 1)


def worth_of(game: SolvedDice, rolls: int) -> float:
    return float(bank_rule.solve_cash(game.sides, rolls, game.cost)[1][0])


def payouts_sketch(game: SolvedDice, roll_on: float | None) -> Sketch:
    """Each face, with what it brings when rolling on is worth `roll_on`. None leaves that to the learner."""
    if roll_on is None:
        return Sketch("payouts", {"faces": [(face, "?", "") for face in faces_of(game)]})
    choice = "bank" if roll_on else ""
    faces = [
        (face, f"${face}", choice) if face >= roll_on else (face, cash(roll_on), "roll on") for face in faces_of(game)
    ]
    return Sketch("payouts", {"faces": faces})


def induction_sketch(game: SolvedDice, rolls: int) -> Sketch:
    return Sketch("induction", {"sides": game.sides, "worths": bank_rule.solve_cash(game.sides, rolls)[1][::-1]})
