"""A bank rule in words."""

from collections.abc import Sequence
from itertools import groupby

from ...core.messages import listed, say

MOST_BARS_NAMED = 6


def rule_phrase(faces: Sequence[int]) -> str:
    """From the lowest face banked on each roll but the last, a phrase that can stand inside a sentence.

    >>> rule_phrase([5, 5, 4])
    'bank from 5 on rolls 1–2 and 4 on roll 3'
    """
    if not faces:
        return say("with one roll, bank whatever comes")
    if len(set(faces)) > MOST_BARS_NAMED:
        return say(
            "bank from {first} at first, easing to {last} on roll {roll}",
            first=faces[0],
            last=faces[-1],
            roll=len(faces),
        )
    runs = groupby(range(1, len(faces) + 1), key=lambda roll: faces[roll - 1])
    return say("bank from {bars}", bars=listed(_bar(face, list(rolls)) for face, rolls in runs))


def _bar(face: int, rolls: Sequence[int]) -> str:
    if len(rolls) == 1:
        return say("{face} on roll {roll}", face=face, roll=rolls[0])
    return say("{face} on rolls {first}–{last}", face=face, first=rolls[0], last=rolls[-1])
