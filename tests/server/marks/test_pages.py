"""The grid, the questions missed most, and a student's own work."""

import pytest
from sqlalchemy import event

from benchmarks.gradebook import fill_class
from engine.games import GAMES
from server.classroom.control import NEW_CODE
from tests.support.classroom import Teacher
from tests.support.marking import TWO_WAY, marks_page, play_task, reply, set_task
from tests.support.web import Visitor


def ask_the_room(teacher, task):
    form = teacher.get(f"{teacher.url}/marks/task/{task}").form("after")
    for _ in range(2):
        assert (
            teacher.submit(form, **({"choices": TWO_WAY["choices"]} if "choices" in form.fields else {})).status == 200
        )
    return teacher.screen().text


def test_the_question_missed_most_is_one_click_from_the_projector(teacher):
    students = teacher.enrol("Ann", "Bo", "Cy")
    task = set_task(teacher, "questions", questions=[TWO_WAY, TWO_WAY | {"prompt": "And a 5?"}])
    for student, replies in zip(students, ["BB", "AB", "AA"], strict=True):
        reply(student, task, *replies)
    text = teacher.get(f"{teacher.url}/marks/task/{task}").text
    assert text.index("And a 5? 2 of 3 missed it. The commonest wrong answer: No") < text.index("1 of 3 missed it.")
    assert "Ann" not in text
    assert "And a 5?" in ask_the_room(teacher, task)
    assert "First answer: No The answer: Yes" in marks_page(teacher, "Bo", task).text


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["test", "rounds"])
def test_a_missed_position_can_be_put_to_the_room(teacher, kind, game):
    (ann,) = teacher.enrol("Ann")
    task = set_task(teacher, kind, count=6, game=game)
    play_task(ann, task, moves=8)
    assert marks_page(teacher, "Ann", task).grades
    ask_the_room(teacher, task)
    ann.look()
    assert ann.to_move


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_show_me_is_seen_by_the_teacher_and_the_step_can_be_put_to_the_room(teacher, game):
    (ann,) = teacher.enrol("Ann")
    task = set_task(teacher, "lesson", game=game)
    for step in GAMES[game].lesson:
        ann.get(f"{ann.url}/homework/{task}?step={step.slug}")
        ann.submit(show="1")
    assert "Hints: 0. “Show me”:" in marks_page(teacher, "Ann", task).text
    page = teacher.get(f"{teacher.url}/marks/task/{task}")
    assert len(page.forms) == page.text.count("1 of 1 missed it.") > 0
    assert all(teacher.submit(form).status == 200 for form in page.forms)


@pytest.mark.slow
def test_live_work_is_a_students_own_once_it_is_revealed(teacher):
    ann, bo = teacher.enrol("Ann", "Bo")
    teacher.start("play", "dice", rounds="3", coach="held")
    ann.play_on()
    activity = marks_page(teacher, "Ann").form("activity").fields["activity"]
    url = f"{ann.url}/work/live/{activity}"
    assert ann.get(url).status == 403
    teacher.do("reveal")
    teacher.start("ask", "booth")
    assert "Nothing here yet" not in ann.get("/progress").text
    assert "Nothing to review yet" not in ann.get("/review/dice").text
    assert len(ann.get(ann.get(ann.page.link("/work")).link("/live/")).grades) == len(teacher.export())
    assert bo.get(url).status == Visitor(teacher.client.application).get(url).status == 403
    assert "Nothing here yet" in bo.get("/progress").text


@pytest.mark.slow
def test_a_held_mark_shows_nowhere_until_it_is_due(teacher, wait):
    (ann,) = teacher.enrol("Ann")
    task = set_task(teacher, "test", marking="right", answers="later")
    play_task(ann, task)
    page = ann.get(f"{ann.url}/work")
    assert "%" not in page.text
    assert "first try" not in page.text
    assert ann.get(f"{ann.url}/work/task/{task}").status == 403
    wait(9 * 86_400)
    assert len(ann.get(ann.get(f"{ann.url}/work").link(task)).grades) == 4


def test_one_class_cannot_reach_into_another(app, teacher):
    teacher.enrol("Ann")
    task = set_task(teacher, "questions", questions=[TWO_WAY])
    path = marks_page(teacher, "Ann", task).response.request.path
    other = Teacher(app).open_class()
    assert other.get(path.replace(teacher.url, other.url)).status == 404
    assert other.get(f"{other.url}/marks/task/{task}").status == 404


@pytest.mark.slow
def test_a_large_class_has_pages_and_takes_no_more_queries(visitor, database):
    with database.write(NEW_CODE) as connection:
        small, large = (fill_class(connection, size) for size in (2, 101))
    queries = []
    event.listen(database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    counts = []
    for classroom in (small, large):
        queries.clear()
        visitor.get(f"/teach/{classroom.key}/gradebook.csv")
        page = visitor.get(f"/teach/{classroom.key}/marks")
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0
    assert len(page.attributes("data-standing")) == 100 * 30
    assert len(visitor.get(page.link("page=2")).attributes("data-standing")) == 30
    assert "Student 77" in visitor.submit(visitor.page.form("find"), find="0000077").text


def test_the_reasons_that_a_class_wrote_are_read_together(teacher):
    ann, bo, _ = teacher.enrol("Ann", "Bo", "Cy")
    task = set_task(teacher, "questions", questions=[TWO_WAY, {"question_kind": "why", "prompt": "Why so?"}])
    reply(ann, task, "A", "It beats <b>3.5</b>")
    reply(bo, task, "A", "A hunch")
    assert "Why so? A hunch It beats <b>3.5</b>" in teacher.get(f"{teacher.url}/marks/task/{task}").words


@pytest.mark.parametrize("answer", ["", "A"])
def test_only_a_question_with_an_answer_keeps_a_student_waiting(teacher, answer):
    (ann,) = teacher.enrol("Ann")
    teacher.submit(
        teacher.get(f"{teacher.url}/question?question_kind=choice").form("after"), **TWO_WAY | {"answer": answer}
    )
    ann.submit(ann.look().form(), reply="B")
    teacher.do("end")
    assert ("The answers are not out yet." in ann.get(f"{ann.url}/work").text) == bool(answer)


def test_a_number_that_was_sent_is_shown_in_the_readers_notation(teacher):
    (ann,) = teacher.enrol("Ann")
    task = set_task(teacher, "questions", questions=[{"question_kind": "number", "prompt": "How much?", "answer": "4"}])
    reply(ann, task, "3.45")
    cell = teacher.get(f"{teacher.url}/marks").link("/marks/student/") + f"/{task}"
    for url in (cell, f"{teacher.url}/marks/task/{task}"):
        assert "3,45" in teacher.get(f"{url}?lang=fr").text
