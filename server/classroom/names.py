"""Students' names: any script, tidied, and told apart within a class."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from itertools import count

from engine.core.fields import InputError
from engine.core.messages import say_as, say_count
from server.classroom.likeness import UNSEEN, looks
from server.web.languages import shown

LONGEST_NAME = 40
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and Indic names need them.
_BLANKS = "\N{HANGUL FILLER}\N{HALFWIDTH HANGUL FILLER}\N{BRAILLE PATTERN BLANK}\u115f\u1160"
# Joiners and variation selectors shape some scripts and emoji, but do nothing to a plain letter or a space.
_IDLE = re.compile(f"(?<![^A-Za-z ])[{UNSEEN}{_JOINERS}]+")
_NUMBERED = re.compile(r" \(\d+\)$")
_ACCENTS = re.compile("[\u0300-\u036f'\N{RIGHT SINGLE QUOTATION MARK}]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})  # Unicode does not split these.
_MOODS = say_as(
    "for made-up names: any single words that agree with every animal",
    "Bold, Brave, Bright, Calm, Canny, Cool, Daring, Keen, Lucky, Merry, Nimble, Swift",
)
_ANIMALS = say_as(
    "for made-up names: any single words of one gender",
    "Badger, Falcon, Fox, Gecko, Heron, Koala, Lynx, Otter, Panda, Puffin, Raven, Tiger",
)


def visible_name(typed: str) -> str:
    """Of any length. Empty if nothing visible was typed."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (
        char
        for char in spaced
        if char in _JOINERS or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANKS)
    )
    name = " ".join(_IDLE.sub("", "".join(kept)).split())
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def read_name(typed: str) -> str:
    """Raises InputError if it is too long."""
    name = visible_name(typed)
    if len(name) > LONGEST_NAME:
        message = say_count(
            "A name can have up to {count} character, and that one has {length}.",
            "A name can have up to {count} characters, and that one has {length}.",
            LONGEST_NAME,
            length=len(name),
        )
        raise InputError("name", message)
    return name


def unnumbered(name: str) -> str:
    """The "Sam" of "Sam (2)"."""
    return _NUMBERED.sub("", name)


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in unaccented).split()


def name_key(name: str) -> tuple[str, ...]:
    """The same for "Zoë Lee", "lee, zoe" and "Zoë Lee (2)"."""
    return tuple(sorted(plain_words(unnumbered(name))))


def alphabetical(text: str) -> list[str]:
    """The key for sorting names and topics: "Émilie" comes before "Otto"."""
    return plain_words(text.casefold().translate(_PLAIN_LETTERS))


def _made_up_names() -> list[str]:
    """In the present language."""
    moods, animals = (re.findall(r"\w+", shown(words)) for words in (_MOODS, _ANIMALS))
    names = (
        say_as("a made-up name", "{mood} {animal}", mood=mood, animal=animal) for mood in moods for animal in animals
    )
    return list(map(shown, names))


class TakenNames:
    """The names in a class, no two of which may look alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._looks = {look for name in names for look in looks(name)}

    def take(self, wanted: str) -> str:
        name = self.nearest_free(wanted)
        self.add(name)
        return name

    def nearest_free(self, wanted: str) -> str:
        """The name itself, or "Sam (2)". With none wanted, one is made up."""
        if not wanted:
            made_up = _made_up_names()
            wanted = secrets.choice(list(filter(self._is_free, made_up)) or made_up)
        stem = unnumbered(wanted)
        return next(filter(self._is_free, (wanted if number == 1 else f"{stem} ({number})" for number in count(1))))

    def add(self, name: str) -> None:
        self._looks |= looks(name)

    def give_up(self, name: str) -> None:
        self._looks -= looks(name)

    def _is_free(self, name: str) -> bool:
        return self._looks.isdisjoint(looks(name))


def free_name(wanted: str, taken: Iterable[str]) -> str:
    return TakenNames(taken).nearest_free(wanted)
