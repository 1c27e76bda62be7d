"""From a player's decisions to what they seem to believe, in any game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.chart import Chart
from ..core.messages import say, say_count, sentences
from .inference import FEWEST_SLIPS, last_change
from .protocol import Teaching
from .tutor import EVIDENCE as EVIDENCE
from .tutor import LEAST_STAKE, Habit, Tutor, commonest, evidence

FEWEST_DECISIONS = 8
# Evidence is measured in the weights of the accuracy score, so a run of easy choices proves nothing.
ENOUGH_WEIGHT = 3.0
DRILL_WEIGHT = 0.25  # What one drill position usually weighs.
FRESH_START_WEIGHT = 6.0
SOUND_ACCURACY = 0.93
FEWEST_RESISTED = 2  # A habit is not cured until it has had its chances.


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

    @property
    def bare(self) -> str:
        """The summary in words that give no best rule away."""
        return next((habit.bare for habit in self.habits[:1] if habit.bare), self.summary)


def diagnose(kind: type[Teaching], decisions: Sequence[Decision]) -> Diagnosis:
    """From one player's decisions in a game, oldest first: their habits, or why none can be named."""
    tutor = kind.tutor()
    decisions = evidence(decisions)
    start = _fresh_start(tutor, decisions)
    recent = decisions[start:]
    if habits := _habits(tutor, recent):
        costliest = habits[0]
        return Diagnosis(costliest.words, costliest.label, habits=habits, setting=tutor.setting(costliest.setup))
    diagnosis = _without_habits(recent)
    if not (cured := _cured(tutor, decisions[:start], recent)):
        return diagnosis
    praise = say("Well done, you have cured a habit! “{habit!c}” no longer describes your play.", habit=cured[0].label)
    summary = diagnosis.summary if diagnosis.enough else say("Your latest choices show no costly habit.")
    return replace(diagnosis, summary=summary, cured=cured, praise=praise)


def _without_habits(recent: Sequence[Decision]) -> Diagnosis:
    score = _score(recent)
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


def _cured(tutor: Tutor, before: Sequence[Decision], since: Sequence[Decision]) -> Sequence[Habit]:
    """The habits of `before` that have been resisted since, provided that something as bad has not replaced them."""
    if not before or len(since) < 2 * FEWEST_DECISIONS or _miss_rate(since) > _miss_rate(before) / 2:
        return ()
    return [habit for habit in _habits(tutor, before) if _resisted(tutor, habit, since) >= FEWEST_RESISTED]


def _resisted(tutor: Tutor, habit: Habit, decisions: Sequence[Decision]) -> int:
    there = (one for one in decisions if one.setup.game == habit.setup.game and not one.share)
    return sum(tutor.tempts(habit.key, one.setup, one.position) for one in there)


def _fresh_start(tutor: Tutor, decisions: Sequence[Decision]) -> int:
    """Where today's play begins: at a change of style, or else with a long run of testing choices without a slip."""
    slips = [index for index, decision in enumerate(decisions) if decision.share]
    styles = tutor.styles(decisions) if len(slips) >= FEWEST_SLIPS else None
    if styles and (change := last_change(styles, decisions)):
        return change
    after_slips = max(slips, default=-1) + 1
    run = decisions[after_slips:]
    return after_slips if len(run) >= 2 * FEWEST_DECISIONS and _score(run).weight >= FRESH_START_WEIGHT else 0


def _score(decisions: Sequence[Decision]) -> Score:
    return sum((decision.score for decision in decisions), Score())


def _miss_rate(decisions: Sequence[Decision]) -> float:
    return fmean(decision.share >= LEAST_STAKE for decision in decisions)
