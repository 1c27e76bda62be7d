"""Which game is meant, and under which rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from numbers import Real
from typing import Any, ClassVar, Self

from .fields import Field, FieldKind, read_fields


class Variant(ABC):
    """A frozen dataclass whose fields are its rules, each with a default."""

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    rule_fields: ClassVar[tuple[Field, ...]]
    rule_attributes: ClassVar[Mapping[str, str]] = {}
    """The attribute that holds a rule, where it is not named after it."""

    def __post_init__(self) -> None:
        """Refuses rules outside `valid_fields`, however the game is made. A game adds its own checks after these."""
        for field in self.valid_fields():
            given = self.rules[field.name]
            value = checked(field, given)
            if value is not given:
                object.__setattr__(self, self._attribute(field), value)

    @classmethod
    def solvable_fields(cls) -> tuple[Field, ...]:
        """The rules that can be solved, which may reach further than those that can be played."""
        return cls.rule_fields

    @classmethod
    def valid_fields(cls) -> tuple[Field, ...]:
        """The rules with which a program may make the game. They may reach further still, while answers stay exact."""
        return cls.solvable_fields()

    @classmethod
    def from_rules(cls, rules: Mapping[str, Any]) -> Self:
        """The game with these rules changed from the standard ones."""
        return cls(**rules)

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> Self:
        """The game that a query, a form or flags describe. Raises InputError."""
        return cls.from_rules(read_fields(cls.rule_fields, typed))

    @property
    def rules(self) -> dict[str, Any]:
        """The value of each of `rule_fields`, by name."""
        return {field.name: getattr(self, self._attribute(field)) for field in self.rule_fields}

    def rule_inputs(self) -> tuple[Field, ...]:
        """The rule fields for a form, with the ranges that the other rules leave them."""
        return self.rule_fields

    @abstractmethod
    def describe(self) -> str:
        """The rules, in two or three lines."""

    def _attribute(self, field: Field) -> str:
        return self.rule_attributes.get(field.name, field.name)


def checked(field: Field, value: Any) -> Any:
    """A rule's value, as an `int` if it must be whole. Raises InputError, which says what is allowed."""
    if field.kind == FieldKind.CHOICE:
        if str(value) not in field.choices:
            raise field.refusal()
        return value
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and field.low <= value <= field.high):
        raise field.refusal()
    if field.kind != FieldKind.WHOLE:
        return value
    if value % 1:
        raise field.refusal()
    return int(value)
