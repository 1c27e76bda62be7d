"""How long a request may wait for its turn."""

import math
from dataclasses import dataclass

LATEST_REQUESTS = 100
RUSH_IS_OVER_AFTER = 1.0
"""Seconds with no refusal."""


@dataclass
class Patience:
    """A burst, such as a Reveal, may wait the `usual` seconds. While most are refused, it is cut `when_swamped`.

    A long queue would then serve no more people than a short one, and would still be there after the rush.
    """

    usual: float
    when_swamped: float = math.inf
    _refused_at: float = -math.inf
    _share_refused: float = 0.0

    def runs_out(self, queued_at: float, now: float) -> bool:
        """Whether to refuse the request whose turn has come."""
        swamped = self._share_refused > 0.5 and now < self._refused_at + RUSH_IS_OVER_AFTER
        stale = now - queued_at > (self.when_swamped if swamped else self.usual)
        self._share_refused += (stale - self._share_refused) / LATEST_REQUESTS
        if stale:
            self._refused_at = now
        return stale
