"""A caller's Python values, held to the same ranges as typed ones."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..core.fields import Field, InputError
from ..core.messages import listed, say, sentences
from ..core.positions import Position
from ..core.rules import AnyRules


def read_values(fields: Sequence[Field], values: Mapping[str, object]) -> dict[str, Any]:
    """Those of `fields` that are given, by name. Raises InputError."""
    known = {field.name: field for field in fields}
    for name in values:
        if name not in known:
            raise InputError(name, say("There is no “{name}” here. Use {names}.", name=name, names=listed(known, "or")))
    return {name: known[name].read(_typed(value)) for name, value in values.items()}


def read_position(game: AnyRules, values: Mapping[str, object]) -> Position:
    """The position with those fields. Raises InputError."""
    fields = game.position_fields()
    given = read_values(fields, values)
    for field in fields:
        if field.name not in given:
            missing = say("“{name}” is missing.", name=field.name)
            raise InputError(field.name, sentences(missing, field.refusal().message))
    return game.read_position({name: str(value) for name, value in given.items()})


def _typed(value: object) -> str:
    return str(float(value) if isinstance(value, Fraction) and abs(value) < 1e300 else value)
