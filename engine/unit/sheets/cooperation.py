"""Cooperation, several equilibria, and testing a claimed one."""

from ...core.chart import Grid
from ...core.figures import number, percent
from ...core.messages import listed, say, sentences
from ...core.strategies import EQUILIBRIUM
from ...core.workings import Step
from ...pot.game import Pot
from ...pot.lap import Lap
from ...pot.opponents import LOGIT
from ...pot.teaching.lesson_parts import against, worths_at
from ...pot.teaching.plan import PROFESSOR
from ..worksheet import Exercise, Numbers, Worksheet, worked

STARTS = (12, 15, 18, 24, 25, 30)
THE_RULE = say("The 67 rule: bet all but one chip (at least 1), but from a pot of 67 bet just enough to reach 100.")


def worksheet(numbers: Numbers) -> Worksheet:
    game = Pot(start_pot=numbers.pick("start", STARTS))
    pot = numbers.pick("pot", range(37, 43))
    laps = against(game, PROFESSOR).laps
    exercises = (
        _lap(laps.of(pot, pot - 1)),
        _lap(laps.of(pot, 1)),
        _claim(game, pot),
        _two_equilibria(game),
        _pact(game),
    )
    return Worksheet(sentences(game.describe(), THE_RULE), exercises)


def last_chips(lap: Lap) -> int:
    return round(lap.last_chip * lap.ways)


def lap_in_words(lap: Lap) -> str:
    pots = listed(pot for pot, chance in lap.back.items() for _ in range(round(chance * lap.ways)))
    return say("The pots that come back are {pots}. In the other ways, the game has ended.", pots=pots)


def _lap(lap: Lap) -> Exercise:
    prompt = say(
        "The others follow the 67 rule. At a pot of {pot}, you bet {bet}. "
        "In how many of the {ways} ways that three coins can fall do you get the last chip?",
        pot=lap.pot,
        bet=lap.bet,
        ways=lap.ways,
    )
    return Exercise(prompt, number(last_chips(lap)), (Step(lap_in_words(lap)),), roomy=True)


def _claim(game: Pot, pot: int) -> Exercise:
    worths = worths_at(against(game, PROFESSOR), pot)
    evidence = say(
        "With the best play afterwards, betting {bet} wins {ruled}, and betting 1 wins {changed}.",
        bet=pot - 1,
        ruled=percent(worths[pot - 1], 1),
        changed=percent(worths[1], 1),
    )
    return Exercise(
        say("Someone claims that the 67 rule is an equilibrium from every pot. What do your counts suggest?"),
        say("It is not: one player gains by changing alone."),
        (Step(evidence),),
    )


def _two_equilibria(game: Pot) -> Exercise:
    names = game.seat_names[: game.players]
    first, second = (
        [round(100 * won, 1) for won in game.worths((plan,) * game.players)] for plan in (EQUILIBRIUM, LOGIT)
    )
    rows = [(number(place), *(number(won, 1) for won in wins)) for place, wins in enumerate((first, second), 1)]
    losses = [100 - won for won in first]
    all_win = percent(1 - sum(losses) / 100, 1)
    favoured = [1 if one > other else 2 for one, other in zip(first, second, strict=True)]
    preferences = [
        say("{name} prefers {place}.", name=name, place=place) for name, place in zip(names, favoured, strict=True)
    ]
    taken = " − ".join(number(loss, 1) for loss in losses)
    return Exercise(
        say("Here are two real equilibria. Which does each player prefer? In the first, how often do all three win?"),
        sentences(*preferences, say("All win {share} of games.", share=all_win)),
        (worked(say("At most one player loses, so take away each one’s losses."), "100 −", taken, "=", all_win),),
        table=Grid(say("Wins in 100"), (say("Equilibrium"), *names), rows),
    )


def _pact(game: Pot) -> Exercise:
    all_win = percent(game.start_pot / game.target)
    words = say("The coin is fair, so the expected final pot equals the starting pot.")
    return Exercise(
        say(
            "All agree never to bet so much that the pot could pass {target}. How often do all win?", target=game.target
        ),
        all_win,
        (worked(words, f"{game.target}p + 0(1 − p) = {game.start_pot}"),),
    )
