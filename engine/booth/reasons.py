"""The coach's words in the booth. Only `rule` names the break-even number."""

from ..core.figures import number
from ..core.gamble import odds_are_clear
from ..core.messages import say, say_count, sentences
from ..core.scale import WINS
from .choice import KeepOrDraw
from .rules import digits_for, show_number


def nudge(choice: KeepOrDraw) -> str:
    held = show_number(choice.held)
    fresh = say_count(
        "What would a fresh draw be worth?",
        "What would a fresh draw be worth, with {count} draws left to try?",
        choice.left,
    )
    if len(choice.rivals) == 1:
        return sentences(fresh, say("And how often does your rival end up below {held}?", held=held))
    return sentences(fresh, say("And how often do all your rivals end up below {held}?", held=held))


def explain(choice: KeepOrDraw) -> str:
    if not choice.left:
        return say(
            "The last draw must be kept, and {held} wins {wins} games in 100.",
            held=show_number(choice.held),
            wins=WINS.quote(choice.keep),
        )
    keep, redraw = WINS.pair(choice.keep, choice.redraw)
    counts = say(
        "Out of 100 games, keeping {held} wins {keep} and drawing again wins {redraw}.",
        held=number(choice.held, digits_for(choice.held, choice.cutoff)),
        keep=keep,
        redraw=redraw,
    )
    return sentences(counts, _reason(choice))


def rule(choice: KeepOrDraw) -> str:
    if not choice.left:
        return ""
    cutoff = number(choice.cutoff, digits_for(choice.held, choice.cutoff))
    return say("On draw {draw}, keeping pays from the break-even {cutoff}.", draw=choice.turn, cutoff=cutoff)


def _reason(choice: KeepOrDraw) -> str:
    if choice.tied:
        return say_count(
            "What the last draw could gain exactly balances what it could lose.",
            "What {count} more draws could gain exactly balances what they could lose.",
            choice.left,
        )
    going_on = choice.redraw > choice.keep
    all_lower = choice.held**choice.left
    if not odds_are_clear(all_lower, going_on):
        return _trade_off(choice, going_on)
    if going_on:
        return say_count(
            "The last draw would be higher {times} times in 100.",
            "With {count} more draws, at least one is higher {times} times in 100.",
            choice.left,
            times=WINS.quote(1 - all_lower, 0),
        )
    return say_count(
        "The last draw would be lower {times} times in 100.",
        "Even with {count} more draws, all are lower {times} times in 100.",
        choice.left,
        times=WINS.quote(all_lower, 0),
    )


def _trade_off(choice: KeepOrDraw, going_on: bool) -> str:
    gamble = choice.gamble()
    if not gamble.figures_favour(going_on):
        return say_count(
            "What the last draw could gain almost balances what it could lose.",
            "What {count} more draws could gain almost balances what they could lose.",
            choice.left,
        )
    if choice.left == 1 and going_on and choice.held > 0.5:
        return say_count(
            "The rival can redraw, so a higher draw ({up} in 100) adds about {gain}, "
            "and a lower one ({down}) costs {loss}.",
            "Against {count} rivals, a higher draw ({up} in 100) adds about {gain}, "
            "and a lower one ({down}) costs {loss}.",
            len(choice.rivals),
            **gamble.figures(),
        )
    return say_count(
        "A higher last draw ({up} in 100) adds about {gain}, and a lower one ({down}) costs {loss}.",
        "With {count} more draws, ending higher ({up} in 100) adds about {gain}, and lower ({down}) costs {loss}.",
        choice.left,
        **gamble.figures(),
    )
