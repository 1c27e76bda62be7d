"""The first steps of the pot's lesson: counting a lap, at a table small enough to do it on paper."""

from dataclasses import replace

from ...core.fields import Field
from ...core.messages import say, sentences
from ...teaching.lesson import Insight, Number, Puzzle, Reply, Stage, known_slip, miscount
from ..lap import LAST_CHIP_WEIGHT
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_parts import against, best_bet, bet_choice, count_lap, danger, laps_beside
from .lesson_ways import follow, planned_bet, ways_sketch

TARGET = 10
POT = 4
FRESH_POT = 7


def one_way(game: SolvedPot) -> Puzzle:
    """The rivals' plan is open, so three coins settle what comes back."""
    tiny = replace(game, target=TARGET, start_pot=POT)
    laps = against(tiny, ALL_BUT_ONE).laps
    _, second, third = tiny.seat_names[: tiny.players]
    bet = 1
    yours, seconds, back = follow(tiny, laps, bet, (True, True, False))
    first_toss = say(
        "Your heads makes {pot}, so {name} bets {bet}.", pot=yours, name=second, bet=planned_bet(laps, yours)
    )
    second_toss = say(
        "Heads again makes {pot}, so {name} bets {bet}.", pot=seconds, name=third, bet=planned_bet(laps, seconds)
    )

    def judge(pot: int) -> Reply:
        if pot == back:
            ending = say("Tails leaves you the last chip, and you must bet it.")
            return Reply(sentences(first_toss, second_toss, ending), right=True)
        if pot == seconds:
            return Reply(sentences(first_toss, second_toss, say("What does tails leave?")))
        return Reply(sentences(say("Take one coin at a time."), first_toss, say("Then what?")))

    story = say(
        "Take turns to bet from one pot: heads adds your bet, and tails takes it away. Whoever empties the pot loses, "
        "and at {target} chips you all win. {second} and {third} always bet all but one chip, or the last chip if "
        "they must. The pot is {pot}, and you bet {bet}.",
        target=tiny.target,
        second=second,
        third=third,
        pot=tiny.start_pot,
        bet=bet,
    )
    prompt = say(
        "You toss heads, {second} heads and {third} tails. How many chips come back to you?", second=second, third=third
    )
    insight = Insight(
        say(
            "Once round the table is a lap. Its {coins} coins can fall in {ways} ways, all equally likely, and you "
            "have just followed one. Here they all are, with the pot after each toss.",
            coins=tiny.players,
            ways=laps.of(POT, bet).ways,
        ),
        say("Unless you bet it all, only the last chip can make you lose."),
        sketch=ways_sketch(tiny, laps, bet),
    )
    question = Number(prompt, Field("answer", say("The pot"), 0, tiny.target), str(back), judge)
    return Puzzle(story, question, insight, Stage(tiny, {"pot": POT}, ALL_BUT_ONE))


def count_returns(game: SolvedPot) -> Puzzle:
    """Half of a lap is filled in, and the learner finishes it."""
    tiny = replace(game, target=TARGET, start_pot=POT)
    laps = against(tiny, ALL_BUT_ONE).laps
    bet = POT - 1
    lap = laps.of(POT, bet)
    returns = round(lap.returns * lap.ways)
    on_heads = round(sum(laps.back_from(POT + bet).values()) * lap.ways / 2)
    slips = [
        (on_heads, say("That counts only the rows that are filled in. Now finish the others.")),
        (returns - on_heads, say("That counts only the ways that begin with your tails. Add those above them.")),
        (lap.ways, say("Not every way gets that far. The game stops at the target, or when the pot is empty.")),
    ]
    method = say(
        "After your tails, {name} must bet the last chip. Tails again ends the game. What follows heads?",
        name=tiny.seat_names[1],
    )

    def judge(count: int) -> Reply:
        if count == returns:
            return Reply(say("In the other {ended} the game is over, and you have won.", ended=lap.ways - count), True)
        return Reply(known_slip(count, slips, 0) or sentences(miscount(count, returns), method))

    story = say(
        "The pot is {pot} again, the target is {target}, and the others still bet all but one. This time you bet "
        "{bet}. Each row is one way, with the pot after each toss. Finish the rows that begin with tails.",
        pot=POT,
        target=tiny.target,
        bet=bet,
    )
    prompt = say("In how many of the {ways} ways does the pot come back to you, large or small?", ways=lap.ways)
    why = say(
        "Each of those is a return, and a small risk, as you have to play on. A last chip is about {times} times as "
        "bad. So count it once as a return, and {weight} more times.",
        times=1 + LAST_CHIP_WEIGHT,
        weight=LAST_CHIP_WEIGHT,
    )
    comparison = say("Betting 1 had a danger of {danger}, so this bet is safer.", danger=danger(laps.of(POT, 1)))
    insight = Insight(
        sentences(why, count_lap(lap), comparison),
        say("Danger = returns + {weight} × last chips.", weight=LAST_CHIP_WEIGHT),
        sketch=ways_sketch(tiny, laps, bet),
    )
    question = Number(prompt, Field("answer", say("The number of ways"), 0, lap.ways), str(returns), judge)
    return Puzzle(story, question, insight, sketch=ways_sketch(tiny, laps, bet, heads_only=True))


def least_danger(game: SolvedPot) -> Puzzle:
    """The whole method, left to the learner."""
    tiny = replace(game, target=TARGET, start_pot=FRESH_POT)
    analysis = against(tiny, ALL_BUT_ONE)
    enough = tiny.target - FRESH_POT
    remarks = {
        1: "",
        enough: say("Heads ends it, but tails can bring you the last chip. Can another bet avoid that?"),
        FRESH_POT - 1: say("The last chip that you hand on can come back to you. Try another."),
    }
    story = say(
        "Now choose for yourself. The pot is {pot}, the target is {target}, and the others bet all but one. For each "
        "bet, follow the coins once round, and count its returns and its last chips. A pencil helps.",
        pot=FRESH_POT,
        target=tiny.target,
    )
    insight = Insight(
        say(
            "A bet of {best} keeps the pot so high that either rival's heads wins for you all. "
            "You did not have to solve the game to see that: one lap was enough.",
            best=best_bet(analysis, FRESH_POT),
        ),
        say("The lap rule: choose the bet with the least danger."),
        trees=laps_beside(tiny, analysis, FRESH_POT, enough),
    )
    stage = Stage(tiny, {"pot": FRESH_POT}, ALL_BUT_ONE)
    return Puzzle(story, bet_choice(analysis, FRESH_POT, remarks), insight, stage)
