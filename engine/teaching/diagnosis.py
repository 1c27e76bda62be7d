"""From a player's decisions to what they seem to believe, in any game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.chart import Chart
from ..core.scale import plural
from .protocol import Teaching
from .tutor import Habit, Tutor, commonest

EVIDENCE = 100
"""How many recent decisions a diagnosis reads."""
FEWEST_DECISIONS = 8
# Evidence is measured in the weights of the accuracy score, so a run of easy choices proves nothing.
ENOUGH_WEIGHT, DRILL_WEIGHT, FRESH_START_WEIGHT = 3.0, 0.25, 6.0
SOUND_ACCURACY = 0.93


@dataclass(frozen=True)
class Diagnosis:
    """`summary` speaks to the player, and `label` about them. `habits` has the costliest first."""

    summary: str
    label: str
    enough: bool = True
    habits: Sequence[Habit] = ()


def diagnose(kind: type[Teaching], decisions: Sequence[Decision]) -> Diagnosis:
    recent = _since_fresh_start([decision for decision in decisions[-EVIDENCE:] if decision.weight])
    if habits := _habits(kind.tutor(), recent):
        return Diagnosis(habits[0].words, habits[0].label, habits=habits)
    score = sum((decision.score for decision in recent), Score())
    wanted = max(FEWEST_DECISIONS - len(recent), math.ceil((ENOUGH_WEIGHT - score.weight) / DRILL_WEIGHT))
    if wanted > 0:
        more = plural(wanted, "more drill position" if recent else "drill position")
        return Diagnosis(
            f"There is too little evidence to tell how you play. About {more} should do.", "too early to say", False
        )
    right = sum(not decision.share for decision in recent)
    record = f"{'all' if right == len(recent) else f'{right} of'} your last {len(recent)} choices"
    if (score.accuracy or 0) >= SOUND_ACCURACY:
        return Diagnosis(f"You play soundly: {record} were best, and no costly habit shows.", "plays soundly")
    summary = f"You found the best move in {record}. The slips follow no clear pattern so far."
    return Diagnosis(summary, "slips, with no clear pattern")


def choices_chart(kind: type[Teaching], decisions: Sequence[Decision]) -> Chart | None:
    """The decisions of one player or of many, over the best rule of their commonest setup.

    Seats are pooled, since a position is worth the same from each.
    """
    if not (decisions := [decision for decision in decisions if decision.weight]):
        return None
    tutor, setup = kind.tutor(), commonest(decision.setup.for_seat(0) for decision in decisions)
    shown = [decision for decision in decisions if decision.setup.for_seat(0) == setup]
    chart = tutor.chart(setup, shown)
    if chart is None or len(shown) == len(decisions):
        return chart
    return replace(chart, summary=f"{chart.summary} Only the commonest setup is drawn: play {tutor.setting(setup)}.")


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
