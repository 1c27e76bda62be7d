"""What can be asked about a game. A game may be given by its key, and seats count from 1."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from ..analysis import simulation
from ..analysis.matrix import PayoffMatrix
from ..analysis.matrix_words import LETTERS
from ..analysis.mix import is_mix, read_mix
from ..analysis.tournament import round_robin
from ..analysis.trial import try_out
from ..assembly import AnyGame
from ..coaching.coach import best_actions
from ..core.chart import Chart
from ..core.fields import InputError
from ..core.messages import say, sentences
from ..core.setup import seat_field
from ..core.solver import Patience
from ..core.strategies import EQUILIBRIUM
from .picture import Picture
from .results import Advice, Equilibrium, Leaks, Payoffs, Reply, Simulated, Standings
from .seating import Opponents, Play, address, as_game, label, seat_players
from .values import read_position

USUAL_ROUNDS = 100_000


def worth(game: AnyGame | str, strategy: Play, against: Opponents = EQUILIBRIUM, seat: int = 1) -> float:
    """A strategy's exact expected payoff: a chance of winning, or dollars.

    >>> round(worth("booth", lambda number: "keep" if number >= 0.5 else "redraw"), 4)
    0.4957
    """
    seating = seat_players(game, strategy, against, seat)
    return float(seating.game.worths(seating.lineup)[seating.seat])


def solve(
    game: AnyGame | str, *, seconds: float = Patience.seconds, report: Callable[[str], None] = lambda _: None
) -> Equilibrium:
    """An equilibrium, its worth by seat, and the gap that certifies it.

    A search takes at most `seconds`, and tells `report` of its progress. If time runs out, it is not `certified`.
    """
    game = as_game(game)
    found = game.solve(Patience(seconds, report))
    exact = Fraction(found.exact) if found.exact else None
    return Equilibrium(game, found.strategy, found.values, found.gap, exact, found.columns, found.rows)


def advise(game: AnyGame | str, /, *, against: Opponents = EQUILIBRIUM, seat: int = 1, **position: float) -> Advice:
    """The worth of each action in a position, given by its fields, for a player who then plays on perfectly.

    >>> advise("dice", roll=2, face=5).best
    ('bank',)
    """
    seating = seat_players(game, EQUILIBRIUM, against, seat)
    game = seating.game
    faced = read_position(game, position)
    view = game.view_at(faced, seating.seat)
    analysis = game.analyse(seating.lineup, seating.seat)
    values = dict(analysis.values(view))
    best = best_actions(values, game.scale)
    why = sentences(analysis.explain(view, best[0]), analysis.rule(view))
    return Advice(game, faced, values, best, why, _first(analysis.pictures(view, best[0])), analysis.counts(view))


def best_reply(game: AnyGame | str, against: Opponents = EQUILIBRIUM, seat: int = 1) -> Reply:
    """The strategy that does best in that seat against those opponents, with its worth."""
    seating = seat_players(game, EQUILIBRIUM, against, seat)
    game = seating.game
    name = game.best_reply(seating.lineup, seating.seat)
    return Reply(game, name, float(game.analyse(seating.lineup, seating.seat).start_worth))


def leaks(game: AnyGame | str, strategy: Play, against: Opponents = EQUILIBRIUM, seat: int = 1) -> Leaks:
    """Where a strategy loses against the best reply in its place, dearest first, each with the better action."""
    seating = seat_players(game, strategy, against, seat)
    trial = try_out(seating.game, seating.lineup, seating.seat)
    own = trial.worths[seating.seat]
    return Leaks(seating.game, label(strategy), own, trial.best, trial.loss, trial.leaks, _first(trial.critique.charts))


def simulate(
    game: AnyGame | str,
    strategy: Play = EQUILIBRIUM,
    against: Opponents = EQUILIBRIUM,
    seat: int = 1,
    *,
    rounds: int = USUAL_ROUNDS,
    seed: int = 0,
) -> Simulated:
    """Plays seeded rounds, and sets each seat's average beside its exact worth."""
    rounds = simulation.ROUNDS.read(str(rounds))
    seed = simulation.SEED.read(str(seed))
    seating = seat_players(game, strategy, against, seat)
    run = simulation.simulate(seating.game, seating.lineup, rounds, seed)
    return Simulated(
        game=seating.game,
        strategies=seating.lineup,
        labels=seating.labels,
        seed=seed,
        asked=rounds,
        rounds=run.rounds,
        means=run.means,
        margins=run.margins,
        exact=run.exact,
        chart=Picture(run.chart(seating.seat)),
    )


def tournament(game: AnyGame | str, entries: Mapping[str, Play] | Iterable[Play]) -> Standings:
    """An exact round robin among strategies, given as a list or by their entrants' names."""
    game = as_game(game)
    if isinstance(entries, str) or not isinstance(entries, Iterable) or not (entrants := _entrants(entries)):
        raise InputError("entries", say("A tournament needs a list or a dictionary of at least one strategy."))
    placings = round_robin(game, {who: _entry(game, who, play) for who, play in entrants.items()})
    return Standings(game, [one for one in placings if not one.guest], [one for one in placings if one.guest])


def payoff_matrix(game: AnyGame | str, strategies: Sequence[Play], seat: int = 1) -> Payoffs:
    """Each strategy's worth against each, with the best replies, dominated rows and equilibria among them."""
    game = as_game(game)
    if isinstance(strategies, str) or not isinstance(strategies, Sequence) or not 2 <= len(strategies) <= len(LETTERS):
        raise InputError(
            "strategies", say("A payoff matrix needs a list of 2 to {most} strategies.", most=len(LETTERS))
        )
    names = [address(game, play) for play in strategies]
    matrix = PayoffMatrix(game, names, seat_field(game).read(str(seat)) - 1)
    return Payoffs(game, [label(play) for play in strategies], matrix)


def text_form(game: AnyGame | str, strategy: Play) -> str:
    """A strategy as one line of text, to paste into the lab, a class tournament or the choice of opponents.

    Raises ValueError if it is too long to be pasted there.
    """
    game = as_game(game)
    return game.read_pasted(address(game, strategy), "strategy")


def _entrants(entries: Mapping[str, Play] | Iterable[Play]) -> dict[str, Play]:
    """In a list, entries with the same label are told apart by their places in it."""
    if isinstance(entries, Mapping):
        return {str(who): play for who, play in entries.items()}
    plays = list(entries)
    labels = [label(play) for play in plays]
    numbered = (f"{name} #{place}" if labels.count(name) > 1 else name for place, name in enumerate(labels, 1))
    return dict(zip(numbered, plays, strict=True))


def _entry(game: AnyGame, who: str, play: Play) -> str:
    try:
        if isinstance(play, str) and is_mix(play):
            return read_mix(game, play, "strategy").text
        return address(game, play)
    except InputError as error:
        error.add_note(say("The entry is {who}.", who=who))
        raise


def _first(charts: Sequence[Chart]) -> Picture | None:
    return Picture(charts[0]) if charts else None
