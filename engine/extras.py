"""What a game may add to `engine.protocol.Game`. Every default works, so a new game can leave all of it out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from engine.fields import Field
from engine.lab import Lab
from engine.lesson import Step
from engine.opposition import Opposition
from engine.plans import LessonPlan
from engine.simulator import LoopSimulator, Simulator
from engine.tutor import Tutor

if TYPE_CHECKING:
    from engine.protocol import AnyGame, Lineup, Position


class Extras:
    lesson: ClassVar[tuple[Step, ...]] = ()
    strategy_help: ClassVar[str] = ""
    """What the fields of `strategy_fields` mean."""

    # Strategies that people make

    def dial(self) -> Field | None:
        """A number from which a player can make an opponent of their own, named `<field name>-<number>`."""
        return None

    def strategy_fields(self) -> tuple[Field, ...]:
        """The form in which a person describes a strategy. A choice that is on the roster needs no other field."""
        return (Field("rule", "Rule", kind="choice", choices=self._game.roster()),)

    def strategy_from(self, values: Sequence[Any]) -> str:
        """The name of the strategy with these values, one for each of `strategy_fields`."""
        return str(values[0])

    def strategy_values(self, strategy: str) -> Sequence[Any]:
        """The way back. Where the fields cannot say it exactly, as with a mixed strategy, it comes close."""
        return (strategy,)

    def name_strategy(self, strategy: str) -> str:
        """A short phrase in lower case: "cutoff 0.6"."""
        return strategy

    def read_strategy(self, typed: Mapping[str, str], prefix: str = "") -> str:
        """From a form whose inputs are named `prefix` + the field's name. Raises InputError."""
        values = [field.read(typed.get(prefix + field.name, "")) for field in self.strategy_fields()]
        return self._game.character(self.strategy_from(values)).key

    # Teaching

    def lab(self) -> Lab:
        """A game overrides this to add pictures and exhibits of its own."""
        return Lab()

    @classmethod
    def tutor(cls) -> Tutor:
        """A game overrides this to name its players' habits and to aim its drills."""
        return Tutor()

    def lesson_plan(self) -> LessonPlan | None:
        """Activities for a class, with notes for the teacher."""
        return None

    def talking_point(self) -> Position:
        """A position that is worth putting to a class."""
        return {}

    def open_view(self, state: Any, seat: int, face_up: Collection[int]) -> Any:
        """For a demonstration: the seat's view, in which the room also sees what the seats in `face_up` hold."""
        return self._game.view(state, seat)

    # Speed

    def simulator(self, lineup: Lineup) -> Simulator:
        """Plays one round at a time. A game overrides it to play many at once."""
        return LoopSimulator(self._game, lineup)

    def opposition(self, entries: Counter[str]) -> Opposition[Any]:
        """A game overrides this to make tournaments quick."""
        return Opposition(self._game, entries)

    @property
    def _game(self) -> AnyGame:
        """Only `Game` inherits from this class."""
        return cast("AnyGame", self)
