"""Which game is meant, and under which rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from .fields import Field, read_fields


class Variant(ABC):
    """A frozen dataclass whose fields are its rules, each with a default."""

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    rule_fields: ClassVar[tuple[Field, ...]]

    @classmethod
    def solvable_fields(cls) -> tuple[Field, ...]:
        """The rules that can be solved, which may reach further than those that can be played."""
        return cls.rule_fields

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
        return {field.name: getattr(self, field.name) for field in self.rule_fields}

    def rule_inputs(self) -> tuple[Field, ...]:
        """The rule fields for a form, with the ranges that the other rules leave them."""
        return self.rule_fields

    @abstractmethod
    def describe(self) -> str:
        """The rules, in two or three lines."""
