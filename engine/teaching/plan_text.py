"""What a teacher may write in a plan, whether it comes from a form or from a file."""

import re
from collections.abc import Iterable

from ..core.fields import Field, InputError
from ..core.messages import say

LONGEST_TITLE = 120
LONGEST_WORDS = 2000
MOST_LINES = 20
MINUTES = Field("minutes", say("Minutes"), 0, 240)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def read_words(name: str, text: str, longest: int = LONGEST_WORDS) -> str:
    """Plain text, which may be empty or have several lines. Raises InputError for the field `name`."""
    words = "\n".join(text.splitlines()).strip()
    if odd := _UNPRINTABLE.search(words):
        code = f"U+{ord(odd[0]):04X}"
        raise InputError(name, say("This holds a character that cannot be shown ({code}). Remove it.", code=code))
    if len(words) > longest:
        raise InputError(name, say("This is too long. Keep it to {longest} characters.", longest=longest))
    return words


def read_title(text: str) -> str:
    """One line, which is not empty."""
    title = read_words("title", " ".join(text.split()), LONGEST_TITLE)
    if not title:
        raise InputError("title", say("Give it a title."))
    return title


def read_lines(name: str, lines: Iterable[str]) -> tuple[str, ...]:
    """Each on one line, with the blank ones left out."""
    kept = tuple(read_words(name, " ".join(line.split())) for line in lines if line.strip())
    if len(kept) > MOST_LINES:
        raise InputError(name, say("This list is too long. Keep it to {most}.", most=MOST_LINES))
    return kept
