"""The dice's decision tree, with the worths folded back from the last roll."""

from statistics import fmean

from ..core.chart import Tone
from ..core.messages import Figure, say, sentences
from ..core.tree import Branch, Tree
from .choice import BankOrRoll

MOST_ROLLS = 5
MOST_WIDE_ROLLS = 3  # Fewer boxes fit across a phone when they hold percentages or tens of dollars.


def fold_back(choice: BankOrRoll) -> Tree:
    """Faces that are played alike share a box, and a long game is cut short at a box that sums up the rest."""
    room = MOST_WIDE_ROLLS if choice.duel or choice.sides >= 10 else MOST_ROLLS
    rolls = _rolls_from(choice, choice.turn + 1, room)
    bank = Branch("", choice.scale.show(choice.bank), say("bank"), Tone.MAIN)
    roll = Branch("", choice.scale.show(choice.roll), say("roll"), Tone.SECOND, rolls)
    columns = [say("Roll {roll}", roll=choice.turn + ahead) for ahead in range(1, roll.depth)]
    summary = sentences(
        say("Read it from right to left. Each “roll” is the average, face by face, of the boxes after it."),
        say("Then the fee comes off.") if choice.cost else "",
        say("The last “roll” sums up the rest of the game.") if _goes_on(roll) else "",
    )
    return Tree(say("Folding back"), summary, (bank, roll), (say("Now"), *columns))


def _rolls_from(choice: BankOrRoll, turn: int, room: int) -> tuple[Branch, ...]:
    if not room:
        return ()
    lowest = choice.plan.rule[turn - 1].face if turn < choice.rolls else 1
    banked = choice.scale.show(fmean(choice.prizes[lowest - 1 :]))
    bank = Branch(_faces(lowest, choice.sides), banked, say("bank"), Tone.MAIN)
    if lowest == 1:
        return (bank,)
    worth = choice.scale.show(choice.roll_with(choice.rolls - turn))
    return bank, Branch(_faces(1, lowest - 1), worth, say("roll"), Tone.SECOND, _rolls_from(choice, turn + 1, room - 1))


def _faces(low: int, high: int) -> str:
    return Figure(f"{low}–{high}" if low < high else str(low))


def _goes_on(roll: Branch) -> bool:
    """Whether the tree was cut short after this choice to roll."""
    return not roll.branches or any(map(_goes_on, roll.branches[1:]))
