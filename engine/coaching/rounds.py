"""A round in play: people's moves are graded, computers answer, and every swing of luck is booked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..core.deal import Chance, Deal, SeededDeal, WatchedDeal, pick
from ..core.rules import Action
from ..core.setup import Setup
from ..core.solver import AnySolver
from . import coach
from .coach import Verdict
from .ledger import Ledger


def computer_action(chances: Mapping[Action, float], deal: Deal, seat: int, step: int) -> Action:
    """A computer that mixes its moves gets its chance from the deal too."""
    if len(chances) == 1:
        return next(iter(chances))
    return pick(chances, deal.draw(Chance(f"seat {seat + 1} choice {step + 1}")))


@dataclass(frozen=True)
class Move:
    """`luck` has an entry for each person at the table: how far what followed moved their prospects."""

    seat: int
    action: Action
    luck: tuple[float, ...]
    verdict: Verdict | None = None

    def to_json(self, packed: bool = False) -> list[Any]:
        """As it stands in `Round.to_json`."""
        return [self.seat, self.action, self.luck, self.verdict and self.verdict.to_json(packed)]


@dataclass(frozen=True)
class Round:
    """`people` are the coached seats. `starts` and `opening_luck` have an entry for each of them.

    Grades assume the setup's opponents. The other seats play that way too, unless `computers` names another.
    """

    setup: Setup
    people: tuple[int, ...]
    seed: str
    state: Any
    starts: tuple[float, ...] = ()
    opening_luck: tuple[float, ...] = ()
    moves: tuple[Move, ...] = ()
    computers: str = ""

    @staticmethod
    def begin(setup: Setup, seed: str, people: tuple[int, ...] | None = None, computers: str = "") -> "Round":
        """Deal, and let the computers play until a person is to move. By default that is the setup's seat."""
        people = (setup.seat,) if people is None else people
        state = setup.game.start(SeededDeal(seed))
        starts = tuple(setup.for_seat(seat).analysis.start_worth for seat in people)
        luck = tuple(_worth_in(setup, state, seat) - start for seat, start in zip(people, starts, strict=True))
        return Round(setup, people, seed, state, starts, luck, computers=computers)._computers_played()

    @property
    def game(self) -> AnySolver:
        return self.setup.game

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        return self.game.to_move(self.state)

    @property
    def over(self) -> bool:
        return not self.to_move

    def setup_for(self, seat: int) -> Setup:
        """The setup under which that seat is graded."""
        return self.setup.for_seat(seat)

    def view(self, seat: int) -> Any:
        """What that seat may know now."""
        return self.game.view(self.state, seat)

    def step(self, seat: int) -> int:
        """How many moves this seat has made. Unlike the length of the round, it gives nothing away."""
        return [move.seat for move in self.moves].count(seat)

    def move_index(self, seat: int, step: int) -> int:
        """Where in `moves` that seat's move at `step` is."""
        return [index for index, move in enumerate(self.moves) if move.seat == seat][step]

    def verdicts(self, seat: int) -> list[Verdict]:
        """On that seat's own moves, oldest first."""
        return [move.verdict for move in self.moves if move.verdict and move.seat == seat]

    def graded(self, seat: int) -> dict[int, Verdict]:
        """The same verdicts, each under the step at which its move was made."""
        own = (move for move in self.moves if move.seat == seat)
        return {step: move.verdict for step, move in enumerate(own) if move.verdict}

    def stand_ins(self, seat: int) -> int:
        """How many moves the computer has made for the person in this seat."""
        return self.step(seat) - len(self.verdicts(seat))

    @property
    def took_part(self) -> tuple[int, ...]:
        """The people, without anyone for whom the computer made every move."""
        return tuple(seat for seat in self.people if self.verdicts(seat) or not self.stand_ins(seat))

    def decide(self, seat: int, action: Action, hinted: bool = False) -> "Round":
        """Grade and play a person's move, then the computers' replies."""
        view = self.view(seat)
        if seat not in self.people or action not in self.game.actions(view):
            raise ValueError(f"Seat {seat} cannot play {action!r} now.")
        setup = self.setup_for(seat)
        verdict = coach.judge(setup, view, action, hinted)
        return self._played(seat, action, verdict, setup.analysis.settled(view))._computers_played()

    def stand_in(self, seat: int) -> "Round":
        """Let the computer make one move for a person who is away. It is not graded."""
        if seat not in self.to_move:
            raise ValueError(f"Seat {seat} cannot move now.")
        return self._computer_played(seat)._computers_played()

    def worth(self, seat: int) -> float:
        """The seat's expected payoff now, playing on perfectly."""
        return _worth_in(self.setup, self.state, seat)

    def ledger(self, seat: int) -> Ledger:
        """Of a finished round. Luck is summed from its events, not taken as the remainder."""
        index = self.people.index(seat)
        luck = self.opening_luck[index] + sum(move.luck[index] for move in self.moves)
        cost = sum(verdict.cost for verdict in self.verdicts(seat))
        return Ledger(self.starts[index], luck, cost, self.game.payoffs(self.state)[seat])

    def states(self, deal: Deal | None = None) -> Iterator[Any]:
        """The state as dealt, and after each move."""
        deal = deal or SeededDeal(self.seed)
        state = self.game.start(deal)
        yield state
        for move in self.moves:
            state = self.game.play(state, move.seat, move.action, deal)
            yield state

    def draws(self) -> dict[Chance, float]:
        """Every number, die and coin of the round."""
        deal = WatchedDeal(SeededDeal(self.seed))
        list(self.states(deal))
        return deal.draws

    def to_json(self, packed: bool = False) -> dict[str, Any]:
        """All but the setup and the seed. Verdicts are in plain English, or else `packed` for any language."""
        moves = [move.to_json(packed) for move in self.moves]
        dealt = {"people": self.people, "starts": self.starts, "opening_luck": self.opening_luck}
        return dealt | {"moves": moves, "computers": self.computers}

    @staticmethod
    def from_json(setup: Setup, seed: str, record: Mapping[str, Any]) -> "Round":
        """The way back from either form of `to_json`. It replays the moves, and asks no solver."""
        moves = tuple(
            Move(seat, action, tuple(luck), verdict and Verdict.from_json(verdict))
            for seat, action, luck, verdict in record["moves"]
        )
        starts = tuple(record["starts"])
        opening_luck = tuple(record["opening_luck"])
        unplayed = Round(setup, tuple(record["people"]), seed, None, starts, opening_luck, moves, record["computers"])
        *_, state = unplayed.states()
        return replace(unplayed, state=state)

    def _computers_played(self) -> "Round":
        played = self
        while computers := [seat for seat in played.to_move if seat not in played.people]:
            played = played._computer_played(computers[0])
        return played

    def _computer_played(self, seat: int) -> "Round":
        chances = self.game.choose(self.computers or self.setup.opponents, self.view(seat))
        return self._played(seat, computer_action(chances, SeededDeal(self.seed), seat, self.step(seat)))

    def _played(self, seat: int, action: Action, verdict: Verdict | None = None, settled: float = 0) -> "Round":
        """A graded move is expected to bring its verdict's worth, on top of what was `settled` before it."""
        state = self.game.play(self.state, seat, action, SeededDeal(self.seed))
        expected = {person: self.worth(person) for person in self.people if not (verdict and person == seat)}
        if verdict:
            expected[seat] = verdict.worth + settled
        luck = tuple(_worth_in(self.setup, state, person) - expected[person] for person in self.people)
        return replace(self, state=state, moves=(*self.moves, Move(seat, action, luck, verdict)))


def _worth_in(setup: Setup, state: Any, seat: int) -> float:
    game = setup.game
    to_move = game.to_move(state)
    if not to_move:
        return game.payoffs(state)[seat]
    analysis = game.analyse(setup.opponents, seat)
    view = game.view(state, seat)
    if seat in to_move:
        return max(analysis.values(view).values()) + analysis.settled(view)
    return analysis.waiting_worth(view)
