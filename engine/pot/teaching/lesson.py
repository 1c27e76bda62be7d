"""The pot's lesson: its order, and the two steps that take the lap to a full table."""

from ...core.messages import say, say_count, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import OUT_OF_100, Insight, Number, Puzzle, Reply, Stage, Step, known_slip, miscount
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_endless import last_chip
from .lesson_opening import opening_bet
from .lesson_parts import against, bet_choice, laps_beside, midpoint, worths_at
from .lesson_rule import sixty_seven, two_bets
from .lesson_theory import carry_over, equilibria
from .lesson_tiny import count_returns, least_danger, one_way

TAILS_DECIDES = say("Both bets win on heads, so tails decides.")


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
        say("Then the pot can never come back to you. Is that as safe as it sounds?"),
    )
    question = Number(say("Out of 100 such games, how many do you win?"), OUT_OF_100, str(wins), judge)
    insight = Insight(
        say(
            "The lap rule counts only what comes back, so it is not for this bet. Now hold back one chip. "
            "Heads still wins, but tails leaves the last chip to somebody else. "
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
        1: say("It passes up a chance to end the game on this very toss."),
        enough: "",
        pot // 2: say("Half is a tidy number, but tails leaves too little for the next player to finish."),
        pot - 1: say("Chips beyond the target gain nothing, and the last chip can come back round to you."),
    }
    story = say(
        "Should you always bet all but one, then? Bring back the target: at {target}, everyone wins. "
        "The pot is {pot}, and the other two bet all but one. The numbers are bigger, but the lap is just as short.",
        target=game.target,
        pot=pot,
    )
    why = say(
        "A pot of {left} lets the next player finish for you all, or else takes the last chip to somebody else. "
        "A pot of 1 starts a scramble that may catch you.",
        left=pot - enough,
    )
    insight = Insight(
        sentences(say("Compare {enough} with {most}.", enough=enough, most=pot - 1), TAILS_DECIDES, why),
        say("Near the target, first count the bet that just reaches it."),
        algebra=midpoint(game, analysis, pot),
        trees=laps_beside(game, analysis, pot, pot - 1),
    )
    return Puzzle(story, bet_choice(analysis, pot, remarks), insight, Stage(game, {"pot": pot}, ALL_BUT_ONE))


LESSON = (
    Step("small", say("A tiny table"), one_way),
    Step("lap", say("Count the lap"), count_returns),
    Step("danger", say("Choose a bet"), least_danger),
    Step("all-in", say("Feeling lucky?"), _all_in, ("all-in",)),
    Step("all-but-one", say("The last chip"), last_chip),
    Step("finish", say("The target in sight"), _finish, ("all-but-one", "timid")),
    Step("two-bets", say("A famous rule"), two_bets),
    Step("sixty-seven", say("Break the rule"), sixty_seven),
    Step("equilibrium", say("Plans that cannot be beaten"), equilibria),
    Step("carry-over", say("New rules"), carry_over, ("ignores-tails",)),
    Step("transfer", say("The real table"), opening_bet, ("half",)),
)
