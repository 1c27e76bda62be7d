"""The daily five: positions from easy to hard, drawn from the date alone.

Every draw is an HMAC, and figures are rounded before they are compared, so all servers set the same five.
Any change here changes the five of every day, past days included.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import count, permutations
from typing import TypeVar

from ..coaching import accuracy, coach
from ..core.deal import Chance, SeededDeal
from ..core.fields import Field, FieldKind
from ..core.setup import Setup
from .drill import Question
from .problem_set import ProblemSet
from .protocol import Teaching
from .spots import size_up

Thing = TypeVar("Thing")

DAY = timedelta(days=1)
DIFFICULTIES = ((0.03, 0.12), (0.12, 0.22), (0.22, 0.30), (0.30, 0.37), (0.37, 0.60))
"""For each of the five, the range of the chance that a casual player goes wrong."""
CLEAR_LOSS = 0.015  # Every wrong answer costs at least this share of the payoff range.
MOST_CHOICES = 3
TRIES = 40  # How many positions are tried under one set of rules before the next.
PERCENTS = range(30, 96)  # Further out, a drawn number needs no thought.


@lru_cache(maxsize=64)
def daily_five(day: date, kinds: tuple[type[Teaching], ...]) -> ProblemSet:
    """Each of the three games comes up, never twice running, and never twice under the same rules."""
    seed = f"daily {day.isoformat()}"
    unused = {kind.key: _shuffled(kind.daily_rules, f"{seed} {kind.key}") for kind in kinds}
    first, second, third = _shuffled(unused, f"{seed} games")
    orders = sorted(set(permutations((first, first, second, second, third))))
    varied = [order for order in orders if all(map(str.__ne__, order, order[1:]))]
    questions = []
    for number, game in enumerate(_shuffled(varied, f"{seed} order")[0]):
        rules, question = _first_fitting(game, unused[game], DIFFICULTIES[number], f"{seed} {number}")
        unused[game].remove(rules)
        questions.append(question)
    return ProblemSet(seed, tuple(questions))


def difficulty(question: Question) -> float:
    """The chance that a casual player picks a wrong one of the answers on offer."""
    shares = _cost_shares(question)
    return round(accuracy.difficulty(shares[action] for action in question.choices), 6)


def streak(days: Collection[date], today: date) -> int:
    """How many `days` run up to now without a gap. It stands until a whole day has been missed."""
    latest = next((day for day in (today + DAY, today, today - DAY) if day in days), today)
    return next(length for length in count() if latest - length * DAY not in days)


def _first_fitting(game: str, rules: list[str], wanted: tuple[float, float], seed: str) -> tuple[str, Question]:
    low, high = wanted
    return next(
        (query, question)
        for lap in count()
        for query in rules
        for question in _fair_questions(f"{game}?{query}", f"{seed} {lap} {query}")
        if low <= difficulty(question) < high and _best_as_drawn(question, f"{seed} {lap}")
    )


def _best_as_drawn(question: Question, seed: str) -> bool:
    """Whether the button that this seed picks is the best one. So no button is best more often than another."""
    button = int(SeededDeal(seed).draw(Chance("button")) * len(question.choices))
    return question.choices[button] in size_up(question.setup, question.position).best


def _fair_questions(key: str, seed: str) -> Iterator[Question]:
    """Each has one best answer, and wrong ones that are clearly worse by the lesson's own method."""
    fields = Setup.from_key(key.format_map(defaultdict(lambda: 1))).game.position_fields()
    for trial in range(TRIES):
        position = {field.name: _drawn(field, f"{seed} {trial}") for field in fields}
        setup = Setup.from_key(key.format(**position))
        spot = size_up(setup, position)
        shares = _cost_shares(Question(setup, position, spot.actions))
        if clearly_wrong := [action for action in spot.wrong if round(shares[action], 9) >= CLEAR_LOSS]:
            offered = [_shuffled(spot.best, f"{seed} {trial}")[0], *_shuffled(clearly_wrong, f"{seed} {trial}")]
            yield Question(setup, position, tuple(one for one in spot.actions if one in offered[:MOST_CHOICES]))


def _cost_shares(question: Question) -> dict[str, float]:
    return coach.cost_shares(question.setup.analysis.values(question.view), question.setup.game.scale)


def _drawn(field: Field, seed: str) -> float:
    fraction = SeededDeal(seed).draw(Chance(field.name))
    if field.kind == FieldKind.CHANCE:
        return PERCENTS[int(fraction * len(PERCENTS))] / 100
    return int(field.low) + int(fraction * (field.high - field.low + 1))


def _shuffled(things: Iterable[Thing], seed: str) -> list[Thing]:
    places = sorted(enumerate(things), key=lambda placed: SeededDeal(seed).draw(Chance(f"place {placed[0]}")))
    return [thing for _, thing in places]
