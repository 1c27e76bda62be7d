"""How does a player play? Bayes' theorem over a list of styles, each of them a rule that is followed roughly.

A game lists its styles, and the chance that each gives to every action. All else is the same for every game: which
styles fit, whether the player has changed, what the habit costs, and which position would tell most.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ..coaching.record import Decision
from ..core.arrays import Floats
from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup

Indices = NDArray[np.intp]

SOUND_PRIOR = 0.5  # Before any evidence, the chance that a player follows the best rule.
GUESSING_PRIOR = 0.1
HABIT_PRIOR = 1 - SOUND_PRIOR - GUESSING_PRIOR
CHANGE_PRIOR = 0.2  # The chance that a player changed style somewhere in the decisions that are read.
CONVINCING = 0.95
FEWEST_SLIPS = 3
"""However sure the arithmetic, fewer wrong choices than this are not a habit."""
FEWEST_IN_A_STYLE = 8
LEAST_DOUBT = 0.5  # Asked only about their own boundary, a rough player looks like a guesser, so keep suspecting that.
PRICED_DRAWS = 100
HEDGE = 0.6  # A person's choices come in moods, so for a range each counts as only this much of an independent one.


class Styles(ABC):
    """The ways in which a game might be played. It is a key of caches, so equal lists must compare equal."""

    price_margin: ClassVar[float] = 0.15
    """Nobody plays exactly in a listed style, so a price's range is widened by this share at each end."""

    @property
    @abstractmethod
    def priors(self) -> Floats:
        """The chance of each style before any evidence. They leave `GUESSING_PRIOR` over."""

    @abstractmethod
    def chances(self, setup: Setup, position: Position) -> Floats:
        """[action, style]: the chance of each action, which is never 0."""

    @abstractmethod
    def row(self, action: Action) -> int:
        """Where this action is in `chances`."""

    @abstractmethod
    def losses(self, setup: Setup, styles: Indices) -> Floats:
        """What each of these styles costs per game, random slips aside."""


def believe(styles: Styles, decisions: Sequence[Decision]) -> Floats:
    """The chance of each style. What is missing from the total of 1 is the chance that the player guesses."""
    return _normalised(_log_priors(styles) + _fits(styles, decisions).sum(axis=0))[:-1]


def last_change(styles: Styles, decisions: Sequence[Decision]) -> int:
    """The index from which the player has played in a new style, or 0 if more likely than not there was no change."""
    splits = np.arange(FEWEST_IN_A_STYLE, len(decisions) - FEWEST_IN_A_STYLE + 1)
    if not splits.size:
        return 0
    priors = _log_priors(styles)
    so_far = _fits(styles, decisions).cumsum(axis=0)
    before = so_far[splits - 1]
    changed = _log_total(priors + before) + _log_total(priors + so_far[-1] - before)
    steady = _log_total(priors + so_far[-1])
    if _log_total(changed) + np.log(CHANGE_PRIOR / splits.size) < steady + np.log(1 - CHANGE_PRIOR):
        return 0
    return int(splits[changed.argmax()])


def priced(styles: Styles, setup: Setup, belief: Floats) -> tuple[float, tuple[float, float]]:
    """The median cost per game of the styles that are believed in, and a range for it."""
    evenly = (np.arange(PRICED_DRAWS) + 0.5) / PRICED_DRAWS
    hedged = np.cumsum(belief**HEDGE)
    drawn, counts = np.unique(np.searchsorted(hedged, evenly * hedged[-1]), return_counts=True)
    losses = np.maximum(styles.losses(setup, drawn), 0)
    low, high = _quantiles(losses, counts / PRICED_DRAWS, 0.05, 0.95)
    (middle,) = _quantiles(losses, counts * belief[drawn] ** (1 - HEDGE), 0.5)
    return middle, (min(low, middle) * (1 - styles.price_margin), max(high, middle) * (1 + styles.price_margin))


def spread(values: Floats, belief: Floats) -> tuple[float, float, float]:
    """From a value for each style: the median, between the ends of a range that holds it nine times in ten."""
    low, middle, high = _quantiles(values, belief**HEDGE, 0.05, 0.5, 0.95)
    return low, middle, high


def information(styles: Styles, belief: Floats, setup: Setup, position: Position, doubt: float = LEAST_DOUBT) -> float:
    """In bits, how much the answer here is expected to say about the style, or about whether the player guesses.

    Guessing is given a chance of at least `doubt`.
    """
    likely = np.flatnonzero(belief >= belief.max() / 1000)
    guessing = max(doubt, 1 - belief.sum())
    weights = np.append((1 - guessing) * belief[likely] / belief[likely].sum(), guessing)
    by_style = styles.chances(setup, position)[:, likely]
    chances = np.column_stack((by_style, np.full(len(by_style), 1 / len(by_style))))
    return float(_entropy(chances @ weights) - _entropy(chances) @ weights)


def roughly(margins: Floats, blur: Floats | float, slip: Floats | float = 0.0) -> Floats:
    """The chance of choosing the side on which a position lies by `margins`, for one who judges roughly and slips.

    It is slip + (1 − 2·slip)·logistic(margin / blur).
    """
    return np.asarray(0.5 + (0.5 - slip) * np.tanh(margins / (2 * blur)))


def stopping_losses(stops: Sequence[Floats], gains: Sequence[Floats]) -> Floats:
    """What each style costs in a game of stopping or going on, where a turn's outcomes are equally likely.

    For each turn, stops[style, outcome] is the chance of stopping, and gains[outcome] how much better that is.
    """
    losses = np.zeros(len(stops[0]))
    for stop, gain in zip(reversed(stops), reversed(gains), strict=True):
        losses = (np.maximum(gain, 0) - stop * gain + (1 - stop) * losses[:, None]).mean(axis=1)
    return losses


def beliefs(margins: Floats, noises: Sequence[tuple[float, float]]) -> Floats:
    """Like `believe`, for a plain list of rules: from margins[rule, decision] and (blur, slip) pairs.

    Rule 0 is the best rule.
    """
    rules, decisions = margins.shape
    fits = np.array([np.log(roughly(margins, blur, slip)).sum(axis=1) for blur, slip in noises])
    fits = np.append(_log_total(fits.T) - np.log(len(noises)), decisions * np.log(0.5))
    return _normalised(fits + np.log([SOUND_PRIOR, *[HABIT_PRIOR / (rules - 1)] * (rules - 1), GUESSING_PRIOR]))[:-1]


def _quantiles(values: Floats, odds: Floats, *shares: float) -> list[float]:
    order = np.argsort(values)
    below = np.cumsum(odds[order]) / odds.sum()
    return [float(value) for value in values[order][np.searchsorted(below, shares)]]


def _fits(styles: Styles, decisions: Sequence[Decision]) -> Floats:
    """[decision, style]: the logarithm of the chance of what was done. The last style is guessing."""
    fits = [_fit(styles, one.setup, tuple(one.position.items()), one.action) for one in decisions]
    return np.array(fits).reshape(len(decisions), len(_log_priors(styles)))


@lru_cache(maxsize=1024)
def _fit(styles: Styles, setup: Setup, position: tuple[tuple[str, float], ...], action: Action) -> Floats:
    chances = styles.chances(setup, dict(position))
    return _logs(chances[styles.row(action)], 1 / len(chances))


@lru_cache(maxsize=32)
def _log_priors(styles: Styles) -> Floats:
    return _logs(styles.priors, GUESSING_PRIOR)


def _logs(by_style: Floats, guessing: float) -> Floats:
    """Single precision is enough, and much quicker."""
    return np.asarray(np.log(np.append(by_style, guessing).astype(np.float32)))


def _log_total(logs: Floats) -> Floats:
    """The logarithm of the sum along the last axis, from logarithms."""
    top = logs.max(axis=-1, keepdims=True)
    scaled = np.maximum(logs - top, -60)
    return np.asarray(top[..., 0] + np.log(np.exp(scaled).sum(axis=-1)))


def _normalised(logs: Floats) -> Floats:
    odds = np.exp(np.maximum(logs - logs.max(), -700, dtype=np.float64))
    return np.asarray(odds / odds.sum())


def _entropy(chances: Floats) -> Floats:
    return np.asarray(-(chances * np.log2(chances)).sum(axis=0))
