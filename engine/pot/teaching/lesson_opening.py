"""The last step of the pot's lesson: the learner finds an opening bet at the standard table."""

from dataclasses import replace

from ...core.fields import Field
from ...core.messages import listed, say, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Insight, Number, Puzzle, Reply, Stage, side_by_side
from .. import chain
from ..lap import LAST_CHIP_WEIGHT, Laps
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_parts import against, danger, laps_beside, weigh_bet
from .lesson_ways import plan_sketch


def opening_bet(game: SolvedPot) -> Puzzle:
    """Any bet that the lap rule might choose is right."""
    analysis = against(game, EQUILIBRIUM)
    laps = analysis.laps
    pot = game.start_pot
    safest = laps.rule_bets(pot)
    least = danger(laps.of(pot, safest[0]))
    landmarks = [handed for handed in range(1, 2 * pot) if 1 not in laps.back_from(handed)]
    marks = listed(landmarks, "or")

    def nudge(bet: int) -> str:
        if danger(laps.of(pot, bet)) == least + 1:
            return say("That is a good bet already, and its danger is just 1 too high.")
        if pot - bet in landmarks or pot + bet in landmarks:
            return say("One of those is a landmark. Now try a bet that hands over another.")
        return say("Which bets can hand over a landmark: {pots}?", pots=marks)

    def judge(bet: int) -> Reply:
        counts = weigh_bet(analysis, pot, bet)
        if bet in safest or bet == pot:
            return Reply(counts, right=bet in safest)
        return Reply(sentences(counts, _by_coin(laps, pot, bet), nudge(bet)))

    story = say(
        "Now for the real thing: {players} players, a target of {target}, and you open with {pot} in the pot. "
        "Your rivals are the sharps, and their plan is below. Danger is returns + {weight} × last chips. "
        "There is no need to count every bet, as the plan has landmarks: hand over {pots}, and the last chip cannot "
        "come back this lap. Start with the bets that can hand one over.",
        pots=marks,
        weight=LAST_CHIP_WEIGHT,
        players=game.players,
        target=game.target,
        pot=pot,
    )
    wins = _wins_of_habits(game, laps)
    summary = say("Out of 100 games: {wins}.", wins=listed(map(WINS.quote, wins.values())))
    insight = Insight(
        say(
            "Bets of {bets} have the least danger. Nobody could memorise the best bet at every pot, and you need not: "
            "the lap rule all but matches perfect play. What it misses lies in later laps, and the coach will say so.",
            bets=listed(safest),
        ),
        say("Never bet it all. Follow the coins once round, and take the least danger."),
        [side_by_side(say("Whole games against the sharps"), summary, say("How you bet"), wins)],
        trees=laps_beside(game, analysis, pot, pot // 2),
    )
    prompt = say("Find a bet with a danger of just {least}.", least=least)
    question = Number(prompt, Field("answer", say("Your bet"), 1, pot), str(safest[0]), judge)
    return Puzzle(story, question, insight, Stage(game, {"pot": pot}), plan_sketch(game))


def _by_coin(laps: Laps, pot: int, bet: int) -> str:
    """How a bet's danger divides between the two pots that it can hand over."""
    lap = laps.of(pot, bet)
    back = laps.back_from(pot - bet)
    on_tails = round(replace(lap, back=back).score * lap.ways / 2)
    return say(
        "Handing over {tails} on tails makes {on_tails} of that danger, and {heads} on heads makes {on_heads}.",
        tails=pot - bet,
        on_tails=on_tails,
        heads=pot + bet,
        on_heads=danger(lap) - on_tails,
    )


def _wins_of_habits(game: SolvedPot, laps: Laps) -> dict[str, float]:
    """The first player's chance with each way of betting, at a table of sharps."""
    others = [game.policy(EQUILIBRIUM)] * (game.players - 1)
    pots = range(1, game.target)
    habits = {
        say("Perfect"): game.policy(EQUILIBRIUM),
        say("Lap rule"): chain.pure_policy([laps.rule_bets(pot)[0] for pot in pots]),
        say("All but 1"): game.policy(ALL_BUT_ONE),
        say("Half"): chain.pure_policy([(pot + 1) // 2 for pot in pots]),
    }
    return {name: float(chain.win_chances([habit, *others], 0)[0, game.start_pot]) for name, habit in habits.items()}
