"""The late steps of the pot's lesson: equilibria, and what carries over."""

from dataclasses import replace

import numpy as np

from ...core.messages import listed, say, say_count, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Puzzle, Reply, Stage, side_by_side
from .. import chain
from ..opponents import ALL_BUT_ONE, LOGIT, MINIMUM
from ..solved import SolvedPot
from .lab import PotLab
from .lesson_parts import against, best_bet, worths_at


def equilibria(game: SolvedPot) -> Puzzle:
    """Two equilibria, with different best bets at the same pot."""
    pot = game.start_pot
    name = game.character(LOGIT).name
    sharps = against(game, EQUILIBRIUM)
    mixed = against(game, LOGIT)
    one = best_bet(sharps, pot)
    other = best_bet(mixed, pot)
    here = {bet: WINS.quote(worth) for bet, worth in worths_at(sharps, pot).items()}
    there = {bet: WINS.quote(worth) for bet, worth in worths_at(mixed, pot).items()}
    always_one = say(
        "At {name}'s table {one} wins only {less} in 100, and {other} wins {more}.",
        name=name,
        one=one,
        less=there[one],
        other=other,
        more=there[other],
    )
    always_other = say(
        "Among the sharps {other} wins {less} in 100, and {one} wins {more}.",
        other=other,
        less=here[other],
        one=one,
        more=here[one],
    )
    either = say(
        "An equilibrium holds only as a whole. Take the sharps' {one} to {name}'s table, and you fall from "
        "{more} wins in 100 to {less}.",
        one=one,
        name=name,
        more=there[other],
        less=there[one],
    )
    it_depends = say("It is {one} among the sharps, and {other} with {name}.", one=one, other=other, name=name)
    options: dict[str, Reply] = {
        say("Always {bet}", bet=one): Reply(always_one),
        say("Always {bet}", bet=other): Reply(always_other),
        say("Either, at either table"): Reply(either),
        say("It depends on who I am playing"): Reply(it_depends, right=True),
    }
    story = say(
        "An equilibrium is a plan that nobody can beat while the others follow it. Checking every bet at every pot "
        "turns up more than one! At a pot of {pot}, a table of sharps bets {one}. "
        "{name}'s table plays another equilibrium, and bets {other}.",
        pot=pot,
        one=one,
        name=name,
        other=other,
    )
    insight = Insight(
        say(
            "What a pot is worth to you depends on what the next players do with it. Each plan draws its own map, "
            "and is the best reply on that map. That is why the coach says “best against these opponents”."
        ),
        say("There are several equilibria, and no one best bet."),
        [
            replace(sharps.bets_chart(pot, one), title=say("Among the sharps")),
            replace(mixed.bets_chart(pot, one), title=say("At {name}'s table", name=name)),
        ],
    )
    question = Choice(say("So what is the best bet at {pot}?", pot=pot), options)
    return Puzzle(story, question, insight, Stage(game, {"pot": pot}))


def carry_over(game: SolvedPot) -> Puzzle:
    """The simple habit that comes closest to perfect play."""
    wins = _wins_of_habits(game)
    perfect, bold, timid, wild = map(WINS.quote, wins.values())
    one_chip = say("That wins {wins} in 100. It never puts anyone else on the spot.", wins=timid)
    all_but_one = say("It wins {wins} in 100, against {perfect} for perfect play.", wins=bold, perfect=perfect)
    at_random = say(
        "That wins only {wins} in 100. Nothing is hidden, so nobody is fooled, and sometimes you bet it all.", wins=wild
    )
    options: dict[str, Reply] = {
        say("Always bet one chip"): Reply(one_chip),
        say("Always bet all but one"): Reply(all_but_one, right=True),
        say("Bet at random, to confuse them"): Reply(at_random),
    }
    story = sentences(
        say_count(
            "Here is the sharps' bet at {count} pot.", "Here are the sharps' bets at all {count} pots.", game.target - 1
        ),
        say(
            "Nobody can memorise that, or play this table perfectly by thought alone. "
            "So take a simple habit to their table, and start from {pot}.",
            pot=game.start_pot,
        ),
    )
    summary = say("Out of 100 games: {wins}.", wins=listed([perfect, bold, timid, wild]))
    insight = Insight(
        say(
            "You do not need the table to play well. Start from all but one, and leave it when you can see two better "
            "pots, as you often can near the target. Expect the coach to find small gains that no person would."
        ),
        say("Never bet it all. Look at both pots. Know who plays next."),
        [side_by_side(say("Simple habits against the sharps"), summary, say("Your habit"), wins)],
    )
    question = Choice(say("Which habit comes closest to perfect?"), options)
    return Puzzle(story, question, insight, charts=PotLab(game).solution_charts()[:1])


def _wins_of_habits(game: SolvedPot) -> dict[str, float]:
    """The first player's chance with each habit, at a table of sharps."""
    others = [game.policy(EQUILIBRIUM)] * (game.players - 1)
    pots = np.arange(game.target)
    habits = {
        say("Perfect"): game.policy(EQUILIBRIUM),
        say("All but 1"): game.policy(ALL_BUT_ONE),
        say("One chip"): game.policy(MINIMUM),
        say("Random"): chain.landings(game.target).legal / np.maximum(pots, 1)[:, None],
    }
    return {name: float(chain.win_chances([habit, *others], 0)[0, game.start_pot]) for name, habit in habits.items()}
