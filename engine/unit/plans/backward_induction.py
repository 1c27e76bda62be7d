"""Lesson 3: decision trees and backward induction."""

from functools import cache

from ...core.figures import money, number
from ...core.messages import say
from ...core.strategies import EQUILIBRIUM
from ...dice.game import Dice
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from .steps import CHOICES_ONLY, HOLD_BACK, PREDICT, ask_number, lesson_homework, on_paper, positions_homework


@cache
def plan() -> LessonPlan:
    game = Dice()
    worth = {rolls: Dice(rolls=rolls).analyse().start_worth for rolls in range(1, game.rolls + 1)}
    early_five = {"roll": "1", "face": "5"}
    steps = (
        ask_number(
            3, PREDICT, say("You may roll up to six times, and bank one face. What is the fair price?"), HOLD_BACK
        ),
        PlanStep(
            7,
            say("Play on instinct"),
            ActivityType.PLAY,
            HOLD_BACK,
            say("Did you bank the same faces early and late?"),
            {"rounds": "6", "deals": "same", **CHOICES_ONLY},
        ),
        PlanStep(
            3,
            say("A 5 on the first roll"),
            ActivityType.ASK,
            say("Show the votes and write them down, but do not reveal. You will come back to this."),
            say("What would you need to know, to be sure?"),
            early_five,
        ),
        PlanStep(
            8,
            say("Draw the last two rolls"),
            ActivityType.NOTE,
            say(
                "A tree diagram with choices in it is a decision tree. At a chance node, average; at a decision node, "
                "take the best. The last roll is worth {one}, and the last two {two}.",
                one=money(worth[1]),
                two=money(worth[2]),
            ),
            say(
                "Draw a tree: circles for rolls, squares for choices. Where can you first write what a branch is worth?"
            ),
        ),
        ask_number(
            7,
            say("One step back"),
            say("What is the game worth with three rolls?"),
            say(
                "Faces 1 to 4 are swapped for {two}, so the six average {three}. Working from the end like this is "
                "backward induction.",
                two=money(worth[2]),
                three=money(worth[3]),
            ),
            number(worth[3], 2),
            number(0.01, 2),
        ),
        PlanStep(
            9,
            say("The same 5 again"),
            ActivityType.ASK,
            say(
                "Let pairs work back before they vote. Four rolls are worth {four}, and five {five}: so roll on. "
                "Compare with the first vote, but leave the reveal: it shows the next step’s answer.",
                four=money(worth[4]),
                five=money(worth[5]),
            ),
            say("Keep stepping back. What are the five rolls to come worth?"),
            early_five,
        ),
        PlanStep(
            5,
            say("The whole game"),
            ActivityType.LAB,
            say(
                "Have them call each step before you show it. The optimal strategy is to {rule}, and the game is "
                "worth {six}. Whose prediction was closest?",
                rule=game.name_strategy(EQUILIBRIUM),
                six=money(worth[6]),
            ),
            say("Why does the face that you will settle for fall as the rolls run out?"),
            {"step": "1"},
            page="backwards",
        ),
        on_paper(8, say("Watch for starting at the first roll, and for averaging at a choice.")),
    )
    return LessonPlan(
        say("Decision trees and backward induction"),
        (say("Draw a decision tree, and fold it back."), say("Solve a chain of choices by starting at its end.")),
        steps,
        game.lesson_plan().misconceptions,
        game=Dice.key,
        topics=(say("tree diagram"), say("decision tree"), say("backward induction"), say("optimal strategy")),
        homework=(
            positions_homework(say("Bank or roll on?"), "dice?sides=8&rolls=4"),
            lesson_homework(say("Working backwards"), Dice.key, "three", "five", "fair", "transfer"),
        ),
    )
