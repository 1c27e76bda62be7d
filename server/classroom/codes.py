"""Codes that are read off a projector and typed on a phone."""

import secrets
import unicodedata

ALPHABET = "CDFHJKMNPRTWXY34679"  # No vowels, so no words, and nothing that looks like something else.
CLASS_CODE = 6
SEAT_CODE = 8
CARD_CODE = 10


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def in_halves(code: str) -> str:
    return f"{code[: len(code) // 2]}-{code[len(code) // 2 :]}"


def read_code(typed: str) -> str:
    """Any case, and any spaces or dashes."""
    return "".join(char for char in unicodedata.normalize("NFKC", typed[:100]).upper() if char.isalnum())
