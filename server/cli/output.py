"""Printing in the language of the environment, to a terminal or a pipe that may lack some of our characters."""

import codecs
import io
import sys
from typing import Any

import click

from server.web.catalogues import installed_languages
from server.web.languages import language, language_of_environment, shown, speak

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "×": "x", "±": "+/-", "≈": "~", "≤": "<=", "≥": ">=", "…": "...", "’": "'", "“": '"', "”": '"'}
)


class PlainSpokenGroup(click.Group):
    """Its commands, and their help, print a stand-in for any character that the output cannot take.

    For one, cp1252 lacks the minus sign. Help and refusals are put into the language of the environment.
    """

    def main(self, *arguments: Any, **options: Any) -> Any:
        codecs.register_error("stand-in", _stand_in)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="stand-in")
        speak(language_of_environment(installed_languages()))
        for command in (self, *self.commands.values()):
            _translate_help(command)
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException as refusal:
            vars(refusal)["message"] = shown(refusal.message)
            raise


def echo(text: str, err: bool = False) -> None:
    """Prints a message, to standard error if `err`."""
    click.echo(shown(text), err=err)


def _translate_help(command: click.Command) -> None:
    """click keeps help as plain text, so it is looked up by its English."""
    for part in (command, *command.params):
        if isinstance(part, click.Command | click.Option) and part.help:
            part.help = language().catalogue.gettext(part.help)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "backslashreplace").decode(), error.end
