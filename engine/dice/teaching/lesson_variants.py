"""The end of the dice lesson: the same method in a duel, and with another die."""

from dataclasses import replace

from ...core.messages import listed, say, say_count, sentences
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Puzzle, Reply, Stage, lab_scene
from .. import bank_rule
from ..opponents import CASH_RULE
from ..rules import BANK, ROLL, a_face
from ..solved import SolvedDice
from .lab import DiceLab
from .lesson_parts import cash, face_question, worth_of


def cash_or_glory(game: SolvedDice) -> Puzzle:
    """A face that is worth banking for cash goes back in a duel."""
    duel = replace(game, mode="duel")
    position = {"roll": game.rolls // 2, "face": game.sides - 1}
    face = a_face(position["face"])
    top = a_face(game.sides)
    name = duel.character(CASH_RULE).name
    values = duel.analyse(CASH_RULE).values(duel.view_at(position, 0))
    bank, roll = duel.scale.pair(values[BANK], values[ROLL])
    ends_on_top = bank_rule.endings(duel.rule(CASH_RULE), game.sides)[:, -1].sum()
    as_for_cash = say(
        "For cash, {face} is nearly as good as {top}. In a duel it simply loses to one, "
        "and {name} ends with {top} in {games} games out of 100.",
        face=face,
        top=top,
        name=name,
        games=duel.scale.quote(ends_on_top, 0),
    )
    as_for_one_roll = say(
        "It would against a single roll. But {name} throws low faces back too, so it wins just {bank} in 100.",
        name=name,
        bank=bank,
    )
    counts = say("Banking wins {bank} in 100, and rolling on {roll}.", bank=bank, roll=roll)
    options: dict[str, Reply] = {
        say("Bank it, as I would for cash"): Reply(as_for_cash),
        say("Bank it: {face} usually wins", face=face): Reply(as_for_one_roll),
        say("Roll on for {top}", top=top): Reply(counts, right=True),
    }
    story = say(
        "Now a duel, with no money: the higher bank wins, and a tie counts half. Your rival, {name}, rolls unseen "
        "and follows the best rule for cash. You have {position}.",
        name=name,
        position=duel.name_position(position),
    )
    insight = Insight(
        say(
            "Work backwards as before, but count wins instead of money: a face is worth how often it beats your "
            "rival's bank, with ties as half. Roll by roll, you now bank from {faces}. "
            "That earns less money, yet beats the cash rule in {wins} duels out of 100.",
            faces=listed([threshold.face for threshold in duel.rule(EQUILIBRIUM)], "and then"),
            wins=duel.scale.quote(duel.worths((EQUILIBRIUM, CASH_RULE))[0]),
        ),
        say("The best average is not the best chance to win."),
        DiceLab(duel).solution_charts()[:1],
    )
    question = Choice(say("What gives you the better chance to win?"), options)
    return Puzzle(story, question, insight, Stage(duel, position, CASH_RULE))


def new_rules(game: SolvedDice) -> Puzzle:
    """A larger die, and a fee for the second roll."""
    changed = replace(game, sides=10, rolls=2, cost=1)
    fresh = worth_of(changed, 1)
    roll_on = fresh - changed.cost
    no_fee = say(
        "That would be right if the second roll were free. What is it worth after the {fee} fee?", fee=changed.fee
    )
    fee_added = say("The fee makes rolling on worse, not better. Take it off the average.")
    old_die = say("That was the answer for an ordinary die. What does this one average, less the fee?")
    slips = [
        (int(fresh) + 1, no_fee),
        (int(fresh + changed.cost) + 1, fee_added),
        (int(worth_of(game, 1)) + 1, old_die),
    ]
    story = sentences(
        say_count(
            "Now the die has {count} side, numbered from 1, and you get 2 rolls.",
            "Now the die has {count} sides, numbered from 1, and you get 2 rolls.",
            changed.sides,
        ),
        say("But the second roll costs {fee}. Make a plan for the first.", fee=changed.fee),
    )
    insight = Insight(
        say(
            "This die averages {fresh}, and the fee leaves {roll_on}. "
            "More sides, more rolls or a higher fee change the numbers, but never the method.",
            fresh=cash(fresh),
            roll_on=cash(roll_on),
        ),
        say("Work back from the last roll, taking off the fee at each step. Bank whatever beats rolling on."),
        lab_scene(DiceLab(changed), "backwards", changed.rolls).charts[:1],
    )
    return Puzzle(story, face_question(changed, roll_on, slips), insight, Stage(changed))
