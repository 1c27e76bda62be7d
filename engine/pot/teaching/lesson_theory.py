"""The second half of the pot's lesson: the published rule, equilibria, and what carries over."""

from dataclasses import replace

import numpy as np

from ...core.chart import Axis, Chart, Series
from ...core.fields import Field
from ...core.scale import TIE, WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lab import worth_axis
from ...teaching.lesson import Choice, Insight, Number, Puzzle, Reply, Stage, lab_scene, side_by_side
from .. import chain
from ..opponents import ALL_BUT_ONE, LOGIT, MINIMUM
from ..solved import SolvedPot
from .lab import PotLab
from .lesson_parts import against, best_bet, handover_map, worths_at


def two_bets(game: SolvedPot) -> Puzzle:
    lab, target = PotLab(game), game.target
    pot, handover = lab.two_thirds, _under_the_rule(game)
    enough, left = target - pot, 2 * pot - target
    options = {
        "How far heads passes the target": Reply(f"There is no bonus: {target} and {2 * pot - 1} are the same win."),
        "Which pot tails hands over": Reply(
            f"Handing over {left} wins you {WINS.quote(handover[left])} games in 100, and handing over 1 wins "
            f"{WINS.quote(handover[1])}.",
            True,
        ),
        "Which bet risks fewer chips": Reply(
            "The chips are not yours, and losing them costs nothing in itself. What matters is what they leave behind."
        ),
    }
    pots = range(lab.half, target)
    finishing = [(other, (1 + handover[2 * other - target]) / 2) for other in pots]
    leaving = [(other, (1 + handover[1]) / 2) for other in pots]
    series = Series("Finish", "line", finishing), Series("All but one", "dashed", leaving, "you")
    axes = Axis("Pot", lab.half, target, "whole"), worth_axis("Chance to win", WINS, [y for _, y in finishing])
    summary = f"If everyone follows the rule, finishing pulls clear at {pot}."
    return Puzzle(
        f"When should you switch from all but one to finishing? One published answer weighs just those two bets, and "
        f"says: from {pot} chips. Here that means betting {enough} rather than {pot - 1}.",
        Choice("What decides between those two bets?", options),
        Insight(
            f"Why {pot}? From there a failed finish leaves at least {left}, and one heads on all but one lifts that "
            f"back to {2 * left - 1}. Any lower, and it takes two. It is a neat argument, about two bets out of {pot}.",
            f"The {pot} rule: all but one below {pot}, and finish from there up.",
            [Chart("The two bets compared", summary, *axes, series)],
        ),
        Stage(game, {"pot": pot}, lab.first_try()),
    )


def sixty_seven(game: SolvedPot) -> Puzzle:
    lab, handover = PotLab(game), np.array(_under_the_rule(game))
    by_pot = {pot: chain.bet_worths(handover, pot) for pot in range(2, lab.two_thirds)}
    pot = max(by_pot, key=lambda pot: by_pot[pot].max() - by_pot[pot][pot - 2])
    worths, usual = dict(enumerate(by_pot[pot].tolist(), 1)), pot - 1
    best = max(worths, key=worths.__getitem__)

    def judge(bet: int) -> Reply:
        own, rule = WINS.pair(worths[bet], worths[usual])
        if bet == usual:
            return Reply(f"That is the rule's own bet, and it wins {rule} in 100. Try one that it never considered.")
        counts = f"Betting {bet} wins {own} in 100, and the rule's {usual} wins {rule}."
        if worths[bet] > worths[usual] + TIE:
            return Reply(f"{counts}", True)
        fault = "Tails empties the pot." if bet == pot else f"Tails hands over {pot - bet}, on low ground."
        return Reply(f"{counts} {fault} Can you keep both pots high on the map?")

    return Puzzle(
        f"Everyone follows the {lab.two_thirds} rule: all but one below {lab.two_thirds}, then finish. It was claimed "
        f"that nobody can do better. The pot is {pot}, so the rule bets {usual}. You may break it, just this once.",
        Number("Use the map. Which bet beats the rule?", Field("answer", "Your bet", 1, pot), str(best), judge),
        Insight(
            f"Nothing beats a bet of {best}, which hands over {pot - best} or {pot + best}: both on high ground. "
            "The argument for the rule never looked at such bets.",
            "One better bet is enough to disprove a rule.",
            lab_scene(lab, "beat", pot, "shown").charts,
        ),
        charts=[handover_map(_under_the_rule(game), pot)],
    )


def equilibria(game: SolvedPot) -> Puzzle:
    pot, lottie = game.start_pot, game.character(LOGIT).name
    sharps, mixed = against(game, EQUILIBRIUM), against(game, LOGIT)
    one, other = best_bet(sharps, pot), best_bet(mixed, pot)
    here, there = (
        {bet: WINS.quote(worth) for bet, worth in worths_at(table, pot).items()} for table in (sharps, mixed)
    )
    options = {
        f"Always {one}": Reply(
            f"At {lottie}'s table {one} wins only {there[one]} in 100, and {other} wins {there[other]}."
        ),
        f"Always {other}": Reply(f"Among the sharps {other} wins {here[other]} in 100, and {one} wins {here[one]}."),
        "Either, at either table": Reply(
            f"An equilibrium holds only as a whole. Take the sharps' {one} to {lottie}'s table, and you fall from "
            f"{there[other]} wins in 100 to {there[one]}."
        ),
        "It depends on who I am playing": Reply(f"It is {one} among the sharps, and {other} with {lottie}.", True),
    }
    tables = {"Among the sharps": sharps.bets_chart(pot, one), f"At {lottie}'s table": mixed.bets_chart(pot, one)}
    return Puzzle(
        "An equilibrium is a plan that nobody can beat while the others follow it. Checking every bet at every pot "
        f"turns up more than one! At a pot of {pot}, a table of sharps bets {one}. "
        f"{lottie}'s table plays another equilibrium, and bets {other}.",
        Choice(f"So what is the best bet at {pot}?", options),
        Insight(
            "What a pot is worth to you depends on what the next players do with it. Each plan draws its own map, "
            "and is the best reply on that map. That is why the coach says “best against these opponents”.",
            "There are several equilibria, and no one best bet.",
            [replace(chart, title=title) for title, chart in tables.items()],
        ),
        Stage(game, {"pot": pot}),
    )


def carry_over(game: SolvedPot) -> Puzzle:
    others, pots = [game.policy(EQUILIBRIUM)] * (game.players - 1), np.arange(game.target)
    habits = {
        "Perfect": game.policy(EQUILIBRIUM),
        "All but 1": game.policy(ALL_BUT_ONE),
        "One chip": game.policy(MINIMUM),
        "Random": chain.landings(game.target).legal / np.maximum(pots, 1)[:, None],
    }
    wins = {name: float(chain.win_chances([habit, *others], 0)[0, game.start_pot]) for name, habit in habits.items()}
    perfect, bold, timid, wild = map(WINS.quote, wins.values())
    options = {
        "Always bet one chip": Reply(f"That wins {timid} in 100. It never puts anyone else on the spot."),
        "Always bet all but one": Reply(f"It wins {bold} in 100, against {perfect} for perfect play.", True),
        "Bet at random, to confuse them": Reply(
            f"That wins only {wild} in 100. Nothing is hidden, so nobody is fooled, and sometimes you bet it all."
        ),
    }
    summary = f"Out of 100 games: {perfect}, {bold}, {timid} and {wild}."
    return Puzzle(
        f"Here are the sharps' bets at all {game.target - 1} pots. Nobody can memorise that, or play this table "
        f"perfectly by thought alone. So take a simple habit to their table, and start from {game.start_pot}.",
        Choice("Which habit comes closest to perfect?", options),
        Insight(
            "You do not need the table to play well. Start from all but one, and leave it when you can see two better "
            "pots, as you often can near the target. Expect the coach to find small gains that no person would.",
            "Never bet it all. Look at both pots. Know who plays next.",
            [side_by_side("Simple habits against the sharps", summary, "Your habit", wins)],
        ),
        charts=PotLab(game).solution_charts()[:1],
    )


def _under_the_rule(game: SolvedPot) -> list[float]:
    """The worth of each handover while everyone, you included, follows the published rule."""
    handover: list[float] = chain.win_chances([game.policy(PotLab(game).first_try())] * game.players, 0)[1].tolist()
    return handover
