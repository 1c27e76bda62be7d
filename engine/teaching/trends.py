"""Pictures of a record over time."""

from collections.abc import Sequence
from itertools import accumulate

from ..coaching.accuracy import Score
from ..coaching.ledger import Ledger
from ..coaching.record import Decision
from ..core.chart import Axis, Chart, Point, Series
from ..core.scale import Scale, plural

SHORTEST_STRETCH = 20
MOST_POINTS = 60


def accuracy_chart(decisions: Sequence[Decision], in_all: int) -> Chart | None:
    """Accuracy over a moving stretch. `decisions` are the latest of `in_all`."""
    if len(decisions) < 2:
        return None
    stretch, earlier = max(SHORTEST_STRETCH, len(decisions) // 8), in_all - len(decisions)
    sums = list(accumulate((decision.score for decision in decisions), initial=Score()))
    scores = [(earlier + end, sums[end] - sums[max(0, end - stretch)]) for end in _spaced(len(decisions))]
    band = [(end, score.interval[0]) for end, score in scores] + [
        (end, score.interval[1]) for end, score in scores[::-1]
    ]
    line = [(end, score.accuracy or 0.0) for end, score in scores]
    latest = scores[-1][1]
    summary = f"Over your last {plural(latest.decisions, 'decision')} it is {latest}. The band shows how sure that is."
    series = Series("95% band", "band", band), Series("Accuracy", "line", line)
    axes = Axis("Decision", earlier + 1, in_all, "whole"), Axis("Accuracy", 0, 1, "percent")
    return Chart("Accuracy over time", summary, *axes, series)


def luck_chart(ledgers: Sequence[Ledger], scale: Scale) -> Chart | None:
    if not ledgers:
        return None
    totals, rounds = list(accumulate(ledgers, initial=Ledger())), [0, *_spaced(len(ledgers))]
    luck: list[Point] = [(number, totals[number].luck) for number in rounds]
    cost: list[Point] = [(number, -totals[number].cost) for number in rounds]
    heights = [height for _, height in luck + cost]
    margin = 0.05 * (max(heights) - min(heights)) or 1
    wins = "" if scale.cash else " wins"
    skill_in_all, luck_in_all = totals[-1].skill_and_luck(scale)
    summary = (
        f"Over your last {plural(len(ledgers), 'round')}, luck came to {luck_in_all}{wins} and your "
        f"choices to {skill_in_all}. Luck swings both ways. Cost only adds up."
    )
    total = Axis(
        "Dollars" if scale.cash else "Wins",
        min(heights) - margin,
        max(heights) + margin,
        "cash" if scale.cash else "number",
    )
    series = Series("Luck", "line", luck, "second"), Series("Cost of decisions", "dashed", cost, "bad")
    return Chart("Luck against cost", summary, Axis("Round", 0, len(ledgers), "whole"), total, series)


def _spaced(count: int) -> list[int]:
    """Up to MOST_POINTS numbers from 1 to `count`, with both ends."""
    return sorted({1 + (count - 1) * index // (MOST_POINTS - 1) for index in range(MOST_POINTS)})
