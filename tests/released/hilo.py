"""Higher or lower: a whole game that gives only what the protocol requires. It is registered in the tests alone."""

from dataclasses import dataclass

from engine.deal import Chance
from engine.fields import Field
from engine.lesson import side_by_side
from engine.protocol import EQUILIBRIUM, Analysis, Character, Game, Solution

CALLS = ("higher", "lower")
OPTIMIST = "optimist"
CHARACTERS = {
    EQUILIBRIUM: Character(EQUILIBRIUM, "Ada", "glasses", "Calls the side with more faces."),
    OPTIMIST: Character(OPTIMIST, "Sunny", "cap", "Always calls higher."),
}


@dataclass(frozen=True)
class Hand:
    """One seat's first roll, its call and its second roll. A state is a hand for each seat, and a view is one's own."""

    face: int
    call: str = ""
    second: int = 0

    @property
    def right(self):
        return self.second > self.face if self.call == "higher" else self.second < self.face


def worth(own, rival):
    """From each seat's chance of a right call. It is linear, so it also gives the payoff of a finished round."""
    return (1 + own - rival) / 2


@dataclass(frozen=True)
class HiLo(Game):
    sides: int = 6

    key = "hilo"
    title = "Higher or lower"
    tagline = "Will the next roll beat this one?"
    rule_fields = (Field("sides", "Sides", 4, 20),)
    seats = 2

    def describe(self):
        return "Roll a die, and call whether your next roll is higher or lower. A right call beats a wrong one."

    def start(self, deal):
        return tuple(Hand(self._roll(seat, 1, deal)) for seat in range(self.seats))

    def to_move(self, state):
        return tuple(seat for seat, hand in enumerate(state) if not hand.call)

    def view(self, state, seat):
        return state[seat]

    def actions(self, view):
        return () if view.call else CALLS

    def play(self, state, seat, action, deal):
        return (*state[:seat], Hand(state[seat].face, action, self._roll(seat, 2, deal)), *state[seat + 1 :])

    def payoffs(self, state):
        return worth(state[0].right, state[1].right), worth(state[1].right, state[0].right)

    def name_actions(self, actions):
        return "call " + " or ".join(actions)

    def position_fields(self):
        return (Field("face", "The face", 1, self.sides),)

    def position(self, view):
        return {"face": view.face}

    def view_at(self, position, seat):
        return Hand(int(position["face"]))

    def start_at(self, position, seat, deal):
        rival = Hand(self._roll(1 - seat, 1, deal))
        return (rival, self.view_at(position, seat)) if seat else (self.view_at(position, seat), rival)

    def name_position(self, position):
        return f"a roll of {position['face']}"

    def roster(self):
        return tuple(CHARACTERS)

    def character(self, strategy):
        if strategy not in CHARACTERS:
            raise self.unknown_strategy()
        return CHARACTERS[strategy]

    def choose(self, strategy, view):
        return {self._call(strategy, view.face): 1.0}

    def worths(self, lineup):
        first, second = map(self.success, lineup)
        return worth(first, second), worth(second, first)

    def gap(self, strategy):
        return max(max(self.chances(face).values()) - self._chance(strategy, face) for face in self._faces) / 2

    def solve(self, patience=None):
        calls = {str(face): self._call(EQUILIBRIUM, face) for face in self._faces}
        worths = self.worths((EQUILIBRIUM, EQUILIBRIUM))
        return Solution(calls, worths, self.gap(EQUILIBRIUM), ("Face", "Call"), tuple(calls.items()))

    def build_analysis(self, lineup, seat):
        return HiLoAnalysis(self, self.success(lineup[1 - seat]))

    def chances(self, face):
        return {"higher": (self.sides - face) / self.sides, "lower": (face - 1) / self.sides}

    def success(self, strategy):
        return sum(self._chance(strategy, face) for face in self._faces) / self.sides

    @property
    def _faces(self):
        return range(1, self.sides + 1)

    def _call(self, strategy, face):
        return "higher" if strategy == OPTIMIST else max(CALLS, key=self.chances(face).get)

    def _chance(self, strategy, face):
        return self.chances(face)[self._call(strategy, face)]

    def _roll(self, seat, turn, deal):
        die = Chance(f"seat {seat + 1} roll {turn}", self.sides)
        return die.side(deal.draw(die))


@dataclass(frozen=True)
class HiLoAnalysis(Analysis):
    game: HiLo
    rival: float

    @property
    def start_worth(self):
        return worth(self.game.success(EQUILIBRIUM), self.rival)

    def values(self, view):
        return {call: worth(chance, self.rival) for call, chance in self.game.chances(view.face).items()}

    def waiting_worth(self, view):
        return worth(view.right, self.rival)

    def explain(self, view, action):
        return f"Faces above {view.face}: {self.game.sides - view.face}. Faces below: {view.face - 1}."

    def nudge(self, view):
        return "On which side are there more faces?"

    def pictures(self, view, action):
        return [side_by_side("Each call.", "The taller bar wins more often.", "Call", self.values(view))]
