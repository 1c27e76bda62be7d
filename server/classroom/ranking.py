"""Students in order of merit. The teacher sees them all, and the class sees the top."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.messages import say_count
from server.classroom.audience import Audience


@dataclass(frozen=True)
class Cut:
    """How many of a ranking are shown, and the words for any who tie with the last of them and are left out."""

    shown: int
    tied_beyond: str = ""


def cut_for(audience: Audience, places: Sequence[int], most_shown: int) -> Cut:
    """`places` has the best first, and the class's screens have space for `most_shown` of them."""
    if audience == Audience.TEACHER or len(places) <= most_shown:
        return Cut(len(places))
    last = places[most_shown - 1]
    if tied := places[most_shown:].count(last):
        words = say_count("and {count} more in place {place}", "and {count} more in place {place}", tied, place=last)
        return Cut(most_shown, words)
    return Cut(most_shown)
