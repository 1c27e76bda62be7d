"""Pictures of a record over time."""

from collections.abc import Sequence
from itertools import accumulate

from ..coaching.accuracy import Score
from ..coaching.ledger import Ledger
from ..coaching.record import Decision
from ..core.chart import Axis, Chart, Point, Series, SeriesKind, Tone, Unit
from ..core.messages import say, say_count, sentences
from ..core.scale import Scale

SHORTEST_STRETCH = 20
MOST_POINTS = 60
SURE_DIGITS = 9
"""Beyond these, a total is only rounding error, which an axis would stretch to show."""


def accuracy_chart(decisions: Sequence[Decision], in_all: int) -> Chart | None:
    """Accuracy over a moving stretch. `decisions` are the latest of `in_all`."""
    if len(decisions) < 2:
        return None
    stretch = max(SHORTEST_STRETCH, len(decisions) // 8)
    earlier = in_all - len(decisions)
    sums = list(accumulate((decision.score for decision in decisions), initial=Score()))
    scores = [(earlier + end, sums[end] - sums[max(0, end - stretch)]) for end in _spaced(len(decisions))]
    lower_edge = [(end, score.interval[0]) for end, score in scores]
    upper_edge = [(end, score.interval[1]) for end, score in scores]
    line = [(end, score.accuracy or 0.0) for end, score in scores]
    _, latest = scores[-1]
    lately = say_count(
        "Over your last decision it is {accuracy}.",
        "Over your last {count} decisions it is {accuracy}.",
        latest.decisions,
        accuracy=latest.text,
    )
    return Chart(
        say("Accuracy over time"),
        sentences(lately, say("The band shows how sure that is.")),
        Axis(say("Decision"), earlier + 1, in_all, Unit.WHOLE),
        Axis(say("Accuracy"), 0, 1, Unit.PERCENT),
        (
            Series(say("95% band"), SeriesKind.BAND, lower_edge + upper_edge[::-1]),
            Series(say("Accuracy"), SeriesKind.LINE, line),
        ),
    )


def luck_chart(ledgers: Sequence[Ledger], scale: Scale) -> Chart | None:
    """Running totals of luck and of the cost of decisions, from each round's ledger, oldest first."""
    if not ledgers:
        return None
    totals = list(accumulate(ledgers, initial=Ledger()))
    rounds = [0, *_spaced(len(ledgers))]
    luck: list[Point] = [(number, round(totals[number].luck, SURE_DIGITS)) for number in rounds]
    cost: list[Point] = [(number, round(-totals[number].cost, SURE_DIGITS)) for number in rounds]
    heights = [height for _, height in luck + cost]
    margin = 0.05 * (max(heights) - min(heights)) or 1
    span = min(heights) - margin, max(heights) + margin
    return Chart(
        say("Luck against cost"),
        sentences(_luck_in_all(totals[-1], len(ledgers), scale), say("Luck swings both ways. Cost only adds up.")),
        Axis(say("Round"), 0, len(ledgers), Unit.WHOLE),
        Axis(say("Money"), *span, Unit.CASH) if scale.cash else Axis(say("Wins"), *span, Unit.NUMBER),
        (
            Series(say("Luck"), SeriesKind.LINE, luck, Tone.SECOND),
            Series(say("Cost of decisions"), SeriesKind.DASHED, cost, Tone.BAD),
        ),
    )


def _luck_in_all(total: Ledger, rounds: int, scale: Scale) -> str:
    skill, luck = total.skill_and_luck(scale)
    return say_count(
        "Over your last round, luck came to {luck} and your choices to {skill}.",
        "Over your last {count} rounds, luck came to {luck} and your choices to {skill}.",
        rounds,
        luck=luck if scale.cash else say("{figure} wins", figure=luck),
        skill=skill,
    )


def _spaced(count: int) -> list[int]:
    """Up to MOST_POINTS numbers from 1 to `count`, with both ends."""
    return sorted({1 + (count - 1) * index // (MOST_POINTS - 1) for index in range(MOST_POINTS)})
