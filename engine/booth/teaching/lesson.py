"""The booth's lesson: from a guess, by way of the best average, to the golden ratio."""

from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.messages import say, say_count, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import (
    OUT_OF_100,
    Insight,
    Number,
    Puzzle,
    Reply,
    Sketch,
    Stage,
    Step,
    brief,
    known_slip,
    lab_scene,
    miscount,
)
from ..opponents import AVERAGE_CHASER
from ..solved import SolvedBooth
from .lab import BoothLab
from .lesson_estimate import in_your_head
from .lesson_parts import MEAN, NEAR_ENOUGH, NUMBER, against, average_with, number_line, wins_with
from .lesson_theory import golden_cutoff, new_rules, playing_to_win, tipping_point
from .tutor import GREEDY, ONE_CUTOFF, SETTLES


def _guess(game: SolvedBooth) -> Puzzle:
    def judge(cutoff: float) -> Reply:
        words = say(
            "With a cutoff of {cutoff:g} you throw back {redraws} first numbers in 100. "
            "Against {name}, who plays perfectly, you win {wins} games in 100.",
            cutoff=cutoff,
            redraws=WINS.quote(cutoff, 0),
            name=game.character(EQUILIBRIUM).name,
            wins=WINS.quote(wins_with(game, cutoff)),
        )
        return Reply(words, right=True)

    story = say(
        "You draw a random number from 0 to 1. Keep it, or swap it for a second draw, which you must keep. Your rival "
        "does the same, unseen, and the higher number wins. Your cutoff is the lowest number that you keep."
    )
    question = Number(say("Go with your gut. What is your cutoff?"), NUMBER, brief(MEAN), judge, opinion=True)
    why = say(
        "Try another if you like. Sensible cutoffs win so nearly alike that playing would take ages to sort them."
    )
    moral = say("We can reason it out in a few minutes instead. I will remember your guess!")
    return Puzzle(story, question, Insight(why, moral), Stage(game))


def _fresh(game: SolvedBooth) -> Puzzle:
    def judge(number: float) -> Reply:
        if abs(number - MEAN) < NEAR_ENOUGH:
            return Reply(say("The average sits right in the middle."), right=True)
        if number < MEAN:
            pull = say(
                "{most!c} draws in 100 land above {number:g}, and they pull the average their way.",
                most=WINS.quote(1 - number, 0),
                number=number,
            )
        else:
            pull = say(
                "{most!c} draws in 100 land below {number:g}, and they pull the average their way.",
                most=WINS.quote(number, 0),
                number=number,
            )
        return Reply(sentences(pull, say("Where would the high and the low draws balance?")))

    story = say(
        "To choose well, you need to know what you get for a number that you throw back. One draw could give you "
        "anything, as every number from 0 to 1 is equally likely. But imagine drawing all day."
    )
    question = Number(say("What would all those numbers average?"), NUMBER, brief(MEAN), judge)
    insight = Insight(
        say(
            "For every high draw there is an equally likely low one to balance it. The long-run average of a gamble "
            "is called its expected value, and it lets you compare a gamble with a sure thing."
        ),
        say("A fresh draw is worth {mean:g} on average.", mean=MEAN),
        algebra=Sketch("mean", {"mean": brief(MEAN)}),
    )
    return Puzzle(story, question, insight, sketch=Sketch("number_line"))


def _average(game: SolvedBooth) -> Puzzle:
    best = average_with(MEAN)
    slips = [(best, say("That is what both draws are worth together, but only one is left."))]

    def judge(cutoff: float) -> Reply:
        if abs(cutoff - MEAN) < NEAR_ENOUGH:
            words = say("Keep whatever beats a fresh draw. That lifts your average to {best:g}.", best=best)
            return Reply(words, right=True)
        between = (cutoff + MEAN) / 2
        if cutoff < MEAN:
            fault = say(
                "With a cutoff of {cutoff:g} you would keep {between:.3f}, though a fresh draw averages more.",
                cutoff=cutoff,
                between=between,
            )
        else:
            fault = say(
                "With a cutoff of {cutoff:g} you would swap {between:.3f} for a fresh draw, which averages less.",
                cutoff=cutoff,
                between=between,
            )
        slip = known_slip(cutoff, slips, 1e-3) or ""
        return Reply(sentences(slip, fault, say("Which numbers are worth swapping?")))

    story = say(
        "Forget the rival for a moment, and suppose that you are simply paid your final number. "
        "You may keep your first draw, or swap it for a fresh one, which averages {mean:g}.",
        mean=MEAN,
    )
    question = Number(say("Which cutoff gives you the highest average?"), NUMBER, brief(MEAN), judge)
    insight = Insight(
        say(
            "Swapping anything under {mean:g} gains on average, and swapping anything over it loses. "
            "Many people stop here. But the booth does not pay you your number…",
            mean=MEAN,
        ),
        say("Keep what you have if it beats what you would get instead."),
        lab_scene(BoothLab(game), "average", MEAN).charts[:1],
        algebra=Sketch("average", {"cutoff": brief(MEAN), "best": brief(best)}),
    )
    return Puzzle(story, question, insight, sketch=number_line(MEAN, say("a fresh draw, on average")))


def _rival(game: SolvedBooth) -> Puzzle:
    name = game.character(AVERAGE_CHASER).name
    low = round(100 * against(game, AVERAGE_CHASER).curve(MEAN))
    redraws = round(100 * MEAN)
    first_only = say(
        "That is how many first numbers are low. But {name} throws all those back, and some come up high.", name=name
    )
    above = say("That is how often {name} ends above {mean:g}. How often below?", name=name, mean=MEAN)
    never = say("{name} never keeps a low first number, true. But a second draw must be kept, however low.", name=name)
    slips = [(redraws, first_only), (100 - low, above), (0, never)]
    method = say_count(
        "In {count} game the first number is low and {name} draws again. How many of those come up low too?",
        "In {count} games the first number is low and {name} draws again. How many of those come up low too?",
        redraws,
        name=name,
    )

    def judge(count: int) -> Reply:
        if count == low:
            return Reply(say("Only {low}. It takes two low draws in a row.", low=low), right=True)
        return Reply(known_slip(count, slips, 0) or sentences(miscount(count, low), method))

    story = say(
        "Now the rival is back. {name} has read the last page, and throws back every first number under {mean:g}.",
        name=name,
        mean=MEAN,
    )
    prompt = say("In how many games out of 100 does {name} end below {mean:g}?", name=name, mean=MEAN)
    insight = Insight(
        say(
            "{redraws} first numbers are low, and {low} of their replacements are low again. "
            "So if you hold {mean:g}, an average number, you lose {losses} games in 100!",
            redraws=redraws,
            low=low,
            mean=MEAN,
            losses=100 - low,
        ),
        say("Your rival's final number is not a fresh draw. It is better."),
        [_final_numbers(game)],
    )
    return Puzzle(story, Number(prompt, OUT_OF_100, str(low), judge), insight, Stage(game, opponents=AVERAGE_CHASER))


def _final_numbers(game: SolvedBooth) -> Chart:
    curve = against(game, AVERAGE_CHASER).curve
    tenths = [((tenth + 0.5) / 10, curve((tenth + 1) / 10) - curve(tenth / 10)) for tenth in range(10)]
    return Chart(
        say("Where {name} ends up", name=game.character(AVERAGE_CHASER).name),
        say(
            "Redrawing moves games from the low half to the high half, for an average of {average:g}.",
            average=average_with(MEAN),
        ),
        Axis(say("Final number"), 0, 1),
        Axis(say("Share of games"), 0, 0.2, Unit.PERCENT),
        [Series("", SeriesKind.BARS, tenths, Tone.SECOND)],
    )


LESSON = (
    Step("guess", say("Make a guess"), _guess),
    Step("fresh", say("What is a fresh draw worth?"), _fresh),
    Step("average", say("The best average"), _average, (SETTLES,)),
    Step("rival", say("Behind the curtain"), _rival),
    Step("winning", say("Playing to win"), playing_to_win, (SETTLES,)),
    Step("indifference", say("The tipping point"), tipping_point, (GREEDY,)),
    Step("golden", say("Where outguessing ends"), golden_cutoff, (SETTLES,)),
    Step("estimate", say("In your head"), in_your_head),
    Step("transfer", say("New rules"), new_rules, (SETTLES, ONE_CUTOFF)),
)
