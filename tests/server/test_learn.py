"""Lessons through their forms, as without JavaScript."""

import pytest
from sqlalchemy import func, select

from engine.games import GAMES
from server.learn.place import Place, lesson_progress
from server.storage.notes import write_note
from server.storage.schema import notes
from tests.support.lessons import puzzles, wrong_answer
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases


@pytest.fixture
def progress(database, visitor):
    def read(key):
        with database.read() as connection:
            return lesson_progress(connection, visitor.player_id, GAMES[key])

    return read


def opens_at(visitor, key):
    return visitor.get(f"/learn/{key}").response.request.path.rpartition("/")[2]


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.slow
def test_a_lesson_holds_each_insight_back_until_the_question_is_settled(visitor, progress, key):
    steps, page = puzzles(GAMES[key]), visitor.get(f"/learn/{key}")
    for done, (_, puzzle) in enumerate(steps):
        question = puzzle.question
        secrets = (puzzle.insight.why, puzzle.insight.moral, question.reply(question.answer).words, "Show the algebra")
        assert puzzle.story in page.text
        assert not any(secret in page.text for secret in (*secrets, "Show me"))
        if wrong := wrong_answer(question):
            page = visitor.submit(answer=wrong)
            assert question.reply(wrong).words in page.text
            assert not any(secret in page.text for secret in secrets)
        assert progress(key) == (done, len(steps))
        page = visitor.press("show", "1") if wrong and done % 2 else visitor.submit(answer=question.answer)
        assert all(secret in page.text for secret in secrets[:3])
        ending, page = page, visitor.get(f"/learn/{key}")
    assert "Lesson complete!" in ending.text
    assert visitor.get(ending.link(f"/drill/{key}")).status == 200
    assert progress(key) == (len(steps), len(steps))
    assert opens_at(visitor, key) == steps[0][0].slug


def test_the_place_outlives_a_restart_and_belongs_to_one_player_and_one_game(visitor, start_app):
    visitor.get("/learn/dice/five")
    visitor.submit(answer="1")
    visitor.move_to(restarted := start_app())
    assert opens_at(visitor, "dice") == "five"
    assert opens_at(visitor, "booth") == "guess"
    assert opens_at(Visitor(restarted), "dice") == "price"


def test_skipping_to_the_end_leads_back_to_what_was_missed(visitor, progress):
    visitor.get("/learn/dice/transfer")
    form = visitor.page.form()
    for _ in range(2):
        assert "go back for the 8 steps that you skipped" in visitor.submit(form, answer="5").text
    assert progress("dice") == (1, 9)
    assert opens_at(visitor, "dice") == "price"


def test_reading_writes_nothing_and_rules_in_the_address_are_ignored(visitor, database):
    assert "up to 6 times" in visitor.get(visitor.get("/play/dice?rolls=3").link("/learn/dice")).text
    assert visitor.get("/learn/pot/finish?players=many").status == 200
    with database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(notes)) == 0


@pytest.mark.parametrize(("step", "message"), [("golden", "a number from 0 to 1"), ("winning", "Choose one")])
@pytest.mark.parametrize("typed", ["", '"><b>7'])
def test_an_unreadable_answer_is_explained_and_counts_for_nothing(visitor, progress, step, message, typed):
    visitor.get(f"/learn/booth/{step}")
    page = visitor.submit(answer=typed)
    assert (page.status, progress("booth")[0]) == (422, 0)
    assert message in page.text
    assert "<b>7" not in page.html


@pytest.mark.parametrize("posted", ["option-2", "Draw again: 0.55 usually loses"])
def test_a_choice_is_taken_by_its_key_or_by_its_english_label(visitor, progress, posted):
    assert visitor.get("/learn/booth/winning").form().values("answer") == ["option-1", "option-2", "option-3"]
    assert "True, but it has to beat" in visitor.submit(answer="option-1").text
    assert progress("booth")[0] == 0
    assert "Keeping wins" in visitor.submit(answer=posted).text
    assert progress("booth")[0] == 1


@pytest.mark.parametrize(
    ("key", "asks", "tells", "guess", "words"),
    [
        ("booth", "guess", "golden", "3/4", "Your guess at the start was 0.75."),
        ("booth", "guess", "golden", "0", "Your guess at the start was 0."),
        ("dice", "price", "fair", "$4", "you offered $4.00. At that price you would gain $1.27"),
        ("dice", "price", "fair", "6", "would lose $0.73"),
    ],
)
def test_the_last_guess_is_shown_beside_the_answer(visitor, key, asks, tells, guess, words):
    visitor.get(f"/learn/{key}/{tells}")
    assert 'id="recalled"' not in visitor.submit(show="1").html
    visitor.get(f"/learn/{key}/{asks}")
    for typed in ("1", guess, "no idea"):
        visitor.submit(answer=typed)
    assert words not in visitor.get(f"/learn/{key}/{tells}").text
    visitor.submit(answer="1")
    assert words in visitor.submit(show="1").text


def test_joined_places_keep_a_guess():
    lesson = GAMES["booth"].lesson
    guessed = Place(frozenset({"guess"}), "fresh", 0.0)
    ahead = Place(frozenset({"fresh", "average"}), "rival")
    assert guessed.joined(ahead, lesson).guess == ahead.joined(guessed, lesson).guess == 0.0
    assert guessed.joined(Place(ahead.done, ahead.at, 0.7), lesson).guess == 0.7


def test_an_unknown_step_is_explained(visitor):
    page = visitor.get("/learn/booth/nowhere")
    assert page.status == 404
    assert "choose Learn" in page.text


def test_a_remembered_step_that_no_longer_exists_is_forgotten(visitor, database, progress):
    visitor.get("/learn/booth")
    with database.write(visitor.player_id) as connection:
        write_note(connection, visitor.player_id, "lesson:booth", {"done": ["guess", "gone"], "at": "gone"})
    assert progress("booth") == (1, 9)
    assert opens_at(visitor, "booth") == "guess"


def test_a_game_without_a_lesson_offers_play(visitor, progress, monkeypatch):
    visitor.get("/play/dice")
    monkeypatch.setattr(GAMES["dice"], "lesson", ())
    assert "no lesson yet" in visitor.get("/learn/dice").text
    assert progress("dice") == (0, 0)
