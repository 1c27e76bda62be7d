"""Positions: decisions without their history, as drills, votes and lessons pose them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from .deal import Deal
from .fields import Field

State = TypeVar("State")
View = TypeVar("View")

Position = Mapping[str, float]
"""A value for each of `position_fields`, such as {"roll": 2, "face": 5}."""


class Positions(ABC, Generic[State, View]):
    """The way from a view to its position, and back."""

    @abstractmethod
    def position_fields(self) -> tuple[Field, ...]:
        """The numbers that make up a position, with their ranges."""

    @abstractmethod
    def position(self, view: View) -> Position:
        """The position that a view's seat faces."""

    @abstractmethod
    def view_at(self, position: Position, seat: int) -> View:
        """What `seat` sees when it faces `position`."""

    @abstractmethod
    def start_at(self, position: Position, seat: int, deal: Deal) -> State:
        """A round in which `seat` faces `position`."""

    @abstractmethod
    def name_position(self, position: Position) -> str:
        """A phrase in lower case: "a 5 on roll 2"."""

    def read_position(self, typed: Mapping[str, str]) -> Position:
        """The position that a query, a form or flags describe. Raises InputError."""
        return {field.name: field.read(typed.get(field.name, "")) for field in self.position_fields()}
