"""The drill page's wording, which varies with the form of the drill and how far it has come."""

from collections.abc import Sequence

from engine.core.messages import say, say_count, sentences
from engine.teaching.drill_run import ROUND_LENGTH, TEST_LENGTH, Answer, Form, Run
from engine.teaching.ladder import IN_A_ROW, table_reached
from server.drill.visit import Visit

FORM_LABELS = {Form.PRACTICE: say("Practice"), Form.STREAK: say("Streak"), Form.TEST: say("Test")}
LUCKY_CHANGE = 2
"""Two tests whose marks differ by no more than this show nothing for sure."""


def title(run: Run) -> str:
    game = run.setup.game.title
    return {
        Form.PRACTICE: say("{game}: practice", game=game),
        Form.STREAK: say("{game}: streak", game=game),
        Form.TEST: say("{game}: test", game=game),
    }[run.form]


def speech(visit: Visit) -> str:
    """What the coach says when there is no verdict: a question, a comment on a mark, or an invitation."""
    run = visit.run
    if run.question:
        position = run.question.setup.game.name_position(run.question.position)
        return say("With {position}, what is your best move?", position=position)
    if run.form == Form.TEST and run.shown:
        return comparison(run.marks)
    if run.marked and run.form == Form.STREAK:
        return say("Your streak stands at {streak}, and your best is {best}.", streak=run.streak, best=run.best_streak)
    if run.marked:
        return say("My notes on each of them are below.")
    return sentences(_invitation(run), _growth(visit))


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
    """How the run stands, or nothing where there is little to count."""
    run = visit.run
    if visit.in_rounds and run.question:
        return say("{number} of {length}", number=min(len(run.unheard) + 1, ROUND_LENGTH), length=ROUND_LENGTH)
    if run.held:
        return ""
    if run.form == Form.TEST:
        return say("{number} of {length}", number=len(run.answers) + 1, length=TEST_LENGTH)
    if run.form == Form.STREAK and run.question:
        return say("Streak {streak} · best {best}", streak=run.streak, best=run.best_streak)
    if run.form == Form.STREAK:
        return say("Ended at {streak} · best {best}", streak=run.streak, best=run.best_streak)
    return say("{streak} in a row", streak=run.streak) if run.question and run.streak > 1 else ""


def timing(run: Run) -> str:
    """What the coach setting means in this form of drill."""
    if run.form == Form.TEST:
        return say("Whichever you choose, a test is marked at its end and not before.")
    return say_count(
        "In a drill, a round is {count} position. The setting holds in play too.",
        "In a drill, a round is {count} positions. The setting holds in play too.",
        ROUND_LENGTH,
    )


def start_label(run: Run) -> str:
    """The button that goes on while no question is open."""
    if run.form == Form.TEST:
        return say("Take the test again") if run.shown else say("Start the test")
    if run.marked:
        return say("Next round")
    if run.form == Form.STREAK:
        return say("Start a new streak") if run.shown else say("Start a streak")
    return say("Next position") if run.shown else say("Start the drill")


def _change(gain: int) -> str:
    if gain > 0:
        return say("{gain} more than last time", gain=gain)
    if gain < 0:
        return say("{loss} fewer than last time", loss=-gain)
    return say("the same as last time")


def _growth(visit: Visit) -> str:
    run = visit.run
    if run.form == Form.TEST or table_reached(run.setup, visit.past) == run.setup:
        return ""
    return say_count(
        "You start on a small table, which grows after {count} best move.",
        "You start on a small table, which grows after {count} best moves in a row.",
        IN_A_ROW,
    )


def _invitation(run: Run) -> str:
    if run.form == Form.TEST:
        length = say_count(
            "<b>{count} position, and no feedback until the end.</b>",
            "<b>{count} positions, and no feedback until the end.</b>",
            TEST_LENGTH,
        )
        return sentences(length, say("Take the test before you learn and again after, and see how far you have come."))
    if run.form == Form.STREAK:
        return sentences(
            say("<b>How many best moves can you make in a row?</b>"),
            say("There is no clock, so think as long as you like. One slip ends the streak."),
            "" if run.setup.query else say("The rules change as you go."),
        )
    if run.setup.query:
        promise = say("The kinds that you miss come back later.")
    else:
        promise = say("The kinds that you miss come back, and the rules change after a few best moves.")
    return sentences(say("<b>Only the choices worth thinking about.</b>"), promise)
