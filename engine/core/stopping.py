"""A game in which each seat draws for itself until it stops, and the last draw must stand."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from .deal import Deal
from .positions import Position
from .rules import Action, Rules


@dataclass(frozen=True)
class Hand:
    """One seat's draws. A hand set up from a position has `skipped` earlier draws that nobody knows."""

    draws: tuple[float, ...]
    stopped: bool = False
    skipped: int = 0

    @property
    def turn(self) -> int:
        return self.skipped + len(self.draws)

    @property
    def held(self) -> float:
        return self.draws[-1]


Hands = tuple[Hand, ...]


@dataclass(frozen=True)
class HandView:
    """`hands` has an entry for every seat: None where this seat may not see it.

    A rival's hand is as it was when last decided on, unless the view is `face_up`: then it is as it stands.
    """

    seat: int
    hand: Hand
    hands: tuple[Hand | None, ...]
    over: bool = False
    face_up: bool = False


class StoppingRules(Rules[Hands, HandView]):
    stop: ClassVar[Action]
    go_on: ClassVar[Action]

    @property
    @abstractmethod
    def turns(self) -> int:
        """The most draws that a seat may take."""

    @abstractmethod
    def draw(self, seat: int, turn: int, deal: Deal) -> float:
        """What that seat draws on that turn, counted from 1."""

    @property
    def zero_sum(self) -> bool:
        return self.contested

    def stopping_with(self, chance: float) -> Mapping[Action, float]:
        """From the chance of stopping, to the chance of each action that might be taken."""
        return {action: share for action, share in ((self.stop, chance), (self.go_on, 1 - chance)) if share > 0}

    def glimpse(self, rival: Hand, own: Hand) -> Hand | None:
        """What shows of a rival's hand before the round is over."""
        return None

    def start(self, deal: Deal) -> Hands:
        return tuple(self._draw_onto(Hand(()), seat, deal) for seat in range(self.seats))

    def to_move(self, state: Hands) -> tuple[int, ...]:
        return tuple([seat for seat, hand in enumerate(state) if not hand.stopped])

    def view(self, state: Hands, seat: int) -> HandView:
        own = state[seat]
        over = not self.to_move(state)
        seen = tuple([hand if over or other == seat else self.glimpse(hand, own) for other, hand in enumerate(state)])
        return HandView(seat, own, seen, over)

    def open_view(self, state: Hands, seat: int, face_up: Collection[int]) -> HandView:
        over = not self.to_move(state)
        seen = tuple(hand if over or other == seat or other in face_up else None for other, hand in enumerate(state))
        return HandView(seat, state[seat], seen, over, face_up=True)

    def actions(self, view: HandView) -> Sequence[Action]:
        return () if view.hand.stopped else (self.stop, self.go_on)

    def play(self, state: Hands, seat: int, action: Action, deal: Deal) -> Hands:
        hand = replace(state[seat], stopped=True) if action == self.stop else self._draw_onto(state[seat], seat, deal)
        return (*state[:seat], hand, *state[seat + 1 :])

    def payoffs(self, state: Hands) -> tuple[float, ...]:
        """The highest draw wins, and a tie shares the win."""
        held = [hand.held for hand in state]
        return tuple((value == max(held)) / held.count(max(held)) for value in held)

    def position(self, view: HandView) -> Position:
        turn, held = self.position_fields()
        return {turn.name: view.hand.turn, held.name: view.hand.held}

    def view_at(self, position: Position, seat: int) -> HandView:
        turn, held = (position[field.name] for field in self.position_fields())
        hand = Hand((held,), stopped=turn == self.turns, skipped=int(turn) - 1)
        return HandView(seat, hand, tuple(hand if other == seat else None for other in range(self.seats)))

    def start_at(self, position: Position, seat: int, deal: Deal) -> Hands:
        hands = self.view_at(position, seat).hands
        return tuple(hand or self._draw_onto(Hand(()), other, deal) for other, hand in enumerate(hands))

    def _draw_onto(self, hand: Hand, seat: int, deal: Deal) -> Hand:
        turn = hand.turn + 1
        return Hand((*hand.draws, self.draw(seat, turn, deal)), turn == self.turns, hand.skipped)
