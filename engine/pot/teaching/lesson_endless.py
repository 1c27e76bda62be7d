"""The step of the pot's lesson in which everyone bets all but one, and there is no target."""

from fractions import Fraction

import numpy as np

from ...core.messages import Figure, say
from ...core.scale import WINS
from ...teaching.lesson import Choice, Insight, Puzzle, Reply, Sketch, Stage, side_by_side
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot


def endless_losses(players: int) -> list[list[Fraction]]:
    """[seats after the mover][pot of 1, larger pot]: who loses if all bet all but one, and there is no target.

    Every pot above 1 is then alike, so the chain has two states.
    """
    moves = np.array([[0, 0.5], [0.5, 0.5]])
    busts = np.array([0.5, 0])
    mover = np.linalg.solve(np.eye(2) - np.linalg.matrix_power(moves, players), busts)
    losses = [np.linalg.matrix_power(moves, seat) @ mover for seat in range(players)]
    return [[Fraction(chance).limit_denominator(10**4) for chance in seat] for seat in losses]


def last_chip(game: SolvedPot) -> Puzzle:
    """The next player is the one most likely to lose."""
    losses = endless_losses(game.players)
    wins = [1 - from_more for _, from_more in losses]
    yours, seconds, thirds = (Figure(chance) for chance in wins)
    _, second, third = game.seat_names[: game.players]
    options: dict[str, Reply] = {
        say("Me: I am making a huge bet"): Reply(
            say(
                "It looks reckless, but you cannot lose on this toss: tails still leaves a chip. "
                "Who has to bet that chip?"
            )
        ),
        say("{name}, who is next", name=second): Reply(
            say("On tails, {name} must stake the last chip on a coin.", name=second), right=True
        ),
        say("{name}, who is last", name=third): Reply(
            say("{name} may get the last chip later. But who gets it if you toss tails now?", name=third)
        ),
        say("All the same"): Reply(
            say("The rule is the same for all, but the order is not. Follow your tails: who bets next?")
        ),
    }
    story = say(
        "One published answer to this puzzle is to bet all but one, every time. Suppose that everyone does. "
        "To keep it simple, ignore the target: play goes on until somebody loses. You start, with {pot}.",
        pot=game.start_pot,
    )
    summary = say(
        "You win {yours} of the time, {second} {seconds} and {third} {thirds}.",
        yours=yours,
        second=second,
        seconds=seconds,
        third=third,
        thirds=thirds,
    )
    chances: dict[str, float] = dict(zip((say("You"), second, third), map(float, wins), strict=True))
    equations = [(seat, (seat - 1) % game.players, *loss) for seat, loss in enumerate(losses)]
    insight = Insight(
        say(
            "Only two kinds of pot matter now: one chip, or more. That is simple enough to solve exactly, and you win "
            "{fraction} of the time, or {wins} games in 100, however big the pot is.",
            fraction=yours,
            wins=WINS.quote(float(wins[0])),
        ),
        say("The last chip is a hot potato. But pass it on, and it may still come back."),
        [side_by_side(say("Who wins"), summary, say("Player"), chances)],
        algebra=Sketch("endless", {"equations": equations, "mover_wins": wins[0]}),
    )
    question = Choice(say("Who is most likely to lose?"), options)
    return Puzzle(story, question, insight, Stage(game, {"pot": game.start_pot}, ALL_BUT_ONE))
