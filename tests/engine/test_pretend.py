"""Pretend students behave like a class."""

from collections import Counter

import pytest

from engine.coaching import coach
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.teaching.pretend import Pretender

CLASS = [Pretender(str(seed)) for seed in range(60)]


@pytest.mark.parametrize("kind", GAMES.values())
def test_they_have_many_rules_of_thumb_and_an_argument_wins_some_over(kind):
    game = kind.from_rules({})
    setup = Setup(game)
    rules = {game.read_pasted(student.rule_of_thumb(setup), "text") for student in CLASS}
    assert len(rules) >= 4
    view = game.view_at({field.name: field.low for field in game.position_fields()} | game.talking_point(), 0)

    def cost(heard):
        return sum(coach.judge(setup, view, student.action(setup, view, "vote", heard)).cost for student in CLASS)

    assert cost(0) > cost(2) > 0


@pytest.mark.parametrize("answer", ["7/2", "40%", "0", "-250", "0.00004"])
def test_some_know_a_number_and_the_rest_spread_around_it(answer):
    question = OwnQuestion(QuestionKind.NUMBER, "How much?", answer=answer)
    replies = Counter(question.read_reply(student.reply(question, "asked")) for student in CLASS)
    assert 10 < sum(count for reply, count in replies.items() if question.is_right(reply)) < 50
    assert len(replies) > 3


@pytest.mark.parametrize(
    "question",
    [
        OwnQuestion(QuestionKind.NUMBER, "How much?"),
        OwnQuestion(QuestionKind.CHOICE, "Which?", ("Red", "Blue", "Green")),
        OwnQuestion(QuestionKind.WHY, "Why?"),
    ],
)
def test_they_differ_where_nothing_is_right(question):
    assert len({question.read_reply(student.reply(question, "asked")) for student in CLASS}) >= 3


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("booth", {"players": "10", "draws": "10"}),
        ("dice", {"sides": "2"}),
        ("dice", {"rolls": "2", "cost": "3"}),
        ("dice", {"mode": "duel", "sides": "20"}),
        ("pot", {"target": "6", "start": "3"}),
    ],
)
def test_their_rules_of_thumb_hold_under_odd_rules(game, rules):
    setup = Setup.read(GAMES[game], rules)
    played = setup.game
    view = played.view_at({field.name: field.low for field in played.position_fields()}, 0)
    assert {student.action(setup, view, "first") for student in CLASS} <= set(played.actions(view))
    assert all(played.read_pasted(student.rule_of_thumb(setup), "text") for student in CLASS)


@pytest.mark.slow
@pytest.mark.parametrize("kind", GAMES.values())
def test_every_step_of_a_lesson_can_read_their_first_tries(kind):
    questions = [step.pose(kind.from_rules({})).question for step in kind.lesson]
    right = {
        question.reply(student.first_try(question, "step")).right for question in questions for student in CLASS[:12]
    }
    assert right == {True, False}
