"""Lesson 1: expected value and a fair price."""

from collections.abc import Sequence
from functools import cache

from ...core.figures import money, number
from ...core.messages import say
from ...dice.game import Dice
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from .steps import CHOICES_ONLY, HOLD_BACK, PREDICT, ask_choice, ask_number, ask_why, lesson_homework, on_paper

STALL_PRICE = 4
GOES = 600


@cache
def plan() -> LessonPlan:
    one_roll = Dice(rolls=1).analyse().start_worth
    two_rolls = Dice(rolls=2).analyse().start_worth
    return LessonPlan(
        say("Expected value and a fair price"),
        (
            say("Find an expected value from a probability distribution."),
            say("Decide whether a game is fair, and find its fair price."),
        ),
        (*_one_roll(one_roll), *_two_rolls(one_roll, two_rolls)),
        {
            say("You cannot expect {worth}: no face shows it.", worth=one_roll): say(
                "It is the average of many goes, and need not be a possible result."
            ),
            say("A game is fair if I win half the time."): say("How much you win counts, as well as how often."),
            say("Two rolls are worth twice as much."): say(
                "Only one is paid. The second adds only the right to refuse."
            ),
        },
        game=Dice.key,
        topics=(say("expected value"), say("probability distribution"), say("fair game"), say("fair price")),
        homework=(lesson_homework(say("What is a roll worth?"), Dice.key, "last-roll", "one-more", "backwards"),),
    )


def _one_roll(worth: float) -> Sequence[PlanStep]:
    stall = say("The stall")
    return (
        ask_number(
            3,
            PREDICT,
            say("A die pays {one} a spot. What is the most that you would pay for one roll?", one=money(1, 0)),
            HOLD_BACK,
        ),
        PlanStep(
            8,
            say("Roll real dice"),
            ActivityType.NOTE,
            say("Each pair needs a die and a tally sheet. List their averages on the board: where do they cluster?"),
            say("Roll 30 times, and tally the faces. What did a roll pay, on average?"),
        ),
        ask_number(
            7,
            say("Without rolling"),
            say(
                "Imagine {goes} rolls. How often should each face come up? So what does a roll pay, on average?",
                goes=GOES,
            ),
            say(
                "List each face with its chance: a probability distribution. Multiply and add to get {worth}. "
                "Only now name it: the expected value.",
                worth=money(worth),
            ),
            number(worth, 1),
        ),
        ask_choice(
            5,
            say("Who gains?"),
            say("A stall charges {price} a roll. Who gains in the long run?", price=money(STALL_PRICE, 0)),
            (say("The players"), stall, say("Neither")),
            say(
                "The stall gains {gain} a roll. Ask which price favours nobody: that is the fair price, and makes it a "
                "fair game.",
                gain=money(STALL_PRICE - worth),
            ),
            stall,
        ),
    )


def _two_rolls(one_roll: float, worth: float) -> Sequence[PlanStep]:
    return (
        PlanStep(
            6,
            say("A second chance"),
            ActivityType.PLAY,
            HOLD_BACK,
            say("Now you may refuse the first roll. Which faces do you bank?"),
            {"rolls": "2", "rounds": "8", **CHOICES_ONLY},
        ),
        ask_why(
            5,
            say("Find the rule"),
            say("Which first rolls should you bank, and why?"),
            say(
                "Project two or three reasons. Draw out the comparison: bank a face if it beats {worth}, "
                "which is what rolling on is worth.",
                worth=money(one_roll),
            ),
        ),
        ask_number(
            8,
            say("Price the second chance"),
            say("What is the fair price of the game with two rolls?"),
            say(
                "In pairs, write what each first roll is worth to a good player. Faces 1 to 3 are each worth {one}, "
                "so the six average {two}. Compare that with their first predictions.",
                one=money(one_roll),
                two=money(worth),
            ),
            number(worth, 2),
        ),
        on_paper(8, say("Watch for averaging the prizes without their probabilities.")),
    )
