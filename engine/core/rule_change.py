"""Changing the rules. What still applies is kept, and the rest is adjusted, with a sentence that says so."""

from collections.abc import Mapping
from typing import Any

from .fields import Field, FieldKind, InputError
from .messages import say
from .setup import Setup, seat_field
from .solver import AnySolver
from .strategies import EQUILIBRIUM
from .tables import is_table, name_table


def change_setup(before: Setup, typed: Mapping[str, str]) -> tuple[Setup, list[str]]:
    """The typed setup, in which whatever was left as it was gives way to what was changed. Raises InputError."""
    kind = type(before.game)
    wanted = dict(typed)
    untouched = {name for name, text in before.parameters.items() if typed.get(name) == text}
    given_way: set[str] = set()
    while True:
        try:
            after = Setup.read(kind, wanted)
            break
        except InputError as error:
            if error.field not in untouched - given_way:
                raise
            given_way.add(error.field)
            del wanted[error.field]
    notes = [
        adjusted(field, before.parameters[field.name], after.parameters[field.name])
        for field in (*kind.rule_fields, seat_field(after.game))
        if field.name in given_way
    ]
    if "opponents" in given_way:
        after = Setup(after.game, refit_strategy(before.opponents, before.game, after.game), after.seat)
        notes.append(replaced(before.opponents, after.opponents))
    return after, notes


def refit_strategy(strategy: str, before: AnySolver, after: AnySolver) -> str:
    """The strategy itself if it still means something, else the nearest that does, else the equilibrium."""
    try:
        after.character(strategy)
    except InputError:
        return _nearest_strategy(strategy, before, after)
    return strategy


def adjusted(field: Field, old: object, new: object) -> str:
    """The sentence for a rule that had to give way."""
    return say(
        "{rule} went from {old} to {new}, to suit the new rules.",
        rule=field.label,
        old=field.show(old),
        new=field.show(new),
    )


def replaced(old_strategy: str, new_strategy: str) -> str:
    """The sentence for a strategy that had to give way."""
    old = name_table(old_strategy) if is_table(old_strategy) else old_strategy
    return say("The strategy {old} did not fit the new rules, so it became {new}.", old=old, new=new_strategy)


def _nearest_strategy(strategy: str, before: AnySolver, after: AnySolver) -> str:
    """Its values in the new fields. The last one repeats if there are now more."""
    try:
        old = before.strategy_values(before.character(strategy).key)
        values = [_clamped(old[min(index, len(old) - 1)], field) for index, field in enumerate(after.strategy_fields())]
        return after.character(after.strategy_from(values)).key
    except (InputError, IndexError):
        return EQUILIBRIUM


def _clamped(value: Any, field: Field) -> Any:
    return value if field.kind == FieldKind.CHOICE else min(max(value, field.low), field.high)
