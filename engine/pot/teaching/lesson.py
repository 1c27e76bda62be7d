"""The pot's lesson: its order, the steps about single bets, and the closing question."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import (
    OUT_OF_100,
    Choice,
    Insight,
    Number,
    Puzzle,
    Reply,
    Sketch,
    Stage,
    Step,
    known_slip,
    side_by_side,
)
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_parts import against, best_bet, bet_choice, handover_map, midpoint, worths_at
from .lesson_theory import carry_over, equilibria, sixty_seven, two_bets

TAILS_DECIDES = "Each straight line joins the two pots of one bet. Both bets win on heads, so tails decides."


def _small(game: SolvedPot) -> Puzzle:
    small = replace(game, start_pot=4, target=6)
    analysis, pot = against(small, EQUILIBRIUM), small.start_pot
    remarks = {
        1: "Small is not the same as safe. Can you reach two better pots?",
        2: "",
        3: "Good, but heads wins with a smaller bet too. Which leaves the better pot on tails?",
        4: "Heads would win with less, and tails is the end of you.",
    }
    bets = [(other, best_bet(analysis, other)) for other in range(1, small.target)]
    return Puzzle(
        f"{small.describe()} Your bet hands the next player one of two pots. "
        "This map shows what each is worth to you, if all play well.",
        bet_choice(analysis, pot, remarks),
        Insight(
            "The coin is fair, so a bet is worth the average of its two pots. Do that for every bet at every pot, and "
            "you have solved this whole table. The big game is the same, with a longer map.",
            "A bet is a choice of two pots to hand over. Look at both.",
            sketch=Sketch("best_bets", {"bets": bets}),
            algebra=midpoint(small, analysis, pot),
        ),
        sketch=Sketch("handovers", {"chances": [WINS.show(chance, 0) for chance in analysis.handover], "pot": pot}),
    )


def _all_in(game: SolvedPot) -> Puzzle:
    analysis, pot = against(game, EQUILIBRIUM), 3 * game.target // 5
    worths = worths_at(analysis, pot)
    wins, survivors = round(100 * worths[pot]), 100 * (game.players - 1) / game.players
    slips = [
        (survivors, "Only one player loses, true. But with this bet, tails makes that player you."),
        (100 - survivors, "Winning is not shared out: if the pot reaches the target, everyone wins in full."),
        (pot, "The size of the pot does not tilt the coin. This one toss ends the game, either way."),
        (100, "Heads wins for everyone. But what does tails leave, and who emptied the pot?"),
    ]

    def judge(count: int) -> Reply:
        if count == wins:
            return Reply(f"Just {wins}. Heads you win, tails you lose.", True)
        steps = f"Heads makes {2 * pot} and tails leaves nothing, so one toss settles it. How often is it heads?"
        return Reply(known_slip(count, slips, 0.7) or f"{count} is too {'many' if count > wins else 'few'}. {steps}")

    return Puzzle(
        f"On the full table, everyone wins at {game.target} chips, and whoever empties the pot is the only loser. "
        f"The pot is {pot}. You feel lucky, and bet it all.",
        Number("Out of 100 such games, how many do you win?", OUT_OF_100, str(wins), judge),
        Insight(
            f"Now hold back one chip. Heads still wins, but tails leaves the last chip to somebody else. "
            f"That one chip lifts you from {wins} wins to {WINS.quote(worths[pot - 1], 0)}!",
            "Never bet it all, unless one chip is all there is.",
            [analysis.bets_chart(pot, pot)],
        ),
        Stage(game, {"pot": pot}),
    )


def endless_losses(players: int) -> list[list[Fraction]]:
    """[seats after the mover][pot of 1, larger pot]: who loses if all bet all but one, and there is no target.

    Every pot above 1 is then alike, so the chain has two states.
    """
    moves, busts = np.array([[0, 0.5], [0.5, 0.5]]), np.array([0.5, 0])
    mover = np.linalg.solve(np.eye(2) - np.linalg.matrix_power(moves, players), busts)
    losses = [np.linalg.matrix_power(moves, seat) @ mover for seat in range(players)]
    return [[Fraction(chance).limit_denominator(10**4) for chance in seat] for seat in losses]


def _all_but_one(game: SolvedPot) -> Puzzle:
    losses = endless_losses(game.players)
    you, second, third = wins = [1 - seat[1] for seat in losses]
    _, bob, carole = game.seat_names[: game.players]
    options = {
        "Me: I am making a huge bet": Reply(
            "It looks reckless, but you cannot lose on this toss: tails still leaves a chip. Who has to bet that chip?"
        ),
        f"{bob}, who is next": Reply(f"On tails, {bob} must stake the last chip on a coin.", True),
        f"{carole}, who is last": Reply(
            f"{carole} may get the last chip later. But who gets it if you toss tails now?"
        ),
        "All the same": Reply("The rule is the same for all, but the order is not. Follow your tails: who bets next?"),
    }
    summary = f"You win {you} of the time, {bob} {second} and {carole} {third}."
    chances = dict(zip(("You", bob, carole), map(float, wins), strict=True))
    return Puzzle(
        "So keep one chip back, and bet the rest. Suppose that everyone bets all but one, every time. "
        f"To keep it simple, ignore the target: play goes on until somebody loses. You start, with {game.start_pot}.",
        Choice("Who is most likely to lose?", options),
        Insight(
            f"Only two kinds of pot matter now: one chip, or more. That is simple enough to solve exactly, and you win "
            f"{you} of the time, or {WINS.quote(float(you))} games in 100, however big the pot is.",
            "A pot of 1 is a hot potato. Hand it on.",
            [side_by_side("Who wins", summary, "Player", chances)],
            algebra=Sketch("endless", {"losses": losses}),
        ),
        Stage(game, {"pot": game.start_pot}, ALL_BUT_ONE),
    )


def _finish(game: SolvedPot) -> Puzzle:
    analysis, pot = against(game, ALL_BUT_ONE), 4 * game.target // 5
    enough = game.target - pot
    remarks = {
        1: "Not bad, but it passes up a chance to win on this very toss.",
        enough: "",
        pot - 1: "Chips beyond the target gain nothing, and a pot of 1 can come back round to you.",
    }
    return Puzzle(
        f"Now remember the target: at {game.target}, everyone wins. Nobody has to lose! "
        f"The pot is {pot}, and the other two always bet all but one.",
        bet_choice(analysis, pot, remarks),
        Insight(
            f"Betting {enough} or {pot - 1} wins on heads alike, so tails decides. A pot of {pot - enough} lets the "
            "next player try to finish for you all. A pot of 1 starts a scramble that may catch you.",
            "Near the target, try finishing: bet just enough to reach it.",
            [replace(analysis.chord_chart(pot, pot - 1), summary=TAILS_DECIDES)],
            algebra=midpoint(game, analysis, pot),
        ),
        Stage(game, {"pot": pot}, ALL_BUT_ONE),
    )


def _transfer(game: SolvedPot) -> Puzzle:
    pair = replace(game, players=2, start_pot=15, target=20)
    analysis, pot = against(pair, EQUILIBRIUM), pair.start_pot
    remarks = {
        1: "Neither pot is high on the map, and heads does not even finish.",
        pair.target - pot: "Just enough to finish worked with three players. Is there a better pot for tails here?",
        pot - 1: "",
        pot: "Never bet it all!",
    }
    return Puzzle(
        f"Now there are just {pair.players} players, and both win at {pair.target}. The pot is {pot}, your rival plays "
        "perfectly, and this is the new map.",
        bet_choice(analysis, pot, remarks),
        Insight(
            "With two players, a middling pot can come straight back to you as a pot of 1. Better to hand that over. "
            "The rule of thumb about finishing did not survive the new rules. Looking at both pots did.",
            "When the rules change, trust the method over the habit.",
            [replace(analysis.chord_chart(pot, pair.target - pot), summary=TAILS_DECIDES)],
            algebra=midpoint(pair, analysis, pot),
        ),
        charts=[handover_map(analysis.handover, pot)],
    )


LESSON = (
    Step("small", "A tiny table", _small),
    Step("all-in", "Feeling lucky?", _all_in),
    Step("all-but-one", "The last chip", _all_but_one),
    Step("finish", "The target in sight", _finish),
    Step("two-bets", "A famous rule", two_bets),
    Step("sixty-seven", "Break the rule", sixty_seven),
    Step("equilibrium", "Plans that cannot be beaten", equilibria),
    Step("carry-over", "What to take with you", carry_over),
    Step("transfer", "New rules", _transfer),
)
