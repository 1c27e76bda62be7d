import pytest
from sqlalchemy import func, select

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill_run import Run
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
        return visitor.submit(action=player(Run.from_json(form, setup, note).question, None))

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
