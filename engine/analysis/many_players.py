"""An equilibrium of a small game among three or more, by trying supports from the smallest up.

A support lists the strategies that each seat uses. Newton's method looks for chances that leave every seat indifferent
within its own. It can miss, so an answer counts only if its gap is small.
"""

from collections.abc import Sequence
from itertools import combinations, islice, product

import numpy as np

from ..core.arrays import Floats

Support = Sequence[tuple[int, ...]]
MOST_SUPPORTS = 3000
NEWTON_STEPS = 10


def equilibrium(payoffs: Floats, tie: float) -> list[Floats] | None:
    """Each seat's chances, from `payoffs[seat, first seat's strategy, second seat's, …]`. None if none was found."""
    strategies = range(payoffs.shape[1])
    choices = [used for size in strategies for used in combinations(strategies, size + 1)]
    supports = sorted(product(choices, repeat=len(payoffs)), key=lambda support: sum(map(len, support)))
    for support in islice(supports, MOST_SUPPORTS):
        if all(_undominated(payoffs, support, seat, tie) for seat in range(len(payoffs))):
            mixes = _indifferent(payoffs, support)
            if min(mix.min() for mix in mixes) >= 0 and gap(payoffs, mixes) <= tie:
                return mixes
    return None


def gap(payoffs: Floats, mixes: Sequence[Floats]) -> float:
    """The most that one seat gains by leaving its mix."""
    worths = (_averaged(payoffs[seat], mixes, seat) for seat in range(len(mixes)))
    return max(float(worth.max() - worth @ mix) for worth, mix in zip(worths, mixes, strict=True))


def _averaged(payoffs: Floats, mixes: Sequence[Floats], *kept: int) -> Floats:
    """Over the mixes of all seats but those `kept`, which become its axes."""
    others = [part for seat, mix in enumerate(mixes) if seat not in kept for part in (mix, [seat])]
    operands: list[object] = [payoffs, list(range(len(mixes))), *others, list(kept)]
    return np.asarray(np.einsum(*operands))  # type: ignore[call-overload]


def _undominated(payoffs: Floats, support: Support, seat: int, tie: float) -> bool:
    """Whether nothing that the seat uses is always beaten, while the others keep to their supports."""
    faced = [range(payoffs.shape[1]) if other == seat else used for other, used in enumerate(support)]
    worths = np.moveaxis(payoffs[seat][np.ix_(*faced)], seat, 0).reshape(payoffs.shape[1], -1)
    return not any((worths - worths[used] > tie).all(axis=1).any() for used in support[seat])


def _indifferent(payoffs: Floats, support: Support) -> list[Floats]:
    """The unknowns are the chances of each seat's later strategies, whose first takes up the rest."""
    strategies = np.eye(payoffs.shape[1])
    mixes = [strategies[list(used)].mean(axis=0) for used in support]
    shifts = [(seat, strategies[one] - strategies[used[0]]) for seat, used in enumerate(support) for one in used[1:]]
    for _ in range(NEWTON_STEPS if shifts else 0):
        leads = [shift @ _averaged(payoffs[seat], mixes, seat) for seat, shift in shifts]
        slopes = [
            [
                0 if seat == mover else shift @ _averaged(payoffs[seat], mixes, seat, mover) @ move
                for mover, move in shifts
            ]
            for seat, shift in shifts
        ]
        for (seat, shift), step in zip(shifts, np.linalg.lstsq(slopes, leads, rcond=None)[0], strict=True):
            mixes[seat] -= np.clip(step, -1, 1) * shift
    return mixes
