"""Which rule does a player follow, in a game of two choices? Bayes' theorem over a list of rules.

People slip, and they judge a boundary only roughly. So a rule under which a choice lies a `margin` on the side that
was chosen gives that choice the chance slip + (1 − 2·slip)·logistic(margin / blur), averaged over kinds of player.
"""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats

SOUND_PRIOR = 0.5  # Before any evidence, the chance that a player follows the best rule.
GUESSING_PRIOR = 0.1
CONVINCING = 0.95
FEWEST_SLIPS = 3
"""However sure the arithmetic, fewer wrong choices than this are not a habit."""


def beliefs(margins: Floats, noises: Sequence[tuple[float, float]]) -> Floats:
    """The chance of each rule, from margins[rule, decision] and (blur, slip) pairs. Rule 0 is the best rule.

    What is missing from the total of 1 is the chance that the player guesses.
    """
    rules, decisions = margins.shape
    rough = margins.astype(np.float32)
    fits = np.array(
        [np.log(0.5 + (0.5 - slip) * np.tanh(rough / (2 * blur))).sum(axis=1) for blur, slip in noises],
        dtype=np.float64,
    )
    guessing = decisions * np.log(0.5)
    top = max(fits.max(), guessing)
    priors = np.full(rules, (1 - SOUND_PRIOR - GUESSING_PRIOR) / (rules - 1))
    priors[0] = SOUND_PRIOR
    odds = priors * np.exp(fits - top).mean(axis=0)
    return np.asarray(odds / (odds.sum() + GUESSING_PRIOR * np.exp(guessing - top)), dtype=np.float64)
