"""Roll a die, and call whether your next roll is higher or lower."""

from dataclasses import dataclass

from engine.core.deal import Chance
from engine.core.fields import Field
from engine.core.messages import listed, say
from engine.core.rules import Rules

HIGHER = "higher"
LOWER = "lower"
CALLS = {HIGHER: say("higher"), LOWER: say("lower")}


@dataclass(frozen=True)
class Hand:
    """One seat's first roll, its call and its second roll. A state is a hand for each seat, and a view is one's own."""

    face: int
    call: str = ""
    second: int = 0

    @property
    def right(self):
        return self.second > self.face if self.call == HIGHER else self.second < self.face


def worth(own, rival):
    """From each seat's chance of a right call. It is linear, so it also gives the payoff of a finished round."""
    return (1 + own - rival) / 2


@dataclass(frozen=True)
class HiLoRules(Rules):
    sides: int = 6

    key = "hilo"
    title = say("Higher or lower")
    tagline = say("Will the next roll beat this one?")
    rule_fields = (Field("sides", say("Sides"), 4, 20),)
    seats = 2

    def describe(self):
        return say("Roll a die, and call whether your next roll is higher or lower. A right call beats a wrong one.")

    def start(self, deal):
        return tuple(Hand(self._roll(seat, 1, deal)) for seat in range(self.seats))

    def to_move(self, state):
        return tuple(seat for seat, hand in enumerate(state) if not hand.call)

    def view(self, state, seat):
        return state[seat]

    def actions(self, view):
        return () if view.call else tuple(CALLS)

    def play(self, state, seat, action, deal):
        return (*state[:seat], Hand(state[seat].face, action, self._roll(seat, 2, deal)), *state[seat + 1 :])

    def payoffs(self, state):
        return worth(state[0].right, state[1].right), worth(state[1].right, state[0].right)

    def name_actions(self, actions):
        return say("call {calls}", calls=listed([CALLS[action] for action in actions], "or"))

    def position_fields(self):
        return (Field("face", say("The face"), 1, self.sides),)

    def position(self, view):
        return {"face": view.face}

    def view_at(self, position, seat):
        return Hand(int(position["face"]))

    def start_at(self, position, seat, deal):
        rival = Hand(self._roll(1 - seat, 1, deal))
        return (rival, self.view_at(position, seat)) if seat else (self.view_at(position, seat), rival)

    def name_position(self, position):
        return say("a roll of {face}", face=position["face"])

    def chances(self, face):
        """How likely each call is to be right."""
        return {HIGHER: (self.sides - face) / self.sides, LOWER: (face - 1) / self.sides}

    def _roll(self, seat, turn, deal):
        die = Chance(f"seat {seat + 1} roll {turn}", self.sides)
        return die.side(deal.draw(die))
