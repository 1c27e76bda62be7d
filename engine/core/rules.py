"""How a game is played. Rules know nothing of strategies, worths or lessons."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from .deal import Deal
from .fields import Field, FieldKind
from .messages import say
from .positions import Positions, State, View
from .scale import Scale
from .variant import Variant

Action = str


class Rules(Variant, Positions[State, View]):
    """States and views are immutable. Seats count from 0."""

    seat_names: ClassVar[tuple[str, ...]] = ()
    """Given only where seats differ, so that a player may want to choose one."""
    nothing_hidden: ClassVar[bool] = False
    """Whether every seat sees every move, and all that the mover saw, as it happens."""

    @property
    @abstractmethod
    def seats(self) -> int:
        """How many play."""

    @property
    def scale(self) -> Scale:
        """What payoffs are measured in: shares of a win, unless the game says otherwise."""
        return Scale()

    @property
    def contested(self) -> bool:
        """Whether one seat's play can change another's payoff."""
        return True

    @property
    def zero_sum(self) -> bool:
        """Whether the payoffs always add up to the same total."""
        return False

    @abstractmethod
    def start(self, deal: Deal) -> State:
        """A round as it is dealt."""

    @abstractmethod
    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may move now: several if they play side by side, none once the round is over."""

    @abstractmethod
    def view(self, state: State, seat: int) -> View:
        """Only what that seat may know."""

    def open_view(self, state: State, seat: int, face_up: Collection[int]) -> View:
        """For a demonstration: the seat's view, in which the room also sees what the seats in `face_up` hold."""
        return self.view(state, seat)

    @abstractmethod
    def actions(self, view: View) -> Sequence[Action]:
        """What the view's seat may do. Empty unless it is to move."""

    @abstractmethod
    def play(self, state: State, seat: int, action: Action, deal: Deal) -> State:
        """The state after that seat's action, and after any draws that it calls for."""

    @abstractmethod
    def payoffs(self, state: State) -> tuple[float, ...]:
        """What each seat gets from a finished round."""

    def read_action(self, view: View, text: str) -> Action:
        """The legal action that `text` spells. Raises InputError."""
        actions = tuple(self.actions(view))
        if text in actions:
            return text
        return str(Field("action", say("Your move"), kind=FieldKind.CHOICE, choices=actions).read(text))

    @abstractmethod
    def name_actions(self, actions: Sequence[Action]) -> str:
        """Alternatives as an order in lower case: "draw again", "bet 3 or 11"."""


AnyRules = Rules[Any, Any]
