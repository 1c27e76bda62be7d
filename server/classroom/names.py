"""Students' names: any script, tidied, and told apart within a class."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from itertools import count

from engine.core.fields import InputError
from engine.core.messages import say_count
from server.classroom.likeness import UNSEEN, looks

LONGEST_NAME = 40
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and Indic names need them.
_BLANKS = "\N{HANGUL FILLER}\N{HALFWIDTH HANGUL FILLER}\N{BRAILLE PATTERN BLANK}\u115f\u1160"
# Joiners and variation selectors shape some scripts and emoji, but do nothing to a plain letter or a space.
_IDLE = re.compile(f"(?<![^A-Za-z ])[{UNSEEN}{_JOINERS}]+")
_NUMBERED = re.compile(r" \(\d+\)$")
_MOODS = ("Bold", "Brave", "Bright", "Calm", "Canny", "Cool", "Daring", "Keen", "Lucky", "Merry", "Nimble", "Swift")
_ANIMALS = ("Badger", "Falcon", "Fox", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Puffin", "Raven", "Tiger")


def read_name(typed: str) -> str:
    """Empty if nothing visible was typed."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (
        char
        for char in spaced
        if char in _JOINERS or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANKS)
    )
    name = " ".join(_IDLE.sub("", "".join(kept)).split())
    if len(name) > LONGEST_NAME:
        message = say_count(
            "A name can have up to {count} character, and that one has {length}.",
            "A name can have up to {count} characters, and that one has {length}.",
            LONGEST_NAME,
            length=len(name),
        )
        raise InputError("name", message)
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """The name itself, or "Sam (2)". With none wanted, one is made up."""
    used = {look for name in taken for look in looks(name)}
    if not wanted:
        made_up = [f"{mood} {animal}" for mood in _MOODS for animal in _ANIMALS]
        wanted = secrets.choice([name for name in made_up if used.isdisjoint(looks(name))] or made_up)
    stem = _NUMBERED.sub("", wanted)
    names = (wanted if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if used.isdisjoint(looks(name)))
