"""What a player typed into a move form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.core.fields import LONGEST_NUMBER, InputError


@dataclass(frozen=True)
class Entry:
    """The move in its plain form, or else the text as typed and what is wrong with it.

    A move that was sent has an `error`. One that was only left in the box, as when a hint is asked for, has a `remark`.
    """

    text: str = ""
    error: str = ""
    remark: str = ""

    def unsent(self) -> "Entry":
        """The same text, which nobody has refused."""
        return Entry(self.text, remark=self.error)

    @staticmethod
    def read(form: Mapping[str, str], reader: Callable[[str], str]) -> "Entry":
        """The move in a form, as `reader` understands it."""
        return Entry.checked(typed_move(form), reader)

    @staticmethod
    def checked(typed: str, reader: Callable[[str], str]) -> "Entry":
        """`reader` returns the move in its plain form, or raises InputError."""
        try:
            return Entry(reader(typed))
        except InputError as error:
            return Entry(typed[:LONGEST_NUMBER], error.message)


def typed_move(form: Mapping[str, str]) -> str:
    """A quick button's `draft` takes the place of the typed `action`."""
    return form.get("draft") or form.get("action", "")
