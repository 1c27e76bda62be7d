"""What the daily five says: of a day, a position's rules, a result and a streak."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date, format_skeleton

from engine.core.messages import Figure, say, say_count
from engine.core.setup import Setup
from engine.core.strategies import EQUILIBRIUM
from server.daily.diary import Diary
from server.web.languages import language
from server.web.links import public_roots, public_url

STEEPNESS = (say("Warm-up"), say("Easy"), say("Medium"), say("Tricky"), say("The hard one"))
REMARKS = (
    say("A rough day. The reasons are below."),
    say("One in the bag. The reasons are below."),
    say("Two in the bag. The reasons are below."),
    say("More right than wrong."),
    say("One short of perfect!"),
    say("A perfect five!"),
)
"""For each number of best calls."""
RIGHT = "✓"
WRONG = "✗"


def day_name(day: date) -> str:
    return say("{day}", day=format_date(day, "full", language().code))


def weekday(day: date) -> str:
    return say("{day}", day=format_skeleton("E", day, locale=language().code))


def rivals(setup: Setup) -> str:
    """How the others play, where that bears on the answer."""
    if not setup.game.contested:
        return ""
    if setup.opponents == EQUILIBRIUM:
        return say("You are up against perfect play.")
    if setup.game.seats == 2:
        return say("<b>Your rival:</b> {habit}", habit=setup.character.thinks)
    return say("<b>Each rival:</b> {habit}", habit=setup.character.thinks)


def result_line(day: date, rights: Sequence[bool]) -> str:
    """It tells how each call went, and nothing of what was asked or answered. A link ends it, if others can use one."""
    symbols = Figure("".join(RIGHT if right else WRONG for right in rights))
    score = {"best": sum(rights), "length": len(rights)}
    line = say("Oddsmith {day} {symbols} {best}/{length}", day=day.isoformat(), symbols=symbols, **score)
    return say("{result} {link}", result=line, link=Figure(public_url("daily.page"))) if public_roots() else line


def streak(diary: Diary) -> str:
    if not diary.streak:
        return ""
    return say_count("<b>{count} day</b> in a row", "<b>{count} days</b> in a row", diary.streak)


def next_five(diary: Diary) -> str:
    if hours := diary.clock.hours_left:
        return say_count("A new five in {count} hour.", "A new five in {count} hours.", hours)
    return say("A new five within the hour.")
