"""The figures that the lab's own views show, ready to print."""

from collections.abc import Iterator

from engine.analysis.simulation import Simulation
from engine.analysis.trial import Trial
from engine.core.chart import Grid
from engine.core.figures import number
from engine.core.messages import Figure, say, say_count
from engine.core.scale import TIE
from engine.core.solver import AnySolver, Solution
from server.lab.seating import Seating

Labelled = tuple[str, str]
"""A label and its figure."""


def solution_figures(game: AnySolver, solution: Solution) -> Iterator[Labelled]:
    """What the game is worth to each distinct seat, and the gap."""
    scale = game.scale
    worths = [scale.show(worth, 4 if scale.cash else None) for worth in solution.values]
    if game.seat_names:
        for name, worth in zip(game.seat_names, worths, strict=False):
            yield say("{name} wins", name=name), worth
    else:
        yield say("The game is worth") if scale.cash else say("Each player wins"), worths[0]
    yield say("Room to do better"), number(0) if solution.gap <= TIE else scale.amount(solution.gap)


def gap_words(game: AnySolver, gap: float) -> str:
    """How large the gap is, and what to make of that."""
    if gap > TIE:
        return say(
            "Here it is {gap}, so this is the nearest strategy found, and no equilibrium.", gap=game.scale.amount(gap)
        )
    if gap:
        return say("Here it is 0, but for the computer's rounding.")
    return say("Here it is 0.")


def trial_figures(game: AnySolver, seating: Seating, trial: Trial) -> Iterator[Labelled]:
    """The studied seat's worth, its worth with the best reply, and the difference."""
    scale = game.scale
    worth = trial.worths[seating.seat]
    digits = scale.digits_apart(worth, trial.best, 2)
    whose = say("{name}'s exact worth", name=seating.studied.name) if game.seat_names else say("Your exact worth")
    yield whose, scale.show(worth, digits)
    yield say("With the best reply"), scale.show(trial.best, digits)
    yield say("Lost to leaks") if scale.cash else say("Points leaked"), scale.figure(trial.loss, digits)


def rival_figures(game: AnySolver, seating: Seating, trial: Trial) -> Iterator[Labelled]:
    """The worth of every chair but the studied one."""
    for chair, worth in zip(seating.chairs, trial.worths, strict=False):
        if chair is not seating.studied:
            yield chair.name, game.scale.show(worth, 2)


def simulation_figures(game: AnySolver, seating: Seating, run: Simulation) -> Iterator[Labelled]:
    """The studied seat's estimate, its margin and its exact worth."""
    scale = game.scale
    digits = scale.digits + 1
    after = say_count("After {count} round", "After {count} rounds", run.rounds)
    if game.seat_names:
        name = seating.studied.name
        after = say_count("{name}, after {count} round", "{name}, after {count} rounds", run.rounds, name=name)
    yield after, scale.show(run.means[seating.seat], digits)
    yield say("Give or take"), Figure(f"± {scale.figure(run.margins[seating.seat], digits)}")
    yield say("Exact"), scale.show(run.exact[seating.seat], digits)


def lineup_table(game: AnySolver, seating: Seating, run: Simulation) -> Grid:
    """Each chair's strategy, with its estimate and its exact worth."""
    scale = game.scale
    rows = [
        (chair.name, game.name_strategy(chair.strategy), *(scale.show(worth, scale.digits + 1) for worth in worths))
        for chair, *worths in zip(seating.chairs, run.means, run.exact, strict=False)
    ]
    return Grid(say("Who plays what"), (say("Player"), say("Strategy"), say("Estimate"), say("Exact")), rows)
