"""The second half of the booth's lesson: from a best reply to the equilibrium."""

from dataclasses import replace

from ...core.figures import number
from ...core.messages import say, say_count, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Number, Puzzle, Reply, Sketch, Stage, brief, lab_scene, side_by_side
from ..opponents import AVERAGE_CHASER
from ..rules import KEEP
from ..solved import SolvedBooth
from .lab import BoothLab
from .lesson_parts import (
    DECENT,
    MEAN,
    MIDDLING,
    NEAR_ENOUGH,
    NUMBER,
    against,
    keep_and_redraw,
    number_line,
    reply_to,
    wins_with,
)


def playing_to_win(game: SolvedBooth) -> Puzzle:
    """A number above the average can still be worth throwing back."""
    name = game.character(AVERAGE_CHASER).name
    analysis = against(game, AVERAGE_CHASER)
    keep, redraw = keep_and_redraw(game, analysis, MIDDLING)
    by_average = say(
        "True, but it has to beat {name}, not the average, and it does so in only {keep} games out of 100. "
        "A narrow loss is still a loss.",
        name=name,
        keep=keep,
    )
    by_luck = say(
        "One game is luck, but over 100 games the two choices win different amounts. Keeping wins {keep}. "
        "Think where {name}'s numbers bunch up.",
        name=name,
        keep=keep,
    )
    options: dict[str, Reply] = {
        say("Keep it: it is above average"): Reply(by_average),
        say("Draw again: {held:g} usually loses", held=MIDDLING): _redrawing_wins(keep, redraw),
        say("Either: it is all luck"): Reply(by_luck),
    }
    story = say(
        "You draw {held:g}. {name} throws back anything under {mean:g}, and so usually ends in the top half. "
        "Only the higher number wins, by however little.",
        held=MIDDLING,
        name=name,
        mean=MEAN,
    )
    if_kept = analysis.curve(MIDDLING)
    if_redrawn = analysis.plan.worths[1]
    chart = side_by_side(
        say("Holding {held:g}", held=MIDDLING),
        say("The gamble wins more often."),
        say("Your choice"),
        {say("Keep"): if_kept, say("Draw again"): if_redrawn},
    )
    figures = {"cutoff": brief(MEAN), "held": brief(MIDDLING), "keep": brief(if_kept), "redraw": brief(if_redrawn)}
    insight = Insight(
        say(
            "Drawing again lowers your average, and still wins more! Falling from {held:g} costs little, as it "
            "was probably losing anyway. Rising carries you through the crowded top half, where {name} usually is.",
            held=MIDDLING,
            name=name,
        ),
        say("The best average is not the best chance to win."),
        [chart],
        algebra=Sketch("winning", figures),
    )
    question = Choice(say("What gives you the better chance to win?"), options)
    return Puzzle(story, question, insight, Stage(game, {"draw": 1, "number": MIDDLING}, AVERAGE_CHASER))


def tipping_point(game: SolvedBooth) -> Puzzle:
    """The best cutoff is where keeping and drawing again win equally often."""
    analysis = against(game, AVERAGE_CHASER)
    best = analysis.plan.cutoffs[0]

    def judge(held: float) -> Reply:
        keep, redraw = keep_and_redraw(game, analysis, held)
        if abs(held - best) < 2 * NEAR_ENOUGH:
            words = say(
                "The exact point is {best:.3f}, where either choice wins {wins} games in 100.", best=best, wins=redraw
            )
            return Reply(words, right=True)
        counts = say(
            "Out of 100, keeping {held:g} wins {keep} and drawing again wins {redraw}.",
            held=held,
            keep=keep,
            redraw=redraw,
        )
        lean = say("Drawing again is ahead, so try higher.") if held < best else say("Keeping is ahead, so try lower.")
        return Reply(sentences(counts, lean))

    story = say(
        "Against {name}, {held:g} is too low to keep, and a number near 1 is too good to lose. Somewhere between "
        "is a number at which you would not care. Try one, and I will tell you which way it leans.",
        name=game.character(AVERAGE_CHASER).name,
        held=MIDDLING,
    )
    prompt = say("At what number do keeping and drawing again win equally often?")
    if_redrawn = analysis.plan.worths[1]
    figures = {
        "cutoff": brief(MEAN),
        "redraw": brief(if_redrawn),
        "top": brief(if_redrawn + MEAN),
        "bottom": brief(1 + MEAN),
        "best": number(best, 4),
    }
    crossing = analysis.pictures(game.view_at({"draw": 1, "number": best}, 0), KEEP)[0]
    insight = Insight(
        say(
            "Drawing again is worth the same whatever you throw away, while keeping gets better as your number rises. "
            "So the lines cross once. That point of indifference splits the numbers to keep from the rest."
        ),
        say("Your best cutoff is the number at which you don't care."),
        [replace(crossing, summary=say("The lines cross at {best:.3f}.", best=best))],
        algebra=Sketch("indifference", figures),
    )
    question = Number(prompt, NUMBER, number(best, 3), judge)
    return Puzzle(story, question, insight, sketch=number_line(MIDDLING, say("too low to keep")))


def golden_cutoff(game: SolvedBooth) -> Puzzle:
    """The equilibrium is the cutoff that is the best reply to itself."""
    balance = game.cutoffs(EQUILIBRIUM)[0]
    first = reply_to(MEAN)

    def judge(cutoff: float) -> Reply:
        if abs(cutoff - balance) < NEAR_ENOUGH:
            return Reply(say("The best reply to {balance:.3f} is {balance:.3f}.", balance=balance), right=True)
        if cutoff < balance:
            habit = say(
                "A rival who uses {cutoff:g} settles too soon, and your best reply is {reply:.3f}.",
                cutoff=cutoff,
                reply=reply_to(cutoff),
            )
        else:
            habit = say(
                "A rival who uses {cutoff:g} throws back too much, and your best reply is {reply:.3f}.",
                cutoff=cutoff,
                reply=reply_to(cutoff),
            )
        return Reply(sentences(habit, say("What if the rival copied that?")))

    def recall(guess: float) -> str:
        if abs(guess - balance) < NEAR_ENOUGH:
            return say("Your guess at the start was {guess:g}. Spot on!", guess=guess)
        return say(
            "Your guess at the start was {guess:g}. Against this cutoff it wins {wins} games in 100, not {even}.",
            guess=guess,
            wins=WINS.quote(wins_with(game, guess), 2),
            even=WINS.quote(wins_with(game, balance), 0),
        )

    story = say(
        "Your best reply to {mean:g} was {first:.3f}. But {name} is no fool, and copies you. Now you need a new best "
        "reply, which gets copied too… Give me the rival's cutoff, and I will give you the best reply to it.",
        mean=MEAN,
        first=first,
        name=game.character(AVERAGE_CHASER).name,
    )
    question = Number(say("Which cutoff is the best reply to itself?"), NUMBER, number(balance, 3), judge)
    insight = Insight(
        say(
            "Here the outguessing stops: neither player gains by changing. That is an equilibrium. And this one is "
            "one over the golden ratio, of pentagons and sunflowers! No cutoff beats it."
        ),
        say("Keep {balance:.3f} or more. Throw back the rest.", balance=balance),
        lab_scene(BoothLab(game), "replies", MEAN).charts,
        algebra=Sketch("golden", {"balance": number(balance, 6)}),
        recall=recall,
    )
    return Puzzle(story, question, insight, sketch=number_line(first, say("the best reply to {mean:g}", mean=MEAN)))


def new_rules(game: SolvedBooth) -> Puzzle:
    """With one more rival the cutoff moves, and the method stays."""
    crowd = replace(game, players=game.players + 1)
    balance = game.cutoffs(EQUILIBRIUM)[0]
    keep, redraw = keep_and_redraw(crowd, against(crowd, EQUILIBRIUM), DECENT)
    by_old_cutoff = say(
        "{balance:.3f} was the break-even against one rival. Now {held:g} has to beat both, and does so in just "
        "{keep} games out of 100. Which way does that move the break-even?",
        balance=balance,
        held=DECENT,
        keep=keep,
    )
    by_caution = say(
        "A gamble risks only what you hold, and in this crowd {held:g} wins just {keep} games in 100. "
        "The less you have to lose…",
        held=DECENT,
        keep=keep,
    )
    by_habit = say(
        "Against one rival you should keep {held:g}, as it is above {balance:.3f}. So no one cutoff suits every table.",
        held=DECENT,
        balance=balance,
    )
    options: dict[str, Reply] = {
        say("Keep it: it is above {balance:.3f}", balance=balance): Reply(by_old_cutoff),
        say("Keep it: a crowd makes gambling riskier"): Reply(by_caution),
        say("Draw again: it takes more to win now"): _redrawing_wins(keep, redraw),
        say("Draw again, as I would at any table"): Reply(by_habit),
    }
    story = sentences(
        say_count(
            "Now there is {count} player, and only the highest number wins.",
            "Now there are {count} players, and only the highest number wins.",
            crowd.players,
        ),
        say("Both rivals play perfectly. Your first draw is {held:g}.", held=DECENT),
        say("Estimate both choices in your head."),
    )
    insight = Insight(
        say(
            "The better of two rivals is usually high, so the cutoff climbs to {cutoff:.3f}. "
            "The number changed, but the method did not.",
            cutoff=crowd.cutoffs(EQUILIBRIUM)[0],
        ),
        say("Ask how often your number wins, and how often a fresh draw would."),
        BoothLab(crowd).solution_charts()[1:],
    )
    question = Choice(say("What do you do, and why?"), options)
    return Puzzle(story, question, insight, Stage(crowd, {"draw": 1, "number": DECENT}))


def _redrawing_wins(keep: str, redraw: str) -> Reply:
    return Reply(say("Keeping wins {keep} in 100, and drawing again {redraw}.", keep=keep, redraw=redraw), right=True)
