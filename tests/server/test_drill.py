import re
from functools import partial

import pytest
from sqlalchemy import func, select

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill_state import Drill
from server.storage.notes import read_note
from server.storage.schema import decisions, notes, scores
from tests.support.learners import PLANTED, drilled, perfect

pytestmark = pytest.mark.both_databases


def rows(database, table):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


@pytest.fixture
def answer(visitor, database):
    """Moves on if the drill is waiting, and then answers as `player` would."""

    def answered(key, form="practice", player=perfect):
        setup = Setup.from_key(key)
        if not visitor.to_move:
            visitor.submit()
        with database.read() as connection:
            note = read_note(connection, visitor.player_id, f"drill {form} {setup.key}")
        return visitor.submit(action=player(Drill.from_json(form, setup, note).question, None))

    return answered


def wrong(question, _):
    return next(action for action in question.choices if question.judge(action).cost)


@pytest.mark.parametrize("game", GAMES)
def test_looking_writes_nothing_and_an_answer_is_recorded(visitor, database, answer, game):
    assert visitor.get(f"/drill/{game}").status == 200
    assert rows(database, notes) == 0
    assert answer(f"{game}?").grades == ["best"]
    with database.read() as connection:
        assert connection.execute(select(decisions.c.source, decisions.c.game)).all() == [("drill", game)]


def test_reloading_and_resending_neither_redraw_nor_count_twice(visitor, database):
    start = visitor.get("/drill/booth").form()
    asked = visitor.submit()
    assert visitor.get("/drill/booth").text == asked.text
    assert visitor.submit(start).form().fields["turn"] == asked.form().fields["turn"]
    answered = visitor.submit(asked.form(), action="keep")
    again = visitor.submit(asked.form(), action="redraw")
    assert "nothing changed" in again.text
    assert (again.grades, rows(database, decisions)) == (answered.grades, 1)


def test_a_bet_that_is_not_on_offer_is_refused_and_nothing_is_lost(visitor, database):
    visitor.get("/drill/pot")
    asked = visitor.submit()
    refused = visitor.submit(action="0")
    assert (refused.status, rows(database, decisions)) == (422, 0)
    assert f"Here you can bet {asked.form().values('action')[0]}" in refused.text
    assert visitor.submit(asked.form(), action=asked.form().values("action")[0]).grades


@pytest.mark.slow
def test_a_test_holds_everything_back_and_compares_with_the_last(visitor, database, answer):
    visitor.get("/drill/dice?drill=test")
    for _ in range(9):
        page = answer("dice?", "test", wrong)
        assert (page.grades, rows(database, decisions), rows(database, scores)) == ([], 0, 0)
        assert "How you play" not in page.text
    page = answer("dice?", "test")
    assert "1 of 10 were best" in page.text
    assert (len(page.grades), page.grades[0], rows(database, decisions)) == (10, "best", 10)
    for _ in range(10):
        page = answer("dice?", "test")
    assert "9 more than last time" in page.text
    assert rows(database, decisions) == 20


def test_the_best_streak_outlives_a_restart(visitor, answer, start_app):
    visitor.get("/drill/booth?drill=streak")
    for _ in range(3):
        answer("booth?", "streak")
    assert "Ended at 3" in answer("booth?", "streak", wrong).text
    visitor.move_to(start_app())
    assert "Streak 0 · best 3" in visitor.submit().text


@pytest.mark.slow
def test_a_habit_is_priced_and_leads_to_its_drill(visitor, answer):
    visitor.get("/drill/dice?sides=8")
    for _ in range(40):
        page = answer("dice?sides=8", player=PLANTED["waits for the top face"][1])
    assert "per 100 games with 8 sides" in page.text
    assert visitor.get(page.link("focus=")).form().url == "/drill/dice?sides=8&focus=holds-out"


@pytest.mark.parametrize("name", PLANTED)
def test_every_habit_links_to_a_lesson_step_that_exists(visitor, name):
    key, player, _ = PLANTED[name]
    kind = type(Setup.from_key(key).game)
    (habit, *_) = kind.tutor().habits(drilled(key, player, 1)[1])
    assert visitor.get(f"/learn/{kind.key}/{habit.lesson_step}").status == 200


def test_rules_with_nothing_to_drill_say_so(visitor, database):
    form = visitor.get("/drill/dice").form()
    assert "nothing to drill" in visitor.get("/drill/dice?rolls=1").text
    form.url += "?rolls=1"
    assert "nothing to drill" in visitor.submit(form).text
    assert rows(database, notes) == 0


@pytest.mark.parametrize(("query", "words"), [("drill=race", "practice, streak or test"), ("sides=1", "Sides must")])
def test_a_bad_address_is_explained(visitor, query, words):
    page = visitor.get(f"/drill/dice?{query}")
    assert (page.status, words in page.text) == (422, True)


def test_the_page_says_which_table_is_in_force(visitor, answer):
    assert "You start on a small table" in visitor.get("/drill/pot").text
    assert "Warm-up 1 of 3. Your move with 3 players and a target of 10" in visitor.submit().text
    pages = [answer("pot?").text for _ in range(4)]
    assert any("Warm-up 2 of 3. New rules! Play with 3 players and a target of 20" in text for text in pages)


def assert_silent(page):
    assert page.grades == []
    assert not re.search(r"in a row|Streak \d|Ended at|You missed|How you play|level \d", page.text)


@pytest.mark.parametrize("form", ["practice", "streak"])
def test_a_coach_who_waits_for_the_round_speaks_after_five(visitor, database, answer, form):
    visitor.get(f"/drill/dice?drill={form}")
    visitor.press("coach", "round")
    for player in (perfect, perfect, wrong, perfect):
        assert_silent(answer("dice?", form, player))
    assert "5 of 5" in visitor.page.text
    page = answer("dice?", form)
    assert "4 of 5 were best" in page.text
    assert [grade == "best" for grade in page.grades] == [True, True, False, True, True]
    assert ("Your streak stands at 2" in page.text) == (form == "streak")
    assert rows(database, decisions) == 5
    assert_silent(visitor.submit())


def test_a_coach_who_waits_to_be_asked_keeps_the_question_open(visitor, database, answer):
    visitor.get("/drill/booth?drill=streak")
    visitor.press("coach", "asked")
    for player in (perfect, perfect, wrong, perfect, perfect, perfect):
        assert_silent(answer("booth?", "streak", player))
    question, ask = visitor.page.form("action"), visitor.page.form("ask")
    for _ in range(2):
        page = visitor.submit(ask, ask="1")
        assert (len(page.grades), "Streak 3 · best 3" in page.text, rows(database, decisions)) == (6, True, 6)
    assert_silent(visitor.submit(question, action="keep"))
    assert len(visitor.press("coach", "move").grades) == 1


def test_a_test_is_marked_whatever_the_coach_setting(visitor, answer):
    visitor.get("/drill/dice?drill=test")
    visitor.press("coach", "round")
    assert [len(answer("dice?", "test").grades) for _ in range(10)] == [0] * 9 + [10]


@pytest.mark.parametrize("player", [perfect, wrong])
def test_a_habits_link_opens_on_a_fresh_question_and_writes_nothing(visitor, database, answer, player):
    visitor.get("/drill/pot")
    answer("pot?", player=player)
    stored = partial(read_note, player_id=visitor.player_id, name=f"drill practice {Setup.from_key('pot?').key}")
    with database.read() as connection:
        before = stored(connection)
    page = visitor.get("/drill/pot?focus=all-but-one")
    with database.read() as connection:
        assert (stored(connection), page.grades) == (before, [])
    assert visitor.get("/drill/pot?focus=all-but-one").text == page.text
    pot = int(re.search(r"With a pot of (\d+), what", page.text)[1])
    answered = visitor.submit(page.form(), action=str(pot - 1))
    assert f"With a pot of {pot} you chose to bet {pot - 1}" in answered.text
    assert answered.grades != ["best"]
    assert "nothing changed" in visitor.submit(page.form(), action=str(pot - 1)).text
    assert visitor.get("/drill/pot?focus=all-but-one").grades == []


@pytest.mark.slow
def test_a_newcomer_gets_the_three_questions_and_not_the_rule(visitor, answer):
    visitor.get("/drill/booth")
    page = answer("booth?", player=wrong)
    assert "Work it out" in page.text
    assert "0.618" not in page.text
    assert "Where is your line?" not in page.text
    assert any("Where is your line?" in answer("booth?").text for _ in range(15))
    visitor.press("tell", "1")
    assert "0.618" in visitor.get("/drill/booth").text
