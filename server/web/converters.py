"""Routes' addresses, and the parts of one that a route can ask for."""

from collections.abc import Callable
from functools import cache
from typing import Any

from werkzeug.routing import BaseConverter, Rule, ValidationError

from engine.assembly import AnyGame
from engine.games import GAMES


class LazyRule(Rule):
    """Compiles its link builder when it is first used. Compiling them all would be most of the app's making."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(super()._compile_builder)
        return lambda rule, /, **values: compiled(append_unknown)(rule, **values)


class GameConverter(BaseConverter):
    """`<game:kind>` gives the route the game's class. Links may pass the class, a game or its key."""

    def to_python(self, value: str) -> type[AnyGame]:
        if value not in GAMES:
            raise ValidationError
        return GAMES[value]

    def to_url(self, value: Any) -> str:
        return str(getattr(value, "key", value))


class TokenConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{8,64}"


class NumberConverter(BaseConverter):
    """Short enough for any database's integers."""

    regex = r"[0-9]{1,15}"

    def to_python(self, value: str) -> int:
        return int(value)


CONVERTERS = {"game": GameConverter, "token": TokenConverter, "number": NumberConverter}
