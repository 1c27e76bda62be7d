"""Where a position's worths come from, as steps of arithmetic. `parts/workings.html` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass

from .tree import Tree


@dataclass(frozen=True)
class Step:
    """What is done and why, then the sum that does it, if there is one: "61.8% × 0.550 = 34.0%"."""

    words: str
    sum: str = ""


@dataclass(frozen=True)
class Part:
    """The steps that lead to one worth. A `folded` part is for the curious: it comes last, and starts closed."""

    title: str
    steps: Sequence[Step]
    folded: bool = False


@dataclass(frozen=True)
class Workings:
    """`estimate` is a rough way to the same worths that can be done in the head, under any rules."""

    parts: Sequence[Part]
    estimate: Sequence[Step] = ()
    trees: Sequence[Tree] = ()
