"""The late steps of the pot's lesson: equilibria, and what carries over."""

from dataclasses import replace

from ...core.messages import say
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Puzzle, Reply, Stage
from ..analysis import PotAnalysis
from ..opponents import LOGIT
from ..solved import SolvedPot
from .lesson_parts import against, best_bet, bet_choice, laps_beside, worths_at
from .lesson_ways import plan_sketch


def equilibria(game: SolvedPot) -> Puzzle:
    """Two equilibria, with different best bets at the same pot."""
    name = game.character(LOGIT).name
    sharps = against(game, EQUILIBRIUM)
    mixed = against(game, LOGIT)
    # The opening pot is kept for the last step.
    pots = (pot for pot in range(2, game.target) if pot != game.start_pot)
    pot = max(pots, key=lambda pot: _disagreement(sharps, mixed, pot))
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
        "An equilibrium is a plan that nobody can beat while the others follow it. The sharps play one, and at a pot "
        "of {pot} they bet {one}. But there is more than one! "
        "{name}'s table plays another, and bets {other}.",
        pot=pot,
        one=one,
        name=name,
        other=other,
    )
    insight = Insight(
        say(
            "A lap runs through your rivals' bets, so other rivals send other pots back to you. Look at their plan "
            "before you count. That is why the coach says “best against these opponents”."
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
    """With two players the rule of thumb about finishing fails, and the count still works."""
    pair = replace(game, players=2, start_pot=15, target=20)
    analysis = against(pair, EQUILIBRIUM)
    pot = pair.start_pot
    enough = pair.target - pot
    remarks = {
        1: say("Heads does not even finish."),
        enough: say("Heads is perfect, but it is only half of the story. Is there a better pot for tails?"),
        pot - 1: "",
        pot: say("Never bet it all!"),
    }
    story = say(
        "Now there are just {players} players, so a lap is {players} coins and {ways} ways. The pot is {pot}, and both "
        "win at {target}. Your rival is a sharp. Open the plan below: it is there at every table.",
        players=pair.players,
        ways=analysis.laps.of(pot, 1).ways,
        pot=pot,
        target=pair.target,
    )
    insight = Insight(
        say(
            "With two players, a middling pot can come straight back to you as the last chip. Better to give your "
            "rival that chip first. The habit of finishing did not survive the new rules. Counting the lap did."
        ),
        say("Follow tails as well as heads, and trust the count over the habit."),
        trees=laps_beside(pair, analysis, pot, enough),
    )
    return Puzzle(story, bet_choice(analysis, pot, remarks), insight, Stage(pair, {"pot": pot}), plan_sketch(pair))


def _disagreement(one: PotAnalysis, other: PotAnalysis, pot: int) -> float:
    """The least that is lost by taking either table's best bet to the other table."""
    here = worths_at(one, pot)
    there = worths_at(other, pot)
    ours = best_bet(one, pot)
    theirs = best_bet(other, pot)
    return min(here[ours] - here[theirs], there[theirs] - there[ours])
