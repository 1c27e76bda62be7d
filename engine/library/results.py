"""What the library answers. Each result holds exact numbers, and shows itself as a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..analysis import matrix_words
from ..analysis.critique import Leak
from ..analysis.matrix import PayoffMatrix
from ..analysis.tournament import BEST_REPLY, Placing
from ..assembly import AnyGame
from ..coaching import coach
from ..core.chart import Grid
from ..core.figures import percent
from ..core.messages import Figure, listed, say, say_as, say_count, sentences
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import TIE
from ..core.solver import Counts
from ..core.strategies import EQUILIBRIUM
from .display import Report
from .picture import Picture
from .values import read_position

MOST_LEAKS_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Result(Report):
    game: AnyGame

    def _show(self, worth: float) -> str:
        return self.game.scale.show(worth, self.game.scale.digits + 2)


@dataclass(frozen=True, repr=False)
class Equilibrium(Result):
    """`strategy` is as in the JSON of the `solve` command. `exact` is the worth as a fraction, where that is known."""

    strategy: Any
    values: tuple[float, ...]
    gap: float
    exact: Fraction | None
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    @property
    def certified(self) -> bool:
        """False if the search ran out of time. Then this is only the nearest that it found."""
        return self.gap <= TIE

    def grid(self) -> Grid:
        rules = listed([f"{name} {value}" for name, value in self.game.rules.items()], ",")
        warning = "" if self.certified else say("Not an equilibrium: the search ran out of time.")
        title = sentences(warning, say("{game}: {rules}", game=self.game.title, rules=rules))
        return Grid(title, self.columns, self.rows)

    def notes(self) -> Sequence[str]:
        worths = listed(map(self._show, self.values), ",")
        if self.exact is not None:
            worth = say("Worth at the start: {worth} (exactly {fraction})", worth=worths, fraction=str(self.exact))
        elif len(self.values) > 1:
            worth = say("Worth at the start, by seat: {worths}", worths=worths)
        else:
            worth = say("Worth at the start: {worth}", worth=worths)
        gap = say("Gap: {gap:.2g} (the most that one player can gain by changing strategy alone)", gap=self.gap)
        return worth, gap


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The worth of each action in a position, the best ones, and the coach's reason.

    `counts` has the chances behind that reason, where the game gives any: in the pot, each bet's lap.
    """

    position: Position
    values: Mapping[Action, float]
    best: tuple[Action, ...]
    why: str
    chart: Picture | None
    counts: Mapping[str, Counts] = field(default_factory=dict)

    def grid(self) -> Grid:
        scale = self.game.scale
        top = max(self.values.values())
        runner_up = max((worth for action, worth in self.values.items() if action not in self.best), default=top)
        digits = scale.digits_apart(runner_up, top, scale.digits + 1)
        shares = coach.cost_shares(self.values, scale)
        rows = [
            (move, scale.show(worth, digits), coach.grade(shares[move]), *self._counted(move))
            for move, worth in self.values.items()
        ]
        labels = (label for counts in self.counts.values() for label in counts.labels.values())
        return Grid("", (say("Action"), say("Worth"), say("Grade"), *labels), rows)

    def _counted(self, move: Action) -> list[str]:
        return [percent(counts.by_action[move][key], 1) for counts in self.counts.values() for key in counts.labels]

    def notes(self) -> Sequence[str]:
        position = self.game.name_position(self.position)
        return say("Best with {position}: {best}.", position=position, best=self.game.name_actions(self.best)), self.why


@dataclass(frozen=True, repr=False)
class Reply(Result):
    """A best reply and its worth. It is a strategy too: call it with a position's fields, or pass it on."""

    name: str
    worth: float

    def __call__(self, *values: float, **fields: float) -> Mapping[Action, float]:
        position = dict(zip((field.name for field in self.game.position_fields()), values, strict=False)) | fields
        return self.game.choose(self.name, self.game.view_at(read_position(self.game, position), 0))

    def grid(self) -> Grid:
        return Grid(say("The best reply is worth {worth}.", worth=self._show(self.worth)), (), ())

    def notes(self) -> Sequence[str]:
        return (say("Its text form: {text}", text=self.name),)


@dataclass(frozen=True, repr=False)
class Leaks(Result):
    """A strategy's wrong choices, dearest first. It is a list of them, and their costs add up to `loss`."""

    label: str
    worth: float
    best: float
    loss: float
    leaks: Sequence[Leak]
    chart: Picture | None

    def __iter__(self) -> Iterator[Leak]:
        return iter(self.leaks)

    def __len__(self) -> int:
        return len(self.leaks)

    def __getitem__(self, index: int) -> Leak:
        return self.leaks[index]

    def grid(self) -> Grid:
        worth = self._show(self.worth)
        if not self.loss:
            return Grid(say("{name} is worth {worth}, and nothing does better.", name=self.label, worth=worth), (), ())
        title = say(
            "{name} is worth {worth}. The best reply is worth {best}.",
            name=self.label,
            worth=worth,
            best=self._show(self.best),
        )
        dearest = self.leaks[:MOST_LEAKS_SHOWN]
        rows = [(leak.where, _played(leak), leak.better, self.game.scale.amount(leak.cost)) for leak in dearest]
        return Grid(title, (say("Position"), say("Played"), say("Better"), say("Cost")), rows)

    def notes(self) -> Sequence[str]:
        if not (rest := self.leaks[MOST_LEAKS_SHOWN:]):
            return ()
        cost = self.game.scale.amount(sum(leak.cost for leak in rest))
        more = say_count("{count} more leak costs {cost}.", "{count} more leaks cost {cost}.", len(rest), cost=cost)
        return (more,)


@dataclass(frozen=True, repr=False)
class Simulated(Result):
    """By seat: the average payoff, its 95% margin and the exact worth. `chart` follows the caller's seat."""

    strategies: tuple[str, ...]
    labels: tuple[str, ...]
    seed: int
    asked: int
    rounds: int
    means: tuple[float, ...]
    margins: tuple[float, ...]
    exact: tuple[float, ...]
    chart: Picture

    def grid(self) -> Grid:
        title = say_count(
            "{game}: {count} round, seed {seed}",
            "{game}: {count} rounds, seed {seed}",
            self.rounds,
            game=self.game.title,
            seed=str(self.seed),
        )
        seats = enumerate(zip(self.labels, self.means, self.margins, self.exact, strict=True), 1)
        rows = [(str(seat), label, *map(self._show, figures)) for seat, (label, *figures) in seats]
        return Grid(
            title, (say_as("in a game", "Seat"), say("Strategy"), say("Average"), Figure("± (95%)"), say("Exact")), rows
        )

    def notes(self) -> Sequence[str]:
        return (self.shortfall,) if self.shortfall else ()

    @property
    def shortfall(self) -> str:
        """Why fewer rounds were played than were asked for, or nothing."""
        if self.rounds == self.asked:
            return ""
        return say(
            "These rounds are long, so the limit on work allows {rounds} of {asked}.",
            rounds=self.rounds,
            asked=self.asked,
        )


@dataclass(frozen=True, repr=False)
class Standings(Result):
    """A list of the entrants' placings, best first. The `guests` are the best reply to them and the equilibrium."""

    placings: Sequence[Placing]
    guests: Sequence[Placing]

    def __iter__(self) -> Iterator[Placing]:
        return iter(self.placings)

    def __len__(self) -> int:
        return len(self.placings)

    def __getitem__(self, index: int) -> Placing:
        return self.placings[index]

    def grid(self) -> Grid:
        rows = [(str(placing.place), placing.who, self._show(placing.worth)) for placing in self.placings]
        title = say("{game}: every entry meets every entry", game=self.game.title)
        if panel := self.placings[0].panel:
            title = say("{game}: every entry meets the same panel of {size}", game=self.game.title, size=panel)
        return Grid(title, (say("Place"), say("Entry"), say("Worth")), rows)

    def notes(self) -> Sequence[str]:
        worths = {guest.who: self._show(guest.worth) for guest in self.guests}
        return (
            say(
                "Against these entries the equilibrium is worth {equilibrium}, and the best reply {best}.",
                equilibrium=worths[EQUILIBRIUM],
                best=worths[BEST_REPLY],
            ),
        )


@dataclass(frozen=True, repr=False)
class Payoffs(Result):
    """`matrix.own[row, column]` is your worth with one strategy, when every rival plays the other."""

    labels: Sequence[str]
    matrix: PayoffMatrix

    def grid(self) -> Grid:
        letters = matrix_words.LETTERS
        own, _ = matrix_words.figures(self.matrix)
        rows = [(letter, label, *row) for letter, label, row in zip(letters, self.labels, own, strict=False)]
        columns = letters[: len(rows)] if self.game.contested else (say("Average"),)
        return Grid(say("Payoff matrix"), ("", say("Strategy"), *columns), rows)

    def notes(self) -> Sequence[str]:
        return [sentence for found in matrix_words.findings(self.matrix).values() for sentence in found]


def _played(leak: Leak) -> str:
    return say("{action}, at times", action=leak.played) if leak.at_times else leak.played
