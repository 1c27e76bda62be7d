"""The coach's words in the booth. Only `rule` names the break-even number."""

from ..core.figures import number
from ..core.gamble import odds_are_clear
from ..core.messages import say, say_count, sentences
from ..core.scale import WINS
from .choice import KeepOrDraw
from .rules import digits_for, show_number
from .solver import KeepCurve

HAIR = 0.01  # Worths that differ by less than this share are too close to tell apart by reasoning.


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
        return _close_call(choice, going_on)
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


def _close_call(choice: KeepOrDraw, going_on: bool) -> str:
    if abs(choice.keep - choice.redraw) < HAIR * choice.redraw:
        return say_count(
            "What the last draw could gain almost balances what it could lose.",
            "What {count} more draws could gain almost balances what they could lose.",
            choice.left,
        )
    if going_on:
        outcome = say_count("A new draw beats that.", "{count} more draws beat that.", choice.left)
    else:
        outcome = say_count("That beats a new draw.", "That beats {count} more draws.", choice.left)
    return sentences(_rivals_below(choice), outcome)


def _rivals_below(choice: KeepOrDraw) -> str:
    """How often a rival ends below the number in hand, which is the first sum of the workings."""
    count = len(choice.rivals)
    if len(set(choice.rivals)) > 1:
        return say("Every rival must end below it, so their chances multiply.")
    chance = KeepCurve(choice.rivals[:1])(choice.held)
    below = WINS.quote(chance, 0)
    if count > 1:
        return say("Each rival ends below it {below} times in 100, and all {rivals} must.", below=below, rivals=count)
    one_draw = WINS.quote(choice.held, 0)
    if chance < choice.held and below != one_draw:
        both = {"below": below, "one_draw": one_draw}
        return say("The rival redraws low numbers, so ends below it {below} times in 100, not {one_draw}.", **both)
    return say("The rival ends below it {below} times in 100.", below=below)
