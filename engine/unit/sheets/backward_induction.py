"""Decision trees and backward induction."""

from dataclasses import replace

from ...core import sums
from ...core.figures import money
from ...core.messages import say
from ...core.setup import Setup
from ...core.strategies import EQUILIBRIUM
from ...core.workings import Step
from ...dice.game import Dice
from ...dice.rules import ROLL
from ...teaching.lesson import brief
from ..worksheet import Exercise, Numbers, Worksheet, worked
from .positions import exercises_of, posed


def worksheet(numbers: Numbers) -> Worksheet:
    game = Dice(numbers.pick("sides", (8, 10, 12, 14, 16)), rolls=3)
    borderline = game.rule(EQUILIBRIUM)[-1].face
    positions = posed(Setup(game), {"roll": 1, "face": borderline})
    with_fee = replace(game, rolls=2, cost=numbers.pick("fee", (1, 2, 3)))
    return Worksheet(game.describe(), (_tree(game), *exercises_of(positions), _whole_game(game), _fee(with_fee)))


def bank_and_price(game: Dice) -> str:
    faces = game.name_strategy(EQUILIBRIUM)
    return say("{rule!c}. The fair price is {price}.", rule=faces, price=money(game.analyse().start_worth))


def step_back(game: Dice) -> Step:
    """The worth of the game, from that of the game with one roll fewer."""
    roll_on = replace(game, rolls=game.rolls - 1).analyse().start_worth - game.cost
    words = say("Rolling on is worth {worth}. Count each lower face as that, and average.", worth=money(roll_on))
    average = sums.average(range(1, game.sides + 1), brief, roll_on)
    return worked(words, average, "=", money(game.analyse().start_worth))


def _tree(game: Dice) -> Exercise:
    last_two = replace(game, rolls=2)
    folded = game.analyse().work_out(game.view_at({"roll": 1, "face": 1}, 0), ROLL).trees[0]
    rolling_on = folded.branches[-1]
    return Exercise(
        say(
            "You have given up roll 1. Draw a tree diagram for the last two rolls, grouping faces that you play alike. "
            "What are those two rolls worth?"
        ),
        money(last_two.analyse().start_worth),
        (step_back(last_two),),
        trees=(replace(folded, branches=(rolling_on,)),),
        roomy=True,
    )


def _whole_game(game: Dice) -> Exercise:
    prompt = say("Find the lowest face to bank on each roll, and the fair price of the whole game.")
    return Exercise(prompt, bank_and_price(game), (step_back(game),))


def _fee(game: Dice) -> Exercise:
    prompt = say(
        "Now there are only two rolls, and the second costs {fee}. Which faces do you bank? Find the fair price.",
        fee=money(game.cost, 0),
    )
    return Exercise(prompt, bank_and_price(game), (step_back(game),))
