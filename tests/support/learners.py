"""Simulated players with known habits, who answer real drill questions."""

from random import Random

from engine.coaching import coach
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.dice.bank_rule import solve_cash
from engine.teaching.drill_state import PRACTICE, Drill


def perfect(question, random):
    values = question.setup.analysis.values(question.view)
    return max(question.choices, key=values.get)


def guesser(question, random):
    return random.choice(question.choices)


def noisy(player, slip):
    """With chance `slip`, does something other than what was meant."""

    def choose(question, random):
        meant = player(question, random)
        return random.choice([one for one in question.choices if one != meant]) if random.random() < slip else meant

    return choose


def cutoff(fixed=None, shift=0.0, blur=0.0):
    def choose(question, random):
        best = question.setup.analysis.plan.cutoffs[question.position["draw"] - 1]
        bar = best + shift if fixed is None else fixed
        return "keep" if question.position["number"] >= random.gauss(bar, blur) else "redraw"

    return choose


def banker(bar):
    """`bar` takes the game, the roll and the best face to bank from."""

    def choose(question, random):
        game, roll = question.setup.game, question.position["roll"]
        best = question.setup.analysis.plan.rule[roll - 1].face
        return "bank" if question.position["face"] >= bar(game, roll, best) else "roll"

    return choose


def bettor(bet):
    """Takes the nearest bet on offer. `bet` takes the pot and the worth of handing over any pot."""

    def choose(question, random):
        handover = question.setup.analysis.handover
        wanted = bet(question.position["pot"], lambda pot: handover[min(pot, len(handover) - 1)])
        return min(question.choices, key=lambda choice: abs(int(choice) - wanted))

    return choose


for_cash = banker(lambda game, roll, _: solve_cash(game.sides, game.rolls)[0][roll - 1].face)
heads_only = bettor(lambda pot, worth: max(range(1, pot), key=lambda bet: worth(pot + bet)))

PLANTED = {
    "cutoff 0.5": ("booth?", cutoff(0.5), {"settles", "one-cutoff"}),
    "cutoff 0.12 low": ("booth?", cutoff(shift=-0.12), {"settles"}),
    "cutoff 0.12 low, judged roughly": ("booth?", cutoff(shift=-0.12, blur=0.03), {"settles"}),
    "cutoff 0.3": ("booth?", cutoff(0.3), {"settles", "one-cutoff"}),
    "cutoff 0.13 high": ("booth?", cutoff(shift=0.13), {"greedy"}),
    "one cutoff for five draws": ("booth?draws=5", cutoff(0.72), {"one-cutoff"}),
    "banks from 4": ("dice?", banker(lambda game, _, best: min(best, game.sides // 2 + 1)), {"banks-early"}),
    "banks one face early": ("dice?", banker(lambda game, _, best: best - 1), {"banks-early"}),
    "waits for the top face": ("dice?", banker(lambda game, *_: game.sides), {"holds-out"}),
    "always banks from 5": ("dice?", banker(lambda game, *_: round(game.sides * 2 / 3) + 1), {"one-bar"}),
    "cash rule in a duel": ("dice?mode=duel", for_cash, {"cash-in-duel"}),
    "ignores the fee": ("dice?cost=1", for_cash, {"ignores-fee"}),
    "all in": ("pot?", bettor(lambda pot, _: pot), {"all-in"}),
    "all but one": ("pot?", bettor(lambda pot, _: pot - 1), {"all-but-one"}),
    "heads only": ("pot?seat=2", heads_only, {"ignores-tails"}),
    "half the pot": ("pot?", bettor(lambda pot, _: (pot + 1) // 2), {"half"}),
    "one chip": ("pot?", bettor(lambda *_: 1), {"timid"}),
}
"""For each planted habit: where it is drilled, the player, and the names that describe it truly."""


def drilled(key, player, seed, count=40, focus="", past=()):
    """The questions of a practice drill, and the decisions made on them."""
    random, questions, decisions = Random(seed), [], list(past)
    run = Drill(PRACTICE, Setup.from_key(key))
    for _ in range(count):
        run = run if run.question else run.resume(decisions, random, focus)
        questions.append(run.question)
        run = run.answer(player(run.question, random), decisions, random, focus)
        decisions.append(Decision.of(questions[-1].setup, run.answers[-1].verdict))
    return questions, decisions


def decided(key, action, **position):
    setup = Setup.from_key(key)
    return Decision.of(setup, coach.judge(setup, setup.game.view_at(position, setup.seat), action))
