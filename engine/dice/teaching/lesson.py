"""The dice lesson: price the game by working backwards, and then see what a duel changes."""

from dataclasses import replace
from functools import partial

from ...core.fields import Field
from ...core.messages import listed
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Number, Puzzle, Reply, Sketch, Stage, Step, lab_scene
from .. import bank_rule
from ..opponents import CASH_RULE
from ..rules import BANK, ROLL, a_face
from ..solved import SolvedDice
from .lab import DiceLab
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


def _price(game: SolvedDice) -> Puzzle:
    def judge(offer: float) -> Reply:
        if offer >= game.sides:
            words = f"Generous! The top prize is ${game.sides}, so at {cash(offer)} you could never come out ahead."
        elif offer < 1:
            words = f"At {cash(offer)} you could not lose, as even the worst face pays more. No stall would agree!"
        else:
            words = f"At {cash(offer)}, you come out ahead whenever you bank {a_face(int(offer) + 1)} or better."
        return Reply(words, True)

    return Puzzle(
        f"A stall at the fair offers you this game. {game.describe()}",
        Number("Go with your gut. What would you pay to play?", MONEY, f"{worth_of(game, 1):g}", judge, opinion=True),
        Insight(
            "There is one fair price, at which you break even in the long run, and you are about to find it to the "
            "cent. Remember your offer! The whole game is a lot to think about, so here is the trick.",
            "Start at the end, where there is nothing to decide.",
        ),
        Stage(game),
    )


def _last_roll(game: SolvedDice) -> Puzzle:
    worth, total, half = worth_of(game, 1), sum(faces_of(game)), game.sides // 2
    slips = [
        (half, f"That is half of {game.sides}, but a die starts at 1, not 0. Add up the faces and share them out."),
        (half + 1, f"A little high. An average need not be a face: add all {game.sides} up and share them out."),
        (total, f"That is the total of all the faces. Now share it among the {game.sides} rolls."),
        (game.sides, f"That is the best case, and it comes once in {game.sides} rolls. Count the other faces too."),
    ]
    method = f"In {game.sides} typical rolls each face comes up once. What is their total, shared among {game.sides}?"
    return Puzzle(
        "You are down to the last roll, and must bank whatever comes. Every face is equally likely. "
        "Imagine being here thousands of times.",
        amount_question("What does the last roll pay on average?", worth, slips, method),
        Insight(
            f"The faces add up to {total}, and {total} ÷ {game.sides} = {worth:g}. No roll ever pays that, but it is "
            "what each brings in the long run. It is called the expected value, or just what the roll is worth.",
            f"One roll is worth {cash(worth)}.",
            algebra=induction_sketch(game, 1),
        ),
        sketch=payouts_sketch(game, 0),
    )


def _one_more(game: SolvedDice) -> Puzzle:
    worth = worth_of(game, 1)
    return Puzzle(
        f"Step back to roll {game.rolls - 1}. Now there is a choice: bank the face that you see, or trade it for the "
        f"last roll, which is worth {cash(worth)}.",
        face_question(game, worth, []),
        Insight(
            f"Treat the last roll as if it were {cash(worth)} in cash, and take the larger amount. You will sometimes "
            "be unlucky, but no other choice pays more in the long run.",
            "Bank a face if it beats what rolling on is worth.",
            sketch=payouts_sketch(game, worth),
        ),
        sketch=payouts_sketch(game, 0),
    )


def _step_back(rolls: int, story: str, why: str, moral: str, game: SolvedDice, filled_in: bool = True) -> Puzzle:
    """The same sum for any number of rolls. `story`, `why` and `moral` may quote the figures in `quoted`."""
    worth, roll_on, faces = worth_of(game, rolls), worth_of(game, rolls - 1), faces_of(game)
    banked, sides = [face for face in faces if face >= roll_on], game.sides
    given_up, last = sides - len(banked), worth_of(game, 1)
    hindsight = sum(face * (face**rolls - (face - 1) ** rolls) for face in faces) / sides**rolls
    slips = [
        (roll_on, "That is what rolling on is worth. You also get to bank a better face, which must add something."),
        (sum(banked) / len(banked), f"That counts only what you bank. {given_up} times in {sides} you roll on."),
        (sum(banked) / sides, f"A face that you give up is not worth nothing: you still get {cash(roll_on)} from it."),
        (worth * sides, f"That is the total for all the faces. Now share it among the {sides}."),
        (rolls * last, "You bank only one face, so the rolls do not add up."),
        (hindsight, "That would be right if you could go back to your best roll. But a face given up is gone."),
        (worth - (roll_on - given_up) / sides, f"That banks {a_face(given_up)}, but rolling on is worth more."),
        (worth - given_up * (roll_on - last) / sides, f"Rolling on is worth {cash(roll_on)} now, not {cash(last)}."),
    ]
    method = f"Give each face the better of itself and {cash(roll_on)}. Add up all {sides}, and divide by {sides}."
    quoted = {"rolls": rolls, "left": rolls - 1, "worth": cash(worth), "roll_on": cash(roll_on), "face": given_up}
    return Puzzle(
        story.format(**quoted),
        amount_question(f"What is a game of {rolls} rolls worth?", worth, slips, method),
        Insight(
            why.format(**quoted),
            moral.format(**quoted),
            lab_scene(DiceLab(game), "backwards", rolls).charts[1:],
            None if filled_in else payouts_sketch(game, roll_on),
            induction_sketch(game, rolls),
        ),
        sketch=payouts_sketch(game, roll_on if filled_in else None),
    )


def _five(game: SolvedDice) -> Puzzle:
    face, rule = game.sides - 1, game.rule(EQUILIBRIUM)
    first = next(roll for roll, threshold in enumerate(rule, 1) if threshold.face <= face)
    roll_on = {roll: worth_of(game, game.rolls - roll) for roll in range(1, game.rolls)}

    def judge(roll: int) -> Reply:
        if roll == first:
            return Reply(f"On roll {roll}, rolling on is worth {cash(roll_on[roll])}: just under ${face}.", True)
        if roll < first:
            return Reply(
                f"It feels too good to give up! But on roll {roll} you still have {game.rolls - roll} rolls to come, "
                f"and they are worth {cash(roll_on[roll])}. Is ${face} more than that?"
            )
        return Reply(
            f"You would bank it then, but why wait? On roll {roll - 1} the rolls still to come are "
            f"worth only {cash(roll_on[roll - 1])}. Is ${face} more than that?"
        )

    prompt = f"What is the earliest roll on which you should bank {a_face(face)}?"
    return Puzzle(
        f"Keep stepping back, and you get the figures below. Now play the full game of {game.rolls} rolls. "
        f"Up comes {a_face(face)}. Whether to bank it depends on how many rolls are still to come.",
        Number(prompt, Field("answer", "The roll", 1, game.rolls), str(first), judge),
        Insight(
            f"On roll {first - 1} the rest of the game is worth {cash(roll_on[first - 1])}, so the {face} goes back. "
            f"One roll later it is worth {cash(roll_on[first])}, so the same {face} is banked. "
            "The face did not change: your alternative did.",
            DiceLab(game).solution_words(),
            game.analyse().pictures(game.view_at({"roll": first, "face": face}, 0), BANK),
        ),
        sketch=Sketch("ladder", {"worths": [cash(worth) for worth in reversed(roll_on.values())]}),
    )


def _duel(game: SolvedDice) -> Puzzle:
    duel, face = replace(game, mode="duel"), game.sides - 1
    position, name = {"roll": game.rolls // 2, "face": face}, duel.character(CASH_RULE).name
    analysis, view = duel.analyse(CASH_RULE), duel.view_at(position, 0)
    bank, roll = duel.scale.pair(analysis.values(view)[BANK], analysis.values(view)[ROLL])
    tops = duel.scale.quote(bank_rule.endings(duel.rule(CASH_RULE), game.sides)[:, -1].sum(), 0)
    options = {
        "Bank it, as I would for cash": Reply(
            f"For cash, {a_face(face)} is nearly as good as {a_face(game.sides)}. In a duel it simply loses to one, "
            f"and {name} ends with {a_face(game.sides)} in {tops} games out of 100."
        ),
        f"Bank it: {a_face(face)} usually wins": Reply(
            f"It would against a single roll. But {name} throws low faces back too, so it wins just {bank} in 100."
        ),
        f"Roll on for {a_face(game.sides)}": Reply(f"Banking wins {bank} in 100, and rolling on {roll}.", True),
    }
    faces = listed([str(threshold.face) for threshold in duel.rule(EQUILIBRIUM)], "and then")
    edge = duel.scale.quote(duel.worths((EQUILIBRIUM, CASH_RULE))[0])
    return Puzzle(
        f"Now a duel, with no dollars: the higher bank wins, and a tie counts half. Your rival, {name}, rolls unseen "
        f"and follows the best rule for cash. You have {duel.name_position(position)}.",
        Choice("What gives you the better chance to win?", options),
        Insight(
            f"Work backwards as before, but count wins instead of dollars. Roll by roll, you now bank from {faces}. "
            f"That earns less money, yet beats the cash rule in {edge} duels out of 100.",
            "The best average is not the best chance to win.",
            DiceLab(duel).solution_charts()[:1],
        ),
        Stage(duel, position, CASH_RULE),
    )


def _transfer(game: SolvedDice) -> Puzzle:
    changed = replace(game, sides=10, rolls=2, cost=1)
    fresh, fee = worth_of(changed, 1), changed.fee
    slips = [
        (int(fresh) + 1, f"That would be right if the second roll were free. What is it worth after the {fee} fee?"),
        (int(fresh + changed.cost) + 1, "The fee makes rolling on worse, not better. Take it off the average."),
        (
            int(worth_of(game, 1)) + 1,
            "That was the answer for an ordinary die. What does this one average, less the fee?",
        ),
    ]
    return Puzzle(
        f"Now the die has {changed.sides} sides, numbered from 1, and you get {changed.rolls} rolls. "
        f"But the second roll costs {fee}. Make a plan for the first.",
        face_question(changed, fresh - changed.cost, slips),
        Insight(
            f"This die averages {cash(fresh)}, and the fee leaves {cash(fresh - changed.cost)}. "
            "More sides, more rolls or a higher fee change the numbers, but never the method.",
            "Work out what rolling on is worth. Bank whatever beats it.",
            lab_scene(DiceLab(changed), "backwards", changed.rolls).charts[:1],
        ),
        Stage(changed),
    )


_two_rolls = partial(
    _step_back,
    2,
    "You have {rolls} rolls. A high first face you bank. A low one you trade for the last roll, so it is as good as "
    "{roll_on}. The picture shows what each first face brings you.",
    "It is the same sum as for one roll, but with the low faces lifted to {roll_on}. That is what a second chance is "
    "worth. You have just used backward induction: solve the end, then step back.",
    "{rolls} rolls are worth {worth}.",
)
_three_rolls = partial(
    _step_back,
    3,
    "Now take a step by yourself. You have {rolls} rolls. If you give up the first, you are left with a game of "
    "{left} rolls, which is worth {roll_on}. What does each first face bring you?",
    "With {left} rolls to come, even a {face} goes back, because {roll_on} beats it. The more rolls you have left, "
    "the fussier you can be.",
    "{rolls} rolls are worth {worth}.",
    filled_in=False,
)


def _fair(game: SolvedDice) -> Puzzle:
    story = (
        "Back to the stall, for one last step. On the first of {rolls} rolls you bank only the top face. "
        "Anything else you trade for the other {left} rolls, which are worth {roll_on}."
    )
    why = "Pay less and you profit in the long run. Pay more and the stall does. How did your first offer compare?"
    return _step_back(game.rolls, story, why, "The fair price is {worth}.", game)


LESSON = (
    Step("price", "What would you pay?", _price),
    Step("last-roll", "The last roll", _last_roll),
    Step("one-more", "Bank, or roll once more?", _one_more),
    Step("backwards", "Working backwards", _two_rolls),
    Step("three", "Another step back", _three_rolls),
    Step("five", "Too good to give up?", _five),
    Step("fair", "The fair price", _fair),
    Step("duel", "Cash or glory", _duel),
    Step("transfer", "New rules", _transfer),
)
