"""Learners who do only what a lesson says. They know the rules and the rivals' open plans, and never ask the solver."""

from fractions import Fraction
from random import Random

from engine.coaching.record import Decision
from engine.teaching.drill_state import PRACTICE, TEST, Drill

DRILLS = [
    ("pot", {}, PRACTICE),
    ("pot", {}, TEST),
    ("pot", {"players": "4", "target": "60"}, PRACTICE),
    ("pot", {"opponents": "finish-from-67"}, PRACTICE),
    ("booth", {}, PRACTICE),
    ("booth", {"players": "3"}, PRACTICE),
    ("booth", {"draws": "3"}, PRACTICE),
    ("booth", {"players": "5"}, PRACTICE),
    ("booth", {"players": "4", "draws": "4"}, PRACTICE),
    ("dice", {}, PRACTICE),
    ("dice", {"sides": "20", "rolls": "5"}, PRACTICE),
    ("dice", {"sides": "8", "cost": "0.5"}, PRACTICE),
    ("dice", {"sides": "10", "mode": "duel"}, PRACTICE),
]


def booth_learner(question):
    """Keep 0.618 in the standard game. Otherwise estimate both choices."""
    rules = question.setup.game.rules
    number = question.position["number"]
    if (rules["players"], rules["draws"]) == (2, 2):
        return "keep" if number >= 0.618 else "redraw"
    theirs = (rules["players"] - 1) * rules["draws"]
    yours = rules["draws"] - question.position["draw"]
    margin = 0.02 if theirs <= 4 else 0
    return "keep" if (number - margin) ** theirs >= yours / (yours + theirs) else "redraw"


def dice_learner(question):
    """Work back from the last roll, taking off the fee at each step. In a duel, count wins instead of dollars."""
    game = question.setup.game
    faces = range(1, game.rules["sides"] + 1)
    worths = _duel_worths(faces, game.rule(question.setup.opponents)) if game.contested else {f: f for f in faces}
    roll_on = float("-inf")
    for _ in range(game.rules["rolls"] - question.position["roll"]):
        roll_on = sum(max(worth, roll_on) for worth in worths.values()) / len(faces) - game.rules["cost"]
    return "bank" if worths[question.position["face"]] >= roll_on else "roll"


def _duel_worths(faces, rivals_rule):
    banks = dict.fromkeys(faces, 0)
    still_rolling = 1
    for bar in [*(threshold.face for threshold in rivals_rule), 1]:
        for face in faces[bar - 1 :]:
            banks[face] += still_rolling / len(faces)
        still_rolling *= (bar - 1) / len(faces)
    return {face: sum(banks[lower] for lower in range(1, face)) + banks[face] / 2 for face in faces}


def pot_learner(question):
    """Never bet it all. Follow the coins once round, and take the least danger. On a tie, take the first."""
    setup = question.setup
    pot = question.position["pot"]
    bets = [int(bet) for bet in question.choices if int(bet) < pot]
    return str(min(bets, key=lambda bet: danger(setup.game, setup.opponents, pot, bet)))


def danger(game, rivals, pot, bet):
    """Returns + 2 × last chips. A rival who mixes bets splits a way in proportion."""
    plan = game.policy(rivals)

    def count(pot, rivals_left):
        if not 0 < pot < game.target:
            return 0
        if not rivals_left:
            return 3 if pot == 1 else 1
        return sum(
            Fraction(share) * (count(pot + bet, rivals_left - 1) + count(pot - bet, rivals_left - 1))
            for bet, share in enumerate(plan[pot])
            if share
        )

    return count(pot + bet, game.players - 1) + count(pot - bet, game.players - 1)


LEARNERS = {"booth": booth_learner, "dice": dice_learner, "pot": pot_learner}


def drilled(setup, learner, questions, seed=0, form=PRACTICE):
    """The learner's decisions in so many questions of a drill."""
    random = Random(seed)
    run = Drill(form, setup)
    past = []
    while len(past) < questions:
        if run.question is None:
            run = run.resume(past, random)
        question = run.question
        action = learner(question)
        run = run.answer(action, past, random)
        past.append(Decision.of(question.setup, question.judge(action)))
    return past
