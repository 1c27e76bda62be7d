"""Arithmetic written out for a reader. Each result is the true value, rounded like the figures that lead to it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import prod
from statistics import fmean

from .figures import percent
from .messages import Figure, say
from .workings import Step

MOST_TERMS = 10
MOST_FACTORS = 4
MOST_WAYS = 4
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def chance(share: float) -> str:
    """A percentage with one decimal, or two if it is small.

    >>> chance(0.382), chance(0.0012)
    ('38.2%', '0.12%')
    """
    return percent(share, 2 if 1e-12 < share < 0.01 else 1)


def equation(expression: str, result: str) -> str:
    """The whole sum, or nothing if there is nothing to work out."""
    return "" if expression == result else Figure(f"{expression} = {result}")


def power(base: str, exponent: int) -> str:
    """
    >>> power("0.53", 12), power("0.53", 1)
    ('0.53¹²', '0.53')
    """
    return base + str(exponent).translate(_RAISED) if exponent > 1 else base


def product(shares: Sequence[float]) -> str:
    """Chances multiplied together. A long run of equal ones becomes a power.

    >>> product([0.5, 0.5, 0.5, 0.2, 0.2])
    '(50.0%)³ × 20.0% × 20.0%'
    """
    factors = []
    for figure, run in groupby(map(chance, shares)):
        count = len(list(run))
        factors += [power(f"({figure})", count)] if count > 2 else [figure] * count
    return " × ".join(factors)


def average(worths: Sequence[float], write: Callable[[float], str], floor: float | None = None) -> str:
    """The average of `worths`, where any below `floor` counts as `floor`.

    >>> average([1, 2, 3, 4, 5, 6], str, 3.5)
    '(3 × 3.5 + 4 + 5 + 6) ÷ 6'
    """
    kept = [worth for worth in worths if floor is None or worth >= floor]
    terms = [f"{len(kept)} × {write(fmean(kept))}"] if len(kept) > MOST_TERMS else list(map(write, kept))
    if floor is not None and len(kept) < len(worths):
        terms.insert(0, f"{len(worths) - len(kept)} × {write(floor)}")
    return f"({' + '.join(terms)}) ÷ {len(worths)}"


def add_ways(passes: Sequence[float], stops: Sequence[float], describe: Callable[[int], str]) -> list[Step]:
    """The ways in which a rival ends beaten, and their total.

    On turn t + 1 it goes on with chance `passes[t]`, and stops beaten with chance `stops[t]`. `describe` is given
    the number of turns that it passed first.
    """
    chances = {turn: prod(passes[:turn]) * stop for turn, stop in enumerate(stops)}
    turns = [turn for turn, share in chances.items() if share > 0] or [len(stops) - 1]
    shown = turns if len(turns) <= MOST_WAYS else turns[: MOST_WAYS - 1]
    steps = []
    for turn in shown:
        reach = passes[:turn] if len(set(passes[:turn])) < MOST_FACTORS else [prod(passes[:turn])]
        steps.append(Step(describe(turn), equation(product([*reach, stops[turn]]), chance(chances[turn]))))
    terms = [chances[turn] for turn in shown]
    if shown != turns:
        terms.append(sum(chances[turn] for turn in turns[len(shown) :]))
        steps.append(Step(say("Worked out alike, the later ways come to {chance}.", chance=chance(terms[-1]))))
    if len(terms) > 1:
        steps.append(Step(say("Add up the ways."), equation(" + ".join(map(chance, terms)), chance(sum(terms)))))
    return steps
