"""Expected value and a fair price."""

from dataclasses import replace

import numpy as np

from ...core.chart import Grid
from ...core.figures import money
from ...core.messages import say
from ...dice.bank_rule import table_worths
from ...dice.game import Dice
from ..worksheet import BLANK, Exercise, Numbers, Worksheet, fraction, worked
from .backward_induction import bank_and_price, step_back

ORDINARY = Dice().sides


def worksheet(numbers: Numbers) -> Worksheet:
    sides = numbers.pick("sides", (8, 10, 12, 20))
    exercises = (_one_roll(sides), _stall(numbers, sides), _prizes(numbers), _fair_prize(numbers), _two_rolls(sides))
    return Worksheet(say("Every die is fair, and its faces are numbered from 1 up."), exercises)


def _one_roll(sides: int) -> Exercise:
    worth = money(Dice(sides, 1).analyse().start_worth)
    total = sum(range(1, sides + 1))
    average = worked(say("The faces are equally likely, so average them."), total, "÷", sides, "=", worth)
    prompt = say(
        "A die with {sides} sides pays {one} a spot. Find the expected value of one roll.", sides=sides, one=money(1, 0)
    )
    return Exercise(prompt, worth, (average,))


def _stall(numbers: Numbers, sides: int) -> Exercise:
    worth = Dice(sides, 1).analyse().start_worth
    price = worth + numbers.pick("markup", (0.5, 1.5, 2.5))
    goes = numbers.pick("goes", (40, 60, 80, 120, 140))
    loss = money(goes * (price - worth), 0)
    return Exercise(
        say(
            "A stall charges {price} for that roll. Is it fair? What do you expect to gain or lose in {goes} goes?",
            price=money(price, 0),
            goes=goes,
        ),
        say("It is not fair. You expect to lose {loss}.", loss=loss),
        (
            worked(
                say("Compare the price with the expected value."),
                goes,
                f"× ({money(price, 0)} − {money(worth)}) =",
                loss,
            ),
        ),
    )


def _prizes(numbers: Numbers) -> Exercise:
    small = numbers.pick("small prize", (3, 6, 9))
    big = numbers.pick("big prize", (12, 18, 24, 30))
    prizes = [0, 0, 0, small, small, big]
    ways = {prize: prizes.count(prize) for prize in prizes}
    chances = [fraction(count, ORDINARY) for count in ways.values()]
    worth = money(table_worths((), np.array(prizes, dtype=float))[0])
    filled = Grid("", (say("Prize"), *(money(prize, 0) for prize in ways)), [(say("Probability"), *chances)])
    terms = " + ".join(f"{chance} × {prize}" for chance, prize in zip(chances, ways, strict=True))
    return Exercise(
        say(
            "An ordinary die pays {big} for a 6, {small} for a 4 or a 5, and otherwise nothing. "
            "Complete the table, and find the fair price.",
            big=money(big, 0),
            small=money(small, 0),
        ),
        worth,
        (worked(say("Multiply each prize by its probability, and add."), terms, "=", worth),),
        table=replace(filled, rows=[(say("Probability"), *[BLANK] * len(ways))]),
        filled=filled,
    )


def _fair_prize(numbers: Numbers) -> Exercise:
    price = numbers.pick("price", (2, 3, 4, 5, 7))
    total = numbers.pick("total", (4, 5, 9, 10))
    ways = sum(1 <= total - face <= ORDINARY for face in range(1, ORDINARY + 1))
    chance = fraction(ways, ORDINARY**2)
    prize = money(price * ORDINARY**2 / ways, 0)
    return Exercise(
        say(
            "You pay {price} to roll two ordinary dice, and win a prize if they add up to {total}. "
            "What prize makes the game fair?",
            price=money(price, 0),
            total=total,
        ),
        prize,
        (
            worked(
                say("The prize times its probability must equal the price."), money(price, 0), "÷", chance, "=", prize
            ),
        ),
    )


def _two_rolls(sides: int) -> Exercise:
    game = Dice(sides, 2)
    return Exercise(
        say(
            "Now you may refuse the first roll of the die with {sides} sides, and take a second instead. "
            "Which faces do you bank? Find the fair price.",
            sides=sides,
        ),
        bank_and_price(game),
        (step_back(game),),
        roomy=True,
    )
