"""The drill page's wording, which varies with the form of the drill and how far it has come."""

from collections.abc import Sequence

from engine.core.messages import say, say_count, sentences
from engine.teaching.drill_state import ROUND_LENGTH, TEST_LENGTH, Answer, Drill, Form
from engine.teaching.ladder import IN_A_ROW, table_reached
from server.drill.visit import Visit

FORM_LABELS = {Form.PRACTICE: say("Practice"), Form.STREAK: say("Streak"), Form.TEST: say("Test")}
LUCKY_CHANGE = 2
"""Two tests whose marks differ by no more than this show nothing for sure."""


def title(drill: Drill) -> str:
    game = drill.setup.game.title
    return {
        Form.PRACTICE: say("{game}: practice", game=game),
        Form.STREAK: say("{game}: streak", game=game),
        Form.TEST: say("{game}: test", game=game),
    }[drill.form]


def speech(visit: Visit) -> str:
    """What the coach says when there is no verdict: a question, a comment on a mark, or an invitation."""
    drill = visit.drill
    if drill.question:
        position = drill.question.setup.game.name_position(drill.question.position)
        return say("With {position}, what is your best move?", position=position)
    if drill.form == Form.TEST and drill.shown:
        return comparison(drill.marks)
    if drill.marked and drill.form == Form.STREAK:
        return say(
            "Your streak stands at {streak}, and your best is {best}.", streak=drill.streak, best=drill.best_streak
        )
    if drill.marked:
        return say("My notes on each of them are below.")
    return sentences(_invitation(drill), _growth(visit))


def mark(answers: Sequence[Answer]) -> str:
    right = sum(answer.right for answer in answers)
    return say("<b>{right}</b> of {length} were best moves.", right=right, length=len(answers))


def comparison(marks: Sequence[int]) -> str:
    """The latest of these marks, set beside the one before it and the first."""
    if len(marks) == 1:
        if marks[0] == TEST_LENGTH:
            advice = say("Try other rules next.")
        else:
            advice = say("Take the lesson or practise, then come back and beat it.")
        return sentences(say("That is your first test under these rules."), advice)
    gain = marks[-1] - marks[-2]
    if len(marks) > 2:
        change = say("That is {change}, and your first test scored {first}.", change=_change(gain), first=marks[0])
    else:
        change = say("That is {change}.", change=_change(gain))
    if 0 < abs(gain) <= LUCKY_CHANGE:
        return sentences(change, say("In so short a test, a change of one or two can be luck."))
    return change


def tally(visit: Visit) -> str:
    """How the drill stands, or nothing where there is little to count."""
    drill = visit.drill
    if visit.in_rounds and drill.question:
        return say("{number} of {length}", number=min(len(drill.unheard) + 1, ROUND_LENGTH), length=ROUND_LENGTH)
    if drill.held:
        return ""
    if drill.form == Form.TEST:
        return say("{number} of {length}", number=len(drill.answers) + 1, length=TEST_LENGTH)
    if drill.form == Form.STREAK and drill.question:
        return say("Streak {streak} · best {best}", streak=drill.streak, best=drill.best_streak)
    if drill.form == Form.STREAK:
        return say("Ended at {streak} · best {best}", streak=drill.streak, best=drill.best_streak)
    return say("{streak} in a row", streak=drill.streak) if drill.question and drill.streak > 1 else ""


def timing(drill: Drill) -> str:
    """What the coach setting means in this form of drill."""
    if drill.form == Form.TEST:
        return say("Whichever you choose, a test is marked at its end and not before.")
    return say_count(
        "In a drill, a round is {count} position. The setting holds in play too.",
        "In a drill, a round is {count} positions. The setting holds in play too.",
        ROUND_LENGTH,
    )


def start_label(drill: Drill) -> str:
    """The button that goes on while no question is open."""
    if drill.form == Form.TEST:
        return say("Take the test again") if drill.shown else say("Start the test")
    if drill.marked:
        return say("Next round")
    if drill.form == Form.STREAK:
        return say("Start a new streak") if drill.shown else say("Start a streak")
    return say("Next position") if drill.shown else say("Start the drill")


def _change(gain: int) -> str:
    if gain > 0:
        return say("{gain} more than last time", gain=gain)
    if gain < 0:
        return say("{loss} fewer than last time", loss=-gain)
    return say("the same as last time")


def _growth(visit: Visit) -> str:
    drill = visit.drill
    if drill.form == Form.TEST or table_reached(drill.setup, visit.past) == drill.setup:
        return ""
    return say_count(
        "You start on a small table, which grows after {count} best move.",
        "You start on a small table, which grows after {count} best moves in a row.",
        IN_A_ROW,
    )


def _invitation(drill: Drill) -> str:
    if drill.form == Form.TEST:
        length = say_count(
            "<b>{count} position, and no feedback until the end.</b>",
            "<b>{count} positions, and no feedback until the end.</b>",
            TEST_LENGTH,
        )
        return sentences(length, say("Take the test before you learn and again after, and see how far you have come."))
    if drill.form == Form.STREAK:
        return sentences(
            say("<b>How many best moves can you make in a row?</b>"),
            say("There is no clock, so think as long as you like. One slip ends the streak."),
            "" if drill.setup.query else say("The rules change as you go."),
        )
    if drill.setup.query:
        promise = say("The kinds that you miss come back later.")
    else:
        promise = say("The kinds that you miss come back, and the rules change after a few best moves.")
    return sentences(say("<b>Only the choices worth thinking about.</b>"), promise)
