"""The plans' lengths, their figures, and the order in which they give answers."""

from fractions import Fraction
from itertools import product
from statistics import mean, pvariance

import pytest

from engine.teaching.plans import ActivityType
from engine.unit import UNIT
from engine.unit.topics import topics
from tests.support import by_hand


def step(key, title):
    return next(step for step in UNIT[key]().steps if step.title == title)


def answer(key, title):
    question = step(key, title).asks
    return question.show_reply(question.answer)


def projected(step):
    return " ".join([step.title, step.question, step.asks.prompt if step.asks else ""])


@pytest.mark.parametrize("key", UNIT)
def test_a_plan_is_whole_and_opens_with_no_answer(key):
    plan = UNIT[key]()
    assert plan.minutes == 50
    assert plan.aims
    assert plan.misconceptions
    assert plan.homework
    assert all(step.notes for step in plan.steps)
    assert plan.steps[0].asks.answer == ""
    played = [step for step in plan.steps if step.activity in (ActivityType.PLAY, ActivityType.TABLES)]
    assert played
    assert all(step.form["coach"] == "choices" for step in played)


@pytest.mark.parametrize("key", UNIT)
def test_no_step_projects_a_number_that_a_later_one_asks_for(key):
    steps = UNIT[key]().steps
    for place, asking in enumerate(steps):
        if asking.asks and len(asking.asks.answer) > 1:
            assert not [early.title for early in steps[: place + 1] if asking.asks.answer in projected(early)]


def test_the_index_has_the_terms_of_exams():
    found = {topic.term: (topic.lesson, UNIT[topic.plan]().steps[topic.step - 1].title) for topic in topics()}
    assert found["expected value"] == (1, "Without rolling")
    assert found["law of large numbers"] == (2, "A million rolls")
    assert found["backward induction"] == (3, "One step back")
    assert found["Nash equilibrium"] == (4, "No regrets")
    assert found["mixed strategy"] == (5, "A spy in the room")
    assert {"fair game", "relative frequency", "tree diagram", "payoff matrix", "dominant strategy"} < set(found)


def test_the_dice_figures():
    assert (answer("fair-price", "Without rolling"), answer("fair-price", "Price the second chance")) == ("3.5", "4.25")
    assert answer("fair-price", "Who gains?") == "The stall"
    assert by_hand.best_rule(6, 2)[0] == (4,)
    assert "1 to 3" in step("fair-price", "Price the second chance").notes
    assert by_hand.best_rule(6, 3)[0] == (5, 4)
    assert "1 to 4" in step("backward-induction", "One step back").notes
    notes = " ".join(step.notes for step in UNIT["backward-induction"]().steps)
    assert all(f"${float(by_hand.best_rule(6, rolls)[1]):.2f}" in notes for rolls in range(1, 7))
    assert by_hand.best_rule(6, 5)[1] > 5


def test_the_figures_of_luck():
    lucky = sum(5 ** tosses.count(0) for tosses in product((0, 1), repeat=10) if sum(tosses) >= 3) / 6**10
    assert f"{lucky:.0%} of the time with 10 rolls, and 0.07% with 100" in step("large-numbers", "Vote again").notes
    hasty = by_hand.banks(6, (3,))
    rounds = pvariance(hasty) * (Fraction("1.96") / (mean(by_hand.banks(6, (4,))) - mean(hasty))) ** 2
    assert f"about {round(int(rounds), -2):,}" in step("large-numbers", "How long luck lasts").notes


def test_the_matrix_figures():
    cutoffs = (0.3, 0.5, 0.6, 0.8)
    assert answer("payoff-matrix", "Cross some out") == "0.3 and 0.8"
    assert all(by_hand.booth(0.6, at) > by_hand.booth(weak, at) for weak in (0.3, 0.8) for at in cutoffs)
    assert answer("payoff-matrix", "No regrets") == "0.6"
    assert all(by_hand.booth(0.6, at) >= 50 for at in cutoffs)
    assert all(by_hand.booth(0.6, at) > by_hand.booth(0.5, at) for at in (0.5, 0.6))
    assert f"{(5**0.5 - 1) / 2:.3f}" in step("payoff-matrix", "Where outguessing ends").notes


def test_the_figures_of_the_circle():
    a, b, c = (10, 10), (10, 9), (11, 9)
    ab, bc, ca = (round(100_000 * by_hand.duel(13, *pair)) - 50_000 for pair in ((a, b), (b, c), (c, a)))
    assert min(ab, bc, ca) > 0
    assert f"{ab}, {bc} and {ca}" in step("mixed-strategies", "Three good rules").notes
    assert step("mixed-strategies", "An even mix").asks.is_right(f"{bc - ab}/3")
    assert step("mixed-strategies", "Nothing to exploit").asks.is_right(f"{bc}/{ab + bc + ca}")


def test_the_pot_figures():
    assert answer("cooperation", "The best for all") == "20%"
    assert "get 13%" in step("cooperation", "The best for all").notes
    assert answer("cooperation", "Follow the coins") == str(by_hand.pots_back(36, by_hand.rule_67(36)).count(1))
    assert 1 not in by_hand.pots_back(36, 1)
    assert "Betting 1 never" in step("cooperation", "Break the rule").notes
    assert (
        "73%, 78% and 68%. In another, they win 76%, 78% and 66%"
        in step("cooperation", "Two real equilibria").asks.prompt
    )
