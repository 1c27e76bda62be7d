"""The middle of the dice lesson: stepping back, a roll at a time, to the fair price."""

from dataclasses import replace
from functools import partial

from ...core.fields import Field
from ...core.figures import money
from ...core.messages import say, say_count, sentences
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Insight, Number, Puzzle, Reply, Sketch, lab_scene
from ..rules import BANK, a_face
from ..solved import SolvedDice
from .lab import DiceLab
from .lesson_parts import A_CENT, amount_question, cash, faces_of, induction_sketch, payouts_sketch, worth_of


def two_rolls(game: SolvedDice) -> Puzzle:
    """The first step back, with what each face brings filled in."""
    roll_on = cash(worth_of(game, 1))
    story = say(
        "You have 2 rolls. A high first face you bank. A low one you trade for the last roll, so it is as good as "
        "{roll_on}. The picture shows what each first face brings you.",
        roll_on=roll_on,
    )
    why = say(
        "It is the same sum as for one roll, but with the low faces lifted to {roll_on}. That is what a second chance "
        "is worth. You have just used backward induction: solve the end, then step back.",
        roll_on=roll_on,
    )
    return _step_back(game, 2, story, why, say("2 rolls are worth {worth}.", worth=cash(worth_of(game, 2))))


def three_rolls(game: SolvedDice) -> Puzzle:
    """The same step again, left to the learner."""
    roll_on = worth_of(game, 2)
    story = say(
        "Now take a step by yourself. You have 3 rolls. If you give up the first, you are left with a game of "
        "2 rolls, which is worth {roll_on}. What does each first face bring you?",
        roll_on=cash(roll_on),
    )
    why = say(
        "With 2 rolls to come, even {face} goes back, because {roll_on} beats it. The more rolls you have left, "
        "the fussier you can be.",
        face=a_face(int(roll_on)),
        roll_on=cash(roll_on),
    )
    moral = say("3 rolls are worth {worth}.", worth=cash(worth_of(game, 3)))
    return _step_back(game, 3, story, why, moral, filled_in=False)


def good_face(game: SolvedDice) -> Puzzle:
    """When to bank the second-best face."""
    face = game.sides - 1
    amount = money(face, 0)
    first = next(roll for roll, threshold in enumerate(game.rule(EQUILIBRIUM), 1) if threshold.face <= face)
    roll_on = {roll: cash(worth_of(game, game.rolls - roll)) for roll in range(1, game.rolls)}

    def judge(roll: int) -> Reply:
        if roll == first:
            words = say(
                "On roll {roll}, rolling on is worth {worth}: just under {amount}.",
                roll=roll,
                worth=roll_on[roll],
                amount=amount,
            )
            return Reply(words, right=True)
        if roll < first:
            fault = say_count(
                "It feels too good to give up! But on roll {roll} you still have {count} roll to come, "
                "and it is worth {worth}.",
                "It feels too good to give up! But on roll {roll} you still have {count} rolls to come, "
                "and they are worth {worth}.",
                game.rolls - roll,
                roll=roll,
                worth=roll_on[roll],
            )
        else:
            fault = say(
                "You would bank it then, but why wait? On roll {roll} the rolls still to come are worth only {worth}.",
                roll=roll - 1,
                worth=roll_on[roll - 1],
            )
        return Reply(sentences(fault, say("Is {amount} more than that?", amount=amount)))

    story = sentences(
        say("Keep stepping back, and you get the figures below."),
        say_count("Now play the full game of {count} roll.", "Now play the full game of {count} rolls.", game.rolls),
        say("Up comes {face}. Whether to bank it depends on how many rolls are still to come.", face=a_face(face)),
    )
    prompt = say("What is the earliest roll on which you should bank {face}?", face=a_face(face))
    question = Number(prompt, Field("answer", say("The roll"), 1, game.rolls), str(first), judge)
    insight = Insight(
        say(
            "On roll {roll} the rest of the game is worth {before}, so the {face} goes back. "
            "One roll later it is worth {after}, so the same {face} is banked. "
            "The face did not change: your alternative did.",
            roll=first - 1,
            before=roll_on[first - 1],
            after=roll_on[first],
            face=face,
        ),
        DiceLab(game).solution_words(),
        game.analyse().pictures(game.view_at({"roll": first, "face": face}, 0), BANK),
    )
    return Puzzle(story, question, insight, sketch=Sketch("ladder", {"worths": list(reversed(roll_on.values()))}))


def fair_price(game: SolvedDice) -> Puzzle:
    """The last step back, which prices the whole game."""
    story = sentences(
        say("Back to the stall, for one last step."),
        say_count(
            "On the first of {count} roll you bank only the top face.",
            "On the first of {count} rolls you bank only the top face.",
            game.rolls,
        ),
        say_count(
            "Anything else you trade for the other {count} roll, which is worth {roll_on}.",
            "Anything else you trade for the other {count} rolls, which are worth {roll_on}.",
            game.rolls - 1,
            roll_on=cash(worth_of(game, game.rolls - 1)),
        ),
    )
    why = say("Pay less and you profit in the long run. Pay more and the stall does.")
    worth = worth_of(game, game.rolls)
    puzzle = _step_back(game, game.rolls, story, why, say("The fair price is {worth}.", worth=cash(worth)))
    return replace(puzzle, insight=replace(puzzle.insight, recall=partial(_recall_offer, worth)))


def _recall_offer(worth: float, offer: float) -> str:
    if abs(offer - worth) < A_CENT:
        return say("At the start you offered {offer}. Spot on!", offer=cash(offer))
    amounts = {"offer": cash(offer), "gap": cash(abs(worth - offer))}
    if offer < worth:
        return say("At the start you offered {offer}. At that price you would gain {gap} a game on average.", **amounts)
    return say("At the start you offered {offer}. At that price you would lose {gap} a game on average.", **amounts)


def _step_back(game: SolvedDice, rolls: int, story: str, why: str, moral: str, filled_in: bool = True) -> Puzzle:
    """The same sum for any number of rolls."""
    roll_on = worth_of(game, rolls - 1)
    prompt = say_count("What is a game of {count} roll worth?", "What is a game of {count} rolls worth?", rolls)
    method = say(
        "Give each face the better of itself and {roll_on}. Add up all {sides}, and divide by {sides}.",
        roll_on=cash(roll_on),
        sides=game.sides,
    )
    question = amount_question(prompt, worth_of(game, rolls), _slips(game, rolls), method)
    insight = Insight(
        why,
        moral,
        lab_scene(DiceLab(game), "backwards", rolls).charts[1:],
        sketch=None if filled_in else payouts_sketch(game, roll_on),
        algebra=induction_sketch(game, rolls),
    )
    return Puzzle(story, question, insight, sketch=payouts_sketch(game, roll_on if filled_in else None))


def _slips(game: SolvedDice, rolls: int) -> list[tuple[float, str]]:
    """The amounts that likely mistakes lead to, each with its reply."""
    sides = game.sides
    worth = worth_of(game, rolls)
    roll_on = worth_of(game, rolls - 1)
    last = worth_of(game, 1)
    banked = [face for face in faces_of(game) if face >= roll_on]
    given_up = sides - len(banked)
    hindsight = sum(face * (face**rolls - (face - 1) ** rolls) for face in faces_of(game)) / sides**rolls
    only_banked = say_count(
        "That counts only what you bank. {count} time in {sides} you roll on.",
        "That counts only what you bank. {count} times in {sides} you roll on.",
        given_up,
        sides=sides,
    )
    written_off = say(
        "A face that you give up is not worth nothing: you still get {roll_on} from it.", roll_on=cash(roll_on)
    )
    banked_too_low = say("That banks {face}, but rolling on is worth more.", face=a_face(given_up))
    outdated = say("Rolling on is worth {roll_on} now, not {last}.", roll_on=cash(roll_on), last=cash(last))
    return [
        (
            roll_on,
            say("That is what rolling on is worth. You also get to bank a better face, which must add something."),
        ),
        (sum(banked) / len(banked), only_banked),
        (sum(banked) / sides, written_off),
        (worth * sides, say("That is the total for all the faces. Now share it among the {sides}.", sides=sides)),
        (rolls * last, say("You bank only one face, so the rolls do not add up.")),
        (hindsight, say("That would be right if you could go back to your best roll. But a face given up is gone.")),
        (worth - (roll_on - given_up) / sides, banked_too_low),
        (worth - given_up * (roll_on - last) / sides, outdated),
    ]
