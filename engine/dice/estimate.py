"""The dice's worths, roughly and in the head."""

from math import sqrt

from ..core.figures import money, percent
from ..core.messages import say, say_count
from ..core.sums import equation, power
from ..core.workings import Step
from .choice import BankOrRoll
from .rules import price


def roll_on(sides: int, left: int, cost: float = 0) -> float:
    """What rolling on averages for cash, after fees. It is exact for the last roll.

    >>> roll_on(6, 1), roll_on(6, 5)
    (3.5, 5.0)
    """
    return min(_one_fee(sides, left, cost), _endless(sides, cost))


def duel(face: int, sides: int, left: int, rolls: int) -> tuple[float, float]:
    """What banking and rolling on win, if both players ended with the best of their rolls.

    >>> duel(2, 3, 2, 2)
    (0.25, 0.5)
    """
    return ((face - 0.5) / sides) ** rolls, left / (left + rolls)


def estimate_steps(choice: BankOrRoll) -> list[Step]:
    steps = _duel_steps(choice) if choice.duel else _cash_steps(choice)
    return [*steps, Step(say("This is rough, so it can get a close call wrong. The top face needs no sums."))]


def _one_fee(sides: int, left: int, cost: float) -> float:
    return sides * (left + 1) / (left + 3) + 0.5 - cost


def _endless(sides: int, cost: float) -> float:
    """With rolls to spare, waiting pays until the faces above add just one fee: shortfall² ÷ (2 × sides) = cost."""
    return sides + 0.5 - sqrt(2 * sides * cost)


def _cash_steps(choice: BankOrRoll) -> list[Step]:
    sides = choice.sides
    left = choice.left
    climb = say("Rolling on gets about (rolls left + 1) ÷ (rolls left + 3) of the way up the die, plus a half.")
    free = money(_one_fee(sides, left, 0), 2)
    steps = [Step(climb, equation(f"{sides} × {left + 1} ÷ {left + 3} + 0.5", free))]
    if choice.cost:
        fee = price(choice.cost)
        charged = money(_one_fee(sides, left, choice.cost), 2)
        ceiling = equation(f"{sides} + 0.5 − √(2 × {sides} × {fee})", money(_endless(sides, choice.cost), 2))
        steps += [
            Step(say("Take off one fee."), equation(f"{free} − {fee}", charged)),
            Step(say("Fees also set a ceiling, however many rolls are left. Use the lower of the two."), ceiling),
        ]
    worth = money(roll_on(sides, left, choice.cost), 2)
    return [*steps, Step(say("Compare {worth} with the {prize} in hand.", worth=worth, prize=money(choice.face, 0)))]


def _duel_steps(choice: BankOrRoll) -> list[Step]:
    bank, roll = duel(choice.face, choice.sides, choice.left, choice.rolls)
    banking = say(
        "Pretend that both players end with their best roll. Banking must then beat all {count} of the rival’s, "
        "and a tie counts half.",
        count=choice.rolls,
    )
    total = choice.left + choice.rolls
    rolling = say_count(
        "Rolling on adds {count} new roll, and each of the {total} is as likely to be the best.",
        "Rolling on adds {count} new rolls, and each of the {total} is as likely to be the best.",
        choice.left,
        total=total,
    )
    return [
        Step(banking, equation(power(f"({choice.face - 0.5} ÷ {choice.sides})", choice.rolls), percent(bank))),
        Step(rolling, equation(f"{choice.left} ÷ {total}", percent(roll))),
    ]
