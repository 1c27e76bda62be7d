import json
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

from engine.core.fields import InputError
from engine.games import GAMES
from server.storage import schema
from server.storage.classrooms import find_classroom
from server.storage.homework import Status, change_work, tasks_of, work_on_task
from server.web.times import listed_zones, read_time, told_time, typed_time
from tests.support import lived_in
from tests.support.classroom import Student
from tests.support.homework import QUESTIONS, address, open_form, set_homework, typed_questions, work_through
from tests.support.legs.asking import ask

DAY = 86_400


def stored_tasks(database, teacher):
    with database.read() as connection:
        return tasks_of(connection, find_classroom(connection, "code", teacher.code).id)


def summaries(database, task_id):
    with database.read() as connection:
        return list(work_on_task(connection, task_id).values())


def positions(pages):
    return [json.loads(position) for page in pages for position in page.attributes("data-position")]


def second_device(student):
    other = Student(student.client.application)
    other.client.set_cookie("oddsmith", student.client.get_cookie("oddsmith").value)
    other.url = student.url
    return other


@pytest.mark.parametrize(
    ("typed", "zone", "utc"),
    [
        ("2031-01-15T16:00", "America/New_York", "2031-01-15T21:00"),
        ("2031-07-15 16:00", "America/New_York", "2031-07-15T20:00"),
        ("2031-07-15T16:00", "Asia/Calcutta", "2031-07-15T10:30"),
        ("2031-10-26T01:30", "Europe/London", "2031-10-26T01:30"),
    ],
)
def test_a_time_is_read_in_its_zone_and_a_repeated_one_is_the_later(typed, zone, utc):
    moment = read_time(typed, zone, "due")
    assert moment == datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()
    assert typed_time(moment, zone) == typed.replace(" ", "T")


def test_a_repeated_hour_is_told_apart_by_its_zone():
    second = read_time("2021-10-31T01:30", "Europe/London", "due")
    assert "(British Summer Time)" in told_time(second - 3600, "Europe/London")
    assert "(Greenwich Mean Time)" in told_time(second, "Europe/London")
    assert all("2021" in told_time(second, zone) for zone in listed_zones())


@pytest.mark.parametrize("typed", ["2031-03-30T01:30", "", "soon", "0001-01-01T00:00", "2031-01-01T00:00+05:00"])
def test_a_time_that_does_not_exist_is_refused(typed):
    with pytest.raises(InputError):
        read_time(typed, "Europe/London", "due")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"zone": ""}, "Choose your time zone"),
        ({"zone": "../etc/passwd"}, "Choose your time zone"),
        ({"due": "2020-01-01T10:00"}, "due after it opens"),
        ({"count": "0"}, "from 1 to 30"),
        ({"count": "7", "rolls": "2"}, "Ask fewer"),
        ({"sides": "1"}, "must be"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(teacher, database, fields, words):
    open_form(teacher, "test", setup="dice")
    page = teacher.submit(**{"zone": "UTC", "title": "<Week 1>"} | fields)
    assert page.status == 422
    assert words in page.text
    assert page.form().fields["title"] == "<Week 1>"
    assert stored_tasks(database, teacher) == []


def test_a_form_sent_twice_sets_one_task(teacher, database):
    form = open_form(teacher, "rounds").form()
    for _ in range(2):
        teacher.submit(form, zone="UTC")
    assert len(stored_tasks(database, teacher)) == 1


@pytest.mark.both_databases
def test_a_test_is_common_but_each_has_their_own_order(teacher, database):
    task = set_homework(teacher, "test", count="8", marking="right")
    ann, ben = (work_through(student, task) for student in teacher.enrol("Ann", "Ben"))
    assert positions(ann) != positions(ben)
    assert sorted(map(str, positions(ann))) == sorted(map(str, positions(ben)))
    first, second = summaries(database, task)
    assert first.answers == second.answers
    assert first.correct == sum(page.grades[:1] == ["best"] for page in ann)
    assert 'name="hint"' not in ann[1].html
    assert "2 of 2 finished" in teacher.get(f"{teacher.url}/homework").text


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["test", "rounds"])
def test_held_answers_show_nowhere(teacher, database, kind, game):
    task = set_homework(teacher, kind, game, count="2", answers="later")
    (ann,) = teacher.enrol("Ann")
    ann.get(address(ann, task))
    ann.submit()
    assert "Hint" not in ann.submit(hint="1").text
    pages = [*work_through(ann, task), ann.look()]
    for page in pages:
        assert page.grades == []
        assert "What the others would bet" not in page.text
        assert not [
            link for link in page.attributes("href") if "/round/" in link or "/fair/" in link or "choice=" in link
        ]
    assert "See how you did after" in pages[-2].text
    assert summaries(database, task)[0].answered == 2
    with database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(schema.decisions)) == 0


def test_answers_are_released_only_to_those_who_have_finished(teacher, wait):
    task = set_homework(teacher, "test", count="2", answers="later")
    ann, ben = teacher.enrol("Ann", "Ben")
    work_through(ann, task)
    wait(9 * DAY)
    assert "Look over your answers" in ann.get(address(ann, task)).text
    *answering, last = work_through(ben, task)
    assert not any(page.grades for page in answering)
    assert "Handed in, late" in last.text


def test_each_student_has_their_own_deals(teacher):
    task = set_homework(teacher, "rounds", "booth", count="1")
    ann, ben = (work_through(student, task) for student in teacher.enrol("Ann", "Ben"))
    assert positions(ann)[0] != positions(ben)[0]


def test_a_hint_is_recorded(teacher, database):
    task = set_homework(teacher, "test", count="2")
    (ann,) = teacher.enrol("Ann")
    ann.get(address(ann, task))
    ann.submit()
    assert 'name="hint"' not in ann.press("hint", "1").html
    work_through(ann, task)
    assert summaries(database, task)[0].hints == 1


def test_two_devices_share_one_attempt_and_the_first_answer_stands(teacher, database):
    task = set_homework(teacher, "test", count="3")
    (phone,) = teacher.enrol("Ann")
    laptop = second_device(phone)
    phone.get(address(phone, task))
    phone.submit()
    assert positions([laptop.get(address(laptop, task))]) == positions([phone.page])
    first = phone.page.form().values("action")[0]
    phone.move(0)
    laptop.move(1)
    assert [answer.text for answer in summaries(database, task)[0].answers.values()] == [first]


def test_a_lesson_keeps_first_answers_and_show_me(teacher, database):
    steps = GAMES["dice"].lesson[1:3]
    task = set_homework(teacher, "lesson", steps=",".join(step.slug for step in steps))
    (ann,) = teacher.enrol("Ann")
    for step in steps:
        page = ann.get(address(ann, task))
        assert step.title in page.text.partition("of 2")[2]
        assert not [link for link in page.attributes("href") if link.startswith("/learn/")]
        ann.submit(show="1")
    assert "Handed in" in ann.page.text
    (work,) = summaries(database, task)
    assert (work.shown, work.correct, bool(work.finished_at)) == (2, 0, True)


@pytest.mark.slow
def test_a_run_has_one_try_and_is_done_even_if_lost(teacher, database):
    task = set_homework(teacher, "run", tier="1")
    (ann,) = teacher.enrol("Ann")
    ann.get(address(ann, task))
    ann.submit()
    assert "Give up" not in ann.page.text
    assert not ann.submit(give_up="1").attributes("data-ending")
    form = ann.page.form()
    last = work_through(ann, task)[-1]
    assert last.attributes("data-ending") == ["lost"]
    assert last.forms == []
    assert ann.submit(form, turn="new").attributes("data-ending") == ["lost"]
    assert summaries(database, task)[0].finished_at
    assert not ann.get("/run/dice").attributes("data-ending")


@pytest.mark.parametrize("answers", ["now", "later"])
def test_own_questions_have_one_try_each(teacher, database, answers):
    task = set_homework(teacher, "questions", answers=answers, marking="right")
    (ann,) = teacher.enrol("Ann")
    form = ann.get(address(ann, task)).form()
    assert ann.submit(reply="lots").status == 422
    assert (QUESTIONS[0].explanation in ann.submit(reply="7/2").text) == (answers == "now")
    ann.submit(form, reply="1")
    ann.submit(reply="A")
    assert "Handed in" in ann.submit(reply="It beats 3.5.").text
    assert [answer[:2] for answer in summaries(database, task)[0].answers.values()] == [
        ("7/2", True),
        ("A", False),
        ("It beats 3.5.", None),
    ]


def test_removing_a_question_keeps_the_others(teacher):
    open_form(teacher, "questions")
    page = teacher.submit(remove="q0-", **typed_questions())
    assert [question.prompt in page.text for question in QUESTIONS] == [False, True, True]
    assert page.form().fields["q0-answer"] == "B"


def test_a_waiting_page_learns_when_a_task_is_set_opens_and_falls_due(teacher, wait):
    (ann,) = teacher.enrol("Ann")
    ann.look()
    wait(1)
    task = set_homework(teacher, "rounds", title="Week 1", zone="UTC", opens=typed_time(time.time() + DAY, "UTC"))
    assert ann.poll()
    assert "Week 1" not in ann.page.text
    assert not ann.poll()
    assert second_device(ann).get(address(ann, task)).status == 404
    wait(DAY)
    assert ann.poll()
    assert "Week 1 Due" in ann.page.words
    assert "(Coordinated Universal Time)" in ann.page.text
    assert not ann.poll()
    wait(8 * DAY)
    assert ann.poll()
    assert "Overdue" in ann.page.text


def test_reopening_and_excusing_are_honoured(teacher, database, wait):
    task = set_homework(teacher, "test", count="1")
    (ann,) = teacher.enrol("Ann")
    wait(9 * DAY)
    work_through(ann, task)
    (stored,), (work,) = stored_tasks(database, teacher), summaries(database, task)
    assert work.status(stored) is Status.LATE
    for change, word in (({"reopened_until": time.time() + 1}, "Done"), ({"excused": True}, "Excused")):
        with database.write() as connection:
            change_work(connection, task, work.student_id, **change)
        assert word in ann.look().text


def test_the_list_steps_back_during_a_lesson_and_outlasts_the_class(teacher, wait):
    task = set_homework(teacher, "test", count="1", title="Week 1")
    (ann,) = teacher.enrol("Ann")
    teacher.start("ask", "dice")
    assert "Week 1" not in ann.look().text
    assert "Week 1" in ann.get(ann.page.link(f"{ann.url}/homework")).text
    wait(DAY)
    assert "Week 1" in ann.look().text
    teacher.submit(teacher.look().form("command"), ended="on", at="", command=None)
    assert "you can still do your homework" in ann.look().text
    assert "Handed in" in work_through(ann, task)[-1].text


def test_what_a_task_asks_is_fixed_once_it_is_begun(teacher, database):
    task = set_homework(teacher, "test", count="2")
    edit = f"{teacher.url}/homework/{task}/edit"
    teacher.get(edit)
    teacher.submit(count="3")
    early = teacher.get(edit).form()
    (ann,) = teacher.enrol("Ann")
    work_through(ann, task)
    assert "can no longer change" in teacher.submit(early, count="4").text
    teacher.get(edit)
    teacher.submit(title="Renamed")
    (stored,) = stored_tasks(database, teacher)
    assert (stored.length, stored.title) == (3, "Renamed")


@pytest.mark.both_databases
@pytest.mark.parametrize("whole_class", [False, True])
def test_deleting_leaves_nothing(teacher, database, whole_class):
    task = set_homework(teacher, "rounds", count="1")
    work_through(teacher.enrol("Ann")[0], task)
    teacher.get(f"{teacher.url}/delete" if whole_class else f"{teacher.url}/homework/{task}/delete")
    teacher.submit()
    with database.read() as connection:
        for table in (schema.tasks, schema.task_work, schema.rounds, schema.notes):
            assert connection.scalar(select(func.count()).select_from(table)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("activity", "game"), [("ask", "pot"), ("play", "dice"), ("tables", "booth"), ("tournament", "pot")]
)
def test_only_those_who_missed_an_activity_make_it_up(teacher, database, activity, game):
    present = teacher.enrol("Ann", "Ben")
    lived_in.start(teacher, activity, game)
    for _ in range(12 if activity == "tables" else 1):
        lived_in.take_part(present)
    teacher.do("end")
    (absent,) = teacher.enrol("Cy")
    form = teacher.get(teacher.look().link("/activity/")).form("zone")
    for _ in range(2):
        assert "1 student can now make it up" in teacher.submit(form, zone="Asia/Tokyo").text
    (task,) = stored_tasks(database, teacher)
    assert "Make-up" in absent.look().text
    assert "Make-up" not in present[0].look().text
    assert present[0].get(address(present[0], task.id)).status == 404
    assert "Handed in" in work_through(absent, task.id)[-1].text


def test_a_question_that_was_never_revealed_is_made_up_with_its_answer_held(teacher, database):
    ask(teacher, "number", answer="3.5")
    teacher.do("end")
    (absent,) = teacher.enrol("Cy")
    teacher.submit(teacher.get(teacher.look().link("/activity/")).form("zone"))
    (task,) = stored_tasks(database, teacher)
    assert "What is one roll worth?" in absent.get(address(absent, task.id)).text
    page = absent.submit(reply="3")
    assert "Handed in" in page.text
    assert "3.5" not in page.text


def test_the_teacher_is_told_when_students_cannot_reach_the_server_from_home(teacher, start_app, settings):
    assert "cannot reach this server from home" in open_form(teacher, "test").text
    teacher.move_to(start_app(replace(settings, public_url="https://odds.school.example")))
    assert "cannot reach this server from home" not in open_form(teacher, "test").text
