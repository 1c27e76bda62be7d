"""The pot's lesson: its order, the steps about single bets, and the closing question."""

from dataclasses import replace

from ...core.messages import say, say_count, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import OUT_OF_100, Insight, Number, Puzzle, Reply, Sketch, Stage, Step, known_slip, miscount
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_endless import last_chip
from .lesson_parts import against, best_bet, bet_choice, handover_map, handover_tiles, midpoint, worths_at
from .lesson_rule import sixty_seven, two_bets
from .lesson_theory import carry_over, equilibria

TAILS_DECIDES = say("Each straight line joins the two pots of one bet. Both bets win on heads, so tails decides.")


def _small(game: SolvedPot) -> Puzzle:
    small = replace(game, start_pot=4, target=6)
    analysis = against(small, EQUILIBRIUM)
    pot = small.start_pot
    remarks = {
        1: say("Small is not the same as safe. Can you reach two better pots?"),
        2: "",
        3: say("Good, but heads wins with a smaller bet too. Which leaves the better pot on tails?"),
        4: say("Heads would win with less, and tails is the end of you."),
    }
    story = sentences(
        small.describe(),
        say(
            "Your bet hands the next player one of two pots. "
            "This map shows what each is worth to you, if all play well."
        ),
    )
    bets = [(other, best_bet(analysis, other)) for other in range(1, small.target)]
    insight = Insight(
        say(
            "The coin is fair, so a bet is worth the average of its two pots. Do that for every bet at every pot, and "
            "you have solved this whole table. The big game is the same, with a longer map."
        ),
        say("A bet is a choice of two pots to hand over. Look at both."),
        sketch=Sketch("best_bets", {"bets": bets}),
        algebra=midpoint(small, analysis, pot),
    )
    return Puzzle(story, bet_choice(analysis, pot, remarks), insight, sketch=handover_tiles(analysis.handover, pot))


def _all_in(game: SolvedPot) -> Puzzle:
    analysis = against(game, EQUILIBRIUM)
    pot = 3 * game.target // 5
    worths = worths_at(analysis, pot)
    wins = round(100 * worths[pot])
    survivors = 100 * (game.players - 1) / game.players
    slips = [
        (survivors, say("Only one player loses, true. But with this bet, tails makes that player you.")),
        (100 - survivors, say("Winning is not shared out: if the pot reaches the target, everyone wins in full.")),
        (pot, say("The size of the pot does not tilt the coin. This one toss ends the game, either way.")),
        (100, say("Heads wins for everyone. But what does tails leave, and who emptied the pot?")),
    ]
    method = say(
        "Heads makes {heads} and tails leaves nothing, so one toss settles it. How often is it heads?", heads=2 * pot
    )

    def judge(count: int) -> Reply:
        if count == wins:
            return Reply(say("Just {wins}. Heads you win, tails you lose.", wins=wins), right=True)
        return Reply(known_slip(count, slips, 0.7) or sentences(miscount(count, wins), method))

    story = sentences(
        say_count(
            "On the full table, everyone wins at {count} chip, and whoever empties the pot is the only loser.",
            "On the full table, everyone wins at {count} chips, and whoever empties the pot is the only loser.",
            game.target,
        ),
        say("The pot is {pot}. You feel lucky, and bet it all.", pot=pot),
    )
    question = Number(say("Out of 100 such games, how many do you win?"), OUT_OF_100, str(wins), judge)
    insight = Insight(
        say(
            "Now hold back one chip. Heads still wins, but tails leaves the last chip to somebody else. "
            "That one chip lifts you from {wins} wins to {more}!",
            wins=wins,
            more=WINS.quote(worths[pot - 1], 0),
        ),
        say("Never bet it all, unless one chip is all there is."),
        [analysis.bets_chart(pot, pot)],
    )
    return Puzzle(story, question, insight, Stage(game, {"pot": pot}))


def _finish(game: SolvedPot) -> Puzzle:
    analysis = against(game, ALL_BUT_ONE)
    pot = 4 * game.target // 5
    enough = game.target - pot
    remarks = {
        1: say("Not bad, but it passes up a chance to win on this very toss."),
        enough: "",
        pot - 1: say("Chips beyond the target gain nothing, and a pot of 1 can come back round to you."),
    }
    story = say(
        "Now remember the target: at {target}, everyone wins. Nobody has to lose! "
        "The pot is {pot}, and the other two always bet all but one.",
        target=game.target,
        pot=pot,
    )
    insight = Insight(
        say(
            "Betting {enough} or {most} wins on heads alike, so tails decides. A pot of {left} lets the "
            "next player try to finish for you all. A pot of 1 starts a scramble that may catch you.",
            enough=enough,
            most=pot - 1,
            left=pot - enough,
        ),
        say("Near the target, try finishing: bet just enough to reach it."),
        [replace(analysis.chord_chart(pot, pot - 1), summary=TAILS_DECIDES)],
        algebra=midpoint(game, analysis, pot),
    )
    return Puzzle(story, bet_choice(analysis, pot, remarks), insight, Stage(game, {"pot": pot}, ALL_BUT_ONE))


def _transfer(game: SolvedPot) -> Puzzle:
    pair = replace(game, players=2, start_pot=15, target=20)
    analysis = against(pair, EQUILIBRIUM)
    pot = pair.start_pot
    enough = pair.target - pot
    remarks = {
        1: say("Neither pot is high on the map, and heads does not even finish."),
        enough: say("Just enough to finish worked with three players. Is there a better pot for tails here?"),
        pot - 1: "",
        pot: say("Never bet it all!"),
    }
    story = say(
        "Now there are just 2 players, and both win at {target}. The pot is {pot}, your rival plays "
        "perfectly, and this is the new map.",
        target=pair.target,
        pot=pot,
    )
    insight = Insight(
        say(
            "With two players, a middling pot can come straight back to you as a pot of 1. Better to hand that over. "
            "The rule of thumb about finishing did not survive the new rules. Looking at both pots did."
        ),
        say("When the rules change, trust the method over the habit."),
        [replace(analysis.chord_chart(pot, enough), summary=TAILS_DECIDES)],
        algebra=midpoint(pair, analysis, pot),
    )
    return Puzzle(story, bet_choice(analysis, pot, remarks), insight, charts=[handover_map(analysis.handover, pot)])


LESSON = (
    Step("small", say("A tiny table"), _small),
    Step("all-in", say("Feeling lucky?"), _all_in),
    Step("all-but-one", say("The last chip"), last_chip),
    Step("finish", say("The target in sight"), _finish),
    Step("two-bets", say("A famous rule"), two_bets),
    Step("sixty-seven", say("Break the rule"), sixty_seven),
    Step("equilibrium", say("Plans that cannot be beaten"), equilibria),
    Step("carry-over", say("What to take with you"), carry_over),
    Step("transfer", say("New rules"), _transfer),
)
