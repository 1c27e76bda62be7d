"""Whether two names look the same, after Unicode's report on confusable text (UTS 39)."""

import re
import unicodedata
from functools import cache, lru_cache

# Unicode's default-ignorable characters, apart from those of category Cf, and three more that draw nothing.
UNSEEN = (
    "\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff"
    "\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}"
)
_UNSEEN_OR_SPACE = re.compile(rf"[{UNSEEN}\s]")


def look_alike(one: str, other: str) -> bool:
    return not looks(one).isdisjoint(looks(other))


@lru_cache(maxsize=4096)
def looks(name: str) -> frozenset[tuple[str, str]]:
    """Names look alike if they share one. Case is a look apart, or "Ian" would match "Lan" by way of "lan"."""
    seen = "".join(char for char in _UNSEEN_OR_SPACE.sub("", name) if unicodedata.category(char) != "Cf")
    in_latin = "".join(char if char.isascii() else _shapes(char) for char in seen)
    folded = (unicodedata.normalize("NFKD", text).casefold() for text in (seen, in_latin))
    return frozenset({("as written", _shapes(seen)), *(("in any case", _shapes(text).casefold()) for text in folded)})


def _shapes(text: str) -> str:
    for form in ("NFD", "NFKD"):
        text = unicodedata.normalize(form, text).translate(_prototypes())
    return text


@cache
def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data  # Slow to load, and only a class needs it.

    def bare(text: str) -> str:
        return text.strip("\N{LEFT-TO-RIGHT MARK}")

    alike = {bare(text): [bare(entry["c"]) for entry in entries] for text, entries in confusables_data.items()}

    # The data lists each pair both ways round, so the prototype is the one with the most look-alikes.
    def rank(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    return {ord(text): min(text, *others, key=rank) for text, others in alike.items() if len(text) == 1}
