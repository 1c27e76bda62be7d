"""Printing to a terminal or a pipe that lacks some of our characters, as cp1252 lacks the minus sign."""

import codecs
import io
import sys
from typing import Any

import click

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "×": "x", "±": "+/-", "≈": "~", "≤": "<=", "≥": ">=", "…": "...", "’": "'", "“": '"', "”": '"'}
)


class PlainSpokenGroup(click.Group):
    """Its commands, and their help, print a stand-in for any character that the output cannot take."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        codecs.register_error("stand-in", _stand_in)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="stand-in")
        return super().main(*arguments, **options)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "backslashreplace").decode(), error.end
