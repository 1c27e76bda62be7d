"""What follows when every seat plays one policy, and how that responds to a change in the policy."""

from collections.abc import Callable

import numpy as np

from ...core.arrays import Floats
from ..chain import Policy, transitions


class SymmetricPlay:
    """Solves R_0 = (I − Pⁿ)⁻¹·b and R_k = P·R_{k−1}, where R_k is the chance of losing k seats after the mover.

    `after[k]` is that same player's chance of losing by the pot that the mover hands over, for pots 0 to target.

    If two players always bet 1, with target 3, whoever hands over a pot of 2 loses a third of the time:

    >>> from engine.pot.chain import pure_policy
    >>> SymmetricPlay(pure_policy([1, 1]), players=2).handover.round(3).tolist()
    [1.0, 0.0, 0.333, 0.0]
    """

    def __init__(self, policy: Policy, players: int) -> None:
        moves = transitions(policy)
        self._moves = np.ascontiguousarray(moves[1:-1, 1:-1])
        self._laps = np.linalg.inv(np.eye(len(self._moves)) - np.linalg.matrix_power(self._moves, players))
        losses = np.zeros((players, len(moves)))
        losses[0, 1:-1] = self._laps @ moves[1:-1, 0]
        for later in range(1, players):
            losses[later] = moves @ losses[later - 1]
        self.losses: Floats = losses
        self.after: Floats = np.roll(losses, 1, axis=0)
        self.after[0, 0] = 1.0

    @property
    def handover(self) -> Floats:
        """The mover's chance of losing, by the pot handed over."""
        return np.asarray(self.after[0])

    def handover_slopes(self, direct_effect: Callable[[int], Floats]) -> Floats:
        """[pot − 1, change]: the derivative of `handover` along several changes of the policy.

        `direct_effect(k)` is D_k[pot − 1, change], what each does to R_k through the present move alone.
        Differentiating R_k = P·R_{k−1} round the table gives dR_{n−1} = (I − Pⁿ)⁻¹ · Σ_k P^{n−1−k}·D_k.
        """
        one_lap = direct_effect(0)
        for later in range(1, len(self.losses)):
            one_lap = self._moves @ one_lap + direct_effect(later)
        return np.asarray(self._laps @ one_lap, dtype=np.float64)
