"""The dice lesson: its order, and the opening steps, which start from the last roll."""

from ...core.figures import money
from ...core.messages import say, say_count, sentences
from ...teaching.lesson import Insight, Number, Puzzle, Reply, Stage, Step, brief
from ..rules import a_face
from ..solved import SolvedDice
from .habits import CASH_IN_DUEL, EARLY, IGNORES_FEE, LATE, ONE_BAR
from .lesson_backwards import fair_price, good_face, three_rolls, two_rolls
from .lesson_parts import (
    MONEY,
    amount_question,
    cash,
    face_question,
    faces_of,
    induction_sketch,
    payouts_sketch,
    worth_of,
)
from .lesson_variants import cash_or_glory, new_rules


def _price(game: SolvedDice) -> Puzzle:
    def judge(offer: float) -> Reply:
        if offer >= game.sides:
            words = say(
                "Generous! The top prize is {prize}, so at {offer} you could never come out ahead.",
                prize=money(game.sides, 0),
                offer=cash(offer),
            )
        elif offer < 1:
            words = say(
                "At {offer} you could not lose, as even the worst face pays more. No stall would agree!",
                offer=cash(offer),
            )
        else:
            words = say(
                "At {offer}, you come out ahead whenever you bank {face} or better.",
                offer=cash(offer),
                face=a_face(int(offer) + 1),
            )
        return Reply(words, right=True)

    story = sentences(say("A stall at the fair offers you this game."), game.describe())
    prompt = say("Go with your gut. What would you pay to play?")
    insight = Insight(
        say(
            "There is one fair price, at which you break even in the long run, and you are about to find it "
            "exactly. I will remember your offer! The whole game is a lot to think about, so here is the trick."
        ),
        say("Start at the end, where there is nothing to decide."),
    )
    return Puzzle(story, Number(prompt, MONEY, brief(worth_of(game, 1)), judge, opinion=True), insight, Stage(game))


def _last_roll(game: SolvedDice) -> Puzzle:
    worth = worth_of(game, 1)
    total = sum(faces_of(game))
    sides = game.sides
    halved = say(
        "That is half of {sides}, but a die starts at 1, not 0. Add up the faces and share them out.", sides=sides
    )
    rounded = say("A little high. An average need not be a face: add all {sides} up and share them out.", sides=sides)
    unshared = say_count(
        "That is the total of all the faces. Now share it among the {count} roll.",
        "That is the total of all the faces. Now share it among the {count} rolls.",
        sides,
    )
    best_case = say_count(
        "That is the best case, and it comes once in {count} roll. Count the other faces too.",
        "That is the best case, and it comes once in {count} rolls. Count the other faces too.",
        sides,
    )
    slips = [(sides // 2, halved), (sides // 2 + 1, rounded), (total, unshared), (sides, best_case)]
    method = say_count(
        "In {count} typical roll each face comes up once. What is their total, shared among {count}?",
        "In {count} typical rolls each face comes up once. What is their total, shared among {count}?",
        sides,
    )
    story = say(
        "You are down to the last roll, and must bank whatever comes. Every face is equally likely. "
        "Imagine being here thousands of times."
    )
    question = amount_question(say("What does the last roll pay on average?"), worth, slips, method)
    insight = Insight(
        say(
            "The faces add up to {total}, and {total} ÷ {sides} = {worth:g}. No roll ever pays that, but it is "
            "what each brings in the long run. It is called the expected value, or just what the roll is worth.",
            total=total,
            sides=sides,
            worth=worth,
        ),
        say("One roll is worth {worth}.", worth=cash(worth)),
        algebra=induction_sketch(game, 1),
    )
    return Puzzle(story, question, insight, sketch=payouts_sketch(game, 0))


def _one_more(game: SolvedDice) -> Puzzle:
    worth = worth_of(game, 1)
    story = say(
        "Step back to roll {roll}. Now there is a choice: bank the face that you see, or trade it for the "
        "last roll, which is worth {worth}.",
        roll=game.rolls - 1,
        worth=cash(worth),
    )
    insight = Insight(
        say(
            "Treat the last roll as if it were {worth} in cash, and take the larger amount. You will sometimes "
            "be unlucky, but no other choice pays more in the long run.",
            worth=cash(worth),
        ),
        say("Bank a face if it beats what rolling on is worth."),
        sketch=payouts_sketch(game, worth),
    )
    return Puzzle(story, face_question(game, worth, []), insight, sketch=payouts_sketch(game, 0))


LESSON = (
    Step("price", say("What would you pay?"), _price),
    Step("last-roll", say("The last roll"), _last_roll),
    Step("one-more", say("Bank, or roll once more?"), _one_more, (EARLY, LATE)),
    Step("backwards", say("Working backwards"), two_rolls),
    Step("three", say("Another step back"), three_rolls, (EARLY, LATE)),
    Step("five", say("Too good to give up?"), good_face, (EARLY, LATE, ONE_BAR)),
    Step("fair", say("The fair price"), fair_price),
    Step("duel", say("Cash or glory"), cash_or_glory, (CASH_IN_DUEL,)),
    Step("transfer", say("New rules"), new_rules, (IGNORES_FEE,)),
)
