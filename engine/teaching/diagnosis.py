"""From a player's decisions to what they seem to believe, in any game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.chart import Chart
from ..core.messages import say, say_count, sentences
from .protocol import Teaching
from .tutor import Habit, Tutor, commonest

EVIDENCE = 100
"""How many recent decisions a diagnosis reads."""
FEWEST_DECISIONS = 8
# Evidence is measured in the weights of the accuracy score, so a run of easy choices proves nothing.
ENOUGH_WEIGHT = 3.0
DRILL_WEIGHT = 0.25  # What one drill position usually weighs.
FRESH_START_WEIGHT = 6.0
SOUND_ACCURACY = 0.93


@dataclass(frozen=True)
class Diagnosis:
    """`summary` speaks to the player, and `label` about them. `habits` has the costliest first.

    `setting` is a phrase for the rules under which the costliest habit was priced. `cured` are habits that
    the player has lately given up, and `praise` says so.
    """

    summary: str
    label: str
    enough: bool = True
    habits: Sequence[Habit] = ()
    setting: str = ""
    cured: Sequence[Habit] = ()
    praise: str = ""


def diagnose(kind: type[Teaching], decisions: Sequence[Decision]) -> Diagnosis:
    """From one player's decisions in a game, oldest first: their habits, or why none can be named."""
    tutor = kind.tutor()
    recent = _since_fresh_start([decision for decision in decisions[-EVIDENCE:] if decision.weight])
    if habits := _habits(tutor, recent):
        costliest = habits[0]
        return Diagnosis(costliest.words, costliest.label, habits=habits, setting=tutor.setting(costliest.setup))
    score = sum((decision.score for decision in recent), Score())
    wanted = max(FEWEST_DECISIONS - len(recent), math.ceil((ENOUGH_WEIGHT - score.weight) / DRILL_WEIGHT))
    if wanted > 0:
        return Diagnosis(_too_early(wanted, begun=bool(recent)), say("too early to say"), enough=False)
    right = sum(not decision.share for decision in recent)
    if (score.accuracy or 0) >= SOUND_ACCURACY:
        return Diagnosis(_sound(right, len(recent)), say("plays soundly"))
    return Diagnosis(_patternless(right, len(recent)), say("slips, with no clear pattern"))


def choices_chart(kind: type[Teaching], decisions: Sequence[Decision]) -> Chart | None:
    """The decisions of one player or of many, over the best rule of their commonest setup.

    Seats are pooled, since a position is worth the same from each.
    """
    if not (decisions := [decision for decision in decisions if decision.weight]):
        return None
    tutor = kind.tutor()
    setup = commonest(decision.setup.for_seat(0) for decision in decisions)
    shown = [decision for decision in decisions if decision.setup.for_seat(0) == setup]
    chart = tutor.chart(setup, shown)
    if chart is None or len(shown) == len(decisions):
        return chart
    caveat = say("Only the commonest setup is drawn: play {setting}.", setting=tutor.setting(setup))
    return replace(chart, summary=sentences(chart.summary, caveat))


def _too_early(wanted: int, begun: bool) -> str:
    if begun:
        advice = say_count(
            "About {count} more drill position should do.", "About {count} more drill positions should do.", wanted
        )
    else:
        advice = say_count(
            "About {count} drill position should do.", "About {count} drill positions should do.", wanted
        )
    return sentences(say("There is too little evidence to tell how you play."), advice)


def _sound(right: int, choices: int) -> str:
    if right == choices:
        return say_count(
            "You play soundly: your last choice was best, and no costly habit shows.",
            "You play soundly: all your last {count} choices were best, and no costly habit shows.",
            choices,
        )
    return say_count(
        "You play soundly: {right} of your last {count} choice was best, and no costly habit shows.",
        "You play soundly: {right} of your last {count} choices were best, and no costly habit shows.",
        choices,
        right=right,
    )


def _patternless(right: int, choices: int) -> str:
    record = say_count(
        "You found the best move in {right} of your last {count} choice.",
        "You found the best move in {right} of your last {count} choices.",
        choices,
        right=right,
    )
    return sentences(record, say("The slips follow no clear pattern so far."))


def _habits(tutor: Tutor, decisions: Sequence[Decision]) -> Sequence[Habit]:
    """A habit may show under one set of rules alone, where good play under the others would hide it."""
    slips = Counter(decision.setup.for_seat(0) for decision in decisions if decision.share)
    if len(decisions) < FEWEST_DECISIONS or not slips:
        return ()
    if habits := tutor.habits(decisions):
        return habits
    worst = slips.most_common(1)[0][0]
    there = [decision for decision in decisions if decision.setup.for_seat(0) == worst]
    return tutor.habits(there) if FEWEST_DECISIONS <= len(there) < len(decisions) else ()


def _since_fresh_start(decisions: Sequence[Decision]) -> Sequence[Decision]:
    """A long run of testing choices without a slip shows that what came before has been outgrown."""
    start = max((index + 1 for index, decision in enumerate(decisions) if decision.share), default=0)
    run = decisions[start:]
    outgrown = len(run) >= 2 * FEWEST_DECISIONS and sum(decision.weight for decision in run) >= FRESH_START_WEIGHT
    return run if outgrown else decisions
