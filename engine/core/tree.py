"""What a tree diagram shows, as plain text. The server decides how it is drawn."""

from dataclasses import dataclass

from .chart import Tone


@dataclass(frozen=True)
class Branch:
    """A box of the tree: the `event` that leads to it ("T", "1–4"), its `label`, and a `note` in small print.

    Keep each to a word or two, as three boxes share half the width of a phone.
    """

    event: str
    label: str
    note: str = ""
    tone: Tone = Tone.MUTED
    branches: tuple["Branch", ...] = ()

    @property
    def depth(self) -> int:
        return 1 + max((branch.depth for branch in self.branches), default=0)


@dataclass(frozen=True)
class Tree:
    """It grows from left to right, at most six boxes deep. `columns` head the levels, if given.

    `summary` is the text alternative: what a reader should take from the picture.
    """

    title: str
    summary: str
    branches: tuple[Branch, ...]
    columns: tuple[str, ...] = ()
    tone: Tone = Tone.MAIN

    @property
    def depth(self) -> int:
        return max(len(self.columns), *(branch.depth for branch in self.branches))
