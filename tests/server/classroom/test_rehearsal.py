"""A throwaway class of pretend students."""

import pytest

from engine.games import GAMES
from engine.teaching.homework import TaskKind
from server.rehearsal import routes
from server.storage import homework as stored
from tests.support import homework, lived_in
from tests.support.classroom import Student, Teacher
from tests.support.plans import EVERY_TYPE, Planner

pytestmark = pytest.mark.slow


@pytest.fixture
def rehearsal(app, wait):
    teacher = Teacher(app)
    teacher.get("/teach")
    return teacher.rehearse()


def phone_of(teacher):
    phone = Student(teacher.client.application)
    phone.client = teacher.client
    phone.url = next(source for source in teacher.look().attributes("src") if source.startswith("/class/"))
    return phone


def tick(teacher, form):
    assert teacher.submit(form, htmx=True).status == 204


def turnout(teacher):
    return int(teacher.look().html.partition('class="turnout"><b>')[2].partition("<")[0])


def test_they_are_marked_as_pretend_and_the_class_is_not_listed(rehearsal):
    assert rehearsal.look().text.count("(pretend)") == rehearsal.screen().text.count("(pretend)") == 23
    for page in (rehearsal.look(), rehearsal.screen(), phone_of(rehearsal).look()):
        assert "Rehearsal" in page.text
    assert "Your classes" not in rehearsal.get("/teach").text
    assert rehearsal.code not in rehearsal.get("/join").html


@pytest.mark.both_databases
def test_they_vote_over_a_few_seconds_and_not_while_paused(rehearsal, wait):
    rehearsal.start("ask", "dice")
    form = rehearsal.page.form("hurry")
    tick(rehearsal, form)
    assert turnout(rehearsal) == 0
    wait(2.7)
    tick(rehearsal, form)
    early = turnout(rehearsal)
    assert 0 < early < 23
    rehearsal.do("pause")
    wait(30)
    tick(rehearsal, form)
    assert turnout(rehearsal) == early
    assert "Away" not in rehearsal.page.html.partition("(pretend)")[2].rpartition("(pretend)")[0]
    rehearsal.do("resume")
    wait(6)
    tick(rehearsal, form)
    phone = phone_of(rehearsal)
    phone.look()
    phone.move()
    assert turnout(rehearsal) == 24


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("activity", ["ask", "tournament"])
def test_they_vote_and_enter_in_every_game(rehearsal, activity, game):
    lived_in.start(rehearsal, activity, game)
    rehearsal.press("hurry", "on")
    assert turnout(rehearsal) == 23


@pytest.mark.parametrize("question", homework.QUESTIONS, ids=lambda question: question.kind)
def test_they_answer_the_teachers_own_questions(rehearsal, question):
    rehearsal.submit(rehearsal.get(f"{rehearsal.url}/question").form("question_kind"), **question.form)
    rehearsal.press("hurry", "on")
    assert turnout(rehearsal) == 23


@pytest.mark.parametrize(("activity", "game"), [("play", "dice"), ("tables", "booth"), ("tables", "pot")])
def test_they_play_whole_rounds_beside_the_teachers_phone(rehearsal, activity, game):
    rehearsal.start(activity, game, rounds="2")
    phone = phone_of(rehearsal)
    for _ in range(100):
        phone.play_on()
        rehearsal.look()
        rehearsal.press("hurry", "on")
        if turnout(rehearsal) == 24:
            break
    assert turnout(rehearsal) == 24


@pytest.mark.parametrize("kind", TaskKind)
def test_they_do_each_kind_of_homework(app, monkeypatch, wait, kind):
    monkeypatch.setattr(routes, "PRETEND_STUDENTS", 2)
    monkeypatch.setattr("engine.teaching.pretend.DILIGENCE", 1)
    teacher = Teacher(app)
    teacher.get("/teach")
    task_id = homework.set_homework(teacher.rehearse(), kind)
    for _ in range(30):
        teacher.press("hurry", "on")
        with app.extensions["database"].read() as connection:
            works = stored.work_on_task(connection, task_id).values()
        if all(work.finished_at for work in works):
            break
    assert [bool(work.finished_at and work.answered) for work in works] == [True, True]


def test_they_follow_a_teachers_own_plan_through_every_type_of_step(app, monkeypatch):
    monkeypatch.setattr(routes, "PRETEND_STUDENTS", 3)
    planner = Planner(app).open_class().with_every_type()
    planner.look()
    planner.rehearse()
    seen = []
    for _ in EVERY_TYPE:
        planner.next_step()
        seen.append(planner.press("hurry", "on").text)
    assert "3 of 4 solved it" in " ".join(seen)


@pytest.mark.both_databases
def test_it_brings_the_classs_plan_and_leaves_the_class_alone(teacher):
    real = teacher.url
    teacher.rename("9B")
    teacher.use_plan("dice")
    teacher.rehearse()
    assert "9B Rehearsal" in teacher.page.text
    assert teacher.page.form("plan_step")
    assert "0 students" in teacher.get(real).text
    assert teacher.submit(teacher.look().form("hurry")).status == 200
    form = teacher.page.form("hurry")
    form.url = f"{real}/pretend"
    assert teacher.submit(form).status == 404


def test_it_goes_when_the_next_begins_or_after_some_hours(app, rehearsal, wait):
    first = rehearsal.url
    rehearsal.get("/teach")
    rehearsal.rehearse(plan="pot")
    assert rehearsal.page.form("plan_step")
    assert rehearsal.get(first).status == 404
    wait(4 * 3600)
    Teacher(app).open_class()
    assert rehearsal.look().status == 404


def test_only_the_classs_screens_can_be_framed_and_only_by_this_site(rehearsal):
    def ancestors(page):
        return page.response.headers["Content-Security-Policy"].partition("frame-ancestors ")[2].partition(";")[0]

    rehearsal.start("play", "dice", rounds="1")
    phone = phone_of(rehearsal)
    links = phone.play_on().attributes("href")
    rehearsal.do("reveal")
    links += phone.look().attributes("href")
    reached = [phone.get(link) for link in set(links) if link.startswith("/") and not link.startswith("/static")]
    assert {ancestors(page) for page in (rehearsal.screen(), phone.look(), *reached)} == {"'self'"}
    assert {ancestors(page) for page in (rehearsal.look(), rehearsal.get("/teach"))} == {"'none'"}
