"""How long a request may wait for its turn."""

import math
from dataclasses import dataclass

SWAMPED_FOR = 1.0
"""A queue counts as swamped for so many seconds after it last refused a request."""


@dataclass
class Patience:
    """A burst, such as a Reveal, may wait the `usual` seconds. Once that is not enough, waits are cut `when_swamped`.

    A long queue would then serve no more people than a short one, and would still be there after the rush.
    """

    usual: float
    when_swamped: float = math.inf
    _refused_at: float = -math.inf

    def runs_out(self, queued_at: float, now: float) -> bool:
        """Whether to refuse the request whose turn has come."""
        swamped = now < self._refused_at + SWAMPED_FOR
        stale = now - queued_at > (min(self.usual, self.when_swamped) if swamped else self.usual)
        if stale:
            self._refused_at = now
        return stale
