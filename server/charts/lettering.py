"""How much room text needs. The reader's font is unknown, so this allows for the widest common one, DejaVu Sans."""

from unicodedata import east_asian_width

LARGEST_SIZE = 14.3
"""The stylesheet enlarges a chart's text to this on a phone."""
_EMS = {**dict.fromkeys("ijlI.,:;'’ ", 0.34), **dict.fromkeys("frt()-", 0.42), **dict.fromkeys("mwMW%—…", 1.0)}


def text_width(text: str) -> float:
    """In drawing units, and erring on the wide side."""
    return LARGEST_SIZE * sum(map(_ems, text))


def shortened(text: str, room: float) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if text_width(text) <= room:
        return text
    used = text_width("…")
    kept = ""
    for letter in text:
        used += text_width(letter)
        if used > room:
            break
        kept += letter
    return kept + "…"


def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if east_asian_width(letter) in "WF":
        return 1.0
    return 0.64 if letter.isascii() and (letter.islower() or letter.isdigit()) else 0.84
