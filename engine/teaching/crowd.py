"""How a class of players thinks: its shared mistakes, its votes, and its luck beside its skill."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..coaching import coach
from ..coaching.accuracy import Score
from ..coaching.ledger import Ledger
from ..coaching.record import Decision
from ..core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ..core.fields import FieldKind
from ..core.messages import say, sentences
from ..core.positions import Position
from ..core.rules import Action, AnyRules
from ..core.scale import Scale
from ..core.setup import Setup

BAND = 0.05
"""Positions that vary smoothly count as alike within bands this wide."""
MOST_OPTIONS = 6


@dataclass(frozen=True)
class CommonMistake:
    """`cost` is in all. Where the positions were only `alike`, `position` is a typical one.

    `action` is the commonest there, and `varied` says that there were others.
    """

    position: Position
    action: Action
    count: int
    cost: float
    alike: bool
    varied: bool


@dataclass(frozen=True)
class Option:
    """One row of a vote. `votes` has a count for each ballot. With no action, it gathers the rarely chosen."""

    action: Action | None
    votes: tuple[int, ...]
    worth: float | None = None
    grade: str = ""


def common_mistakes(game: AnyRules, decisions: Iterable[Decision], most: int) -> list[CommonMistake]:
    """The `most` costliest mistakes among the decisions, with those made more than once first."""
    smooth = {field.name for field in game.position_fields() if field.kind == FieldKind.CHANCE}
    groups: dict[tuple[object, ...], list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.share:
            place = tuple(value // BAND if name in smooth else value for name, value in decision.position.items())
            # A band may hold the cutoff, and the mistakes on its two sides are opposites.
            groups[(*place, decision.action) if smooth else place].append(decision)
    mistakes = []
    for group in groups.values():
        action = Counter(decision.action for decision in group).most_common(1)[0][0]
        alike = sorted((decision for decision in group if decision.action == action), key=lambda made: made.share)
        position = {name: round(value, 3) for name, value in alike[len(alike) // 2].position.items()}
        cost = game.scale.span * sum(decision.share for decision in group)
        mistakes.append(
            CommonMistake(position, action, len(group), cost, bool(smooth) and len(group) > 1, len(alike) < len(group))
        )
    return sorted(mistakes, key=lambda mistake: (mistake.count == 1, -mistake.cost))[:most]


def vote_table(setup: Setup, position: Position, ballots: Sequence[Counter[Action]], answered: bool) -> list[Option]:
    """Until it is `answered`, neither the rows nor their order owe anything to the worths."""
    view = setup.game.view_at(position, setup.seat)
    actions = setup.game.actions(view)
    popular = sum(ballots, Counter[Action]())
    shown = (
        set(actions) if len(actions) <= MOST_OPTIONS else {action for action, _ in popular.most_common(MOST_OPTIONS)}
    )
    values = setup.analysis.values(view) if answered else {}
    shares = coach.cost_shares(values, setup.game.scale) if answered else {}
    if answered and not shown & set(best := coach.best_actions(values, setup.game.scale)):
        shown.add(best[0])
    options = [
        Option(
            action,
            tuple(ballot[action] for ballot in ballots),
            values.get(action),
            coach.grade(shares[action]) if answered else "",
        )
        for action in actions
        if action in shown
    ]
    rest = tuple(sum(count for action, count in ballot.items() if action not in shown) for ballot in ballots)
    return [*options, Option(None, rest)] if any(rest) else options


def luck_and_skill_chart(ledgers: Sequence[Ledger], scale: Scale) -> Chart | None:
    """A dot for each player's totals."""
    if not ledgers:
        return None
    lucks = [ledger.luck for ledger in ledgers]
    costs = [ledger.cost for ledger in ledgers]
    reach = 1.1 * max(map(abs, lucks)) or 1
    depth = 1.1 * max(costs) or 0.1 * scale.span
    summary = sentences(say("Each dot is a player."), _luck_and_skill_words(lucks, costs, scale))
    series = (
        Series("", SeriesKind.DASHED, ((0, -depth), (0, 0)), Tone.MUTED),
        Series("", SeriesKind.DOTS, [(luck, -cost) for luck, cost in zip(lucks, costs, strict=True)]),
    )
    across = Axis(say("Luck, in money") if scale.cash else say("Luck, in wins"), -reach, reach)
    up = Axis(say("Skill (0 is perfect)"), -depth, 0)
    return Chart(say("Luck against skill"), summary, across, up, series)


def _luck_and_skill_words(lucks: Sequence[float], costs: Sequence[float], scale: Scale) -> str:
    low = scale.total(min(lucks))
    high = scale.total(max(lucks))
    skill = scale.total(-sum(costs) / len(costs))
    most = high if scale.cash else say("{figure} wins", figure=high)
    if low == high:
        return say("Luck came to {luck}, and choices came to {skill} on average.", luck=most, skill=skill)
    return say(
        "Luck ran from {low} to {high}, and choices came to {skill} on average.", low=low, high=most, skill=skill
    )


def change_chart(stretches: Mapping[str, Score]) -> Chart | None:
    """Accuracy in two named stretches, the earlier first."""
    (before, first), (after, last) = stretches.items()
    if first.accuracy is None or last.accuracy is None:
        return None
    clear = last.interval[0] > first.interval[1] or last.interval[1] < first.interval[0]
    summary = sentences(
        *(say("{stretch}: {accuracy}.", stretch=name, accuracy=score.text) for name, score in stretches.items()),
        say("That is more than chance.") if clear else say("The margins overlap, so that could be chance."),
    )
    series = [
        Series("", SeriesKind.BARS, [(1, first.accuracy)], Tone.MUTED),
        Series("", SeriesKind.BARS, [(2, last.accuracy)]),
    ]
    for place, score in enumerate((first, last), 1):
        series.append(
            Series(
                say("95% margin") if place == 1 else "",
                SeriesKind.LINE,
                [(place, end) for end in score.interval],
                Tone.YOU,
            )
        )
    axes = Axis(say("When"), 0.4, 2.6, names=(before, after)), Axis(say("Accuracy"), 0, 1, Unit.PERCENT)
    return Chart(say("Before and after"), summary, *axes, series)
