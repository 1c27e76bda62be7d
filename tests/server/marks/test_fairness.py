"""The same strategy gets the same mark, and each mark can be defended."""

import pytest

from engine.games import GAMES
from engine.teaching.homework import Marking, TaskKind
from engine.teaching.marking import Count, Scheme, total
from server.homework.items import items_of
from server.storage.homework import find_task, work_on_task
from tests.support.marking import TWO_WAY, gradebook, marks_page, play_task, reply, set_task, sheet

TWELVE = [f"Student {letter}" for letter in "ABCDEFGHIJKL"]
DAY = 86_400


def the_one_line(teacher):
    book = gradebook(teacher)
    assert list(book) == TWELVE
    (line,) = set(map(tuple, book.values()))
    return line


@pytest.mark.slow
def test_twelve_who_follow_one_rule_get_one_mark_on_a_test(teacher, database):
    students = teacher.enrol(*TWELVE)
    task = set_task(teacher, "test", count=5, marking="right")
    for student in students:
        play_task(student, task)
    with database.read() as connection:
        questions = items_of(find_task(connection, students[0].url.split("/")[-1], task))
    worths = [(one.setup.analysis.values(one.view), one.choices[0]) for one in questions]
    right = sum(values[chosen] == max(values.values()) for values, chosen in worths)
    assert 0 < right < 5
    assert the_one_line(teacher) == (str(20 * right),) * 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["rounds", "run"])
def test_twelve_who_follow_one_rule_get_one_mark_whatever_their_deals(teacher, database, kind):
    students = teacher.enrol(*TWELVE)
    task = set_task(teacher, kind, count=3, marking="right")
    for student in students:
        play_task(student, task)
    with database.read() as connection:
        assert len({work.correct for work in work_on_task(connection, task).values()}) > 1, "Luck played no part."
    assert the_one_line(teacher) == ("100", "100")


@pytest.mark.slow
def test_twelve_who_answer_alike_get_one_mark_for_questions_a_lesson_and_live_rounds(teacher):
    students = teacher.enrol(*TWELVE)
    own = set_task(teacher, "questions", questions=[TWO_WAY] * 3, marking="right")
    lesson = set_task(teacher, "lesson", "Lesson")
    teacher.start("play", "dice", rounds="1")
    steps = GAMES["dice"].lesson
    for student in students:
        reply(student, own, *"ABA")
        for step in steps[:2]:
            student.get(f"{student.url}/homework/{lesson}?step={step.slug}")
            student.submit(show="1")
        student.play_on()
    assert the_one_line(teacher) == ("67", "", "100", "100", "67")


def test_a_wrong_answer_to_a_two_way_question_earns_nothing(teacher):
    ann, bo = teacher.enrol("Ann", "Bo")
    task = set_task(teacher, "questions", questions=[TWO_WAY], marking="right")
    reply(ann, task, "A")
    reply(bo, task, "B")
    teacher.start("ask", "dice")
    for choice, student in enumerate([ann, bo]):
        student.look()
        student.move(choice)
    assert gradebook(teacher) == {"Ann": ["100", "100", "100", "100"], "Bo": ["0", "100", "100", "0"]}


@pytest.mark.parametrize(("kind", "mark"), [("test", 25), ("questions", 25), ("rounds", 75), ("run", 0)])
def test_right_answers_count_only_where_the_questions_are_shared(kind, mark):
    assert Scheme(TaskKind(kind), Marking.RIGHT_ANSWERS, 4, 4).earned(False, answered=3, correct=1).mark == mark


def test_halves_round_up_as_they_do_by_hand():
    assert Count(1, 8).mark == 13
    assert total([0, 0, 0, 1, None]) == 0.3
    assert total([None]) is None


@pytest.mark.slow
@pytest.mark.both_databases
def test_what_counts_towards_the_total(teacher, wait):
    done, half, late, _, reopened = teacher.enrol("Done", "Half", "Late", "Excused", "Reopened")
    task = set_task(teacher, "questions", questions=[TWO_WAY] * 2)
    reply(done, task, *"BB")
    reply(half, task, "A")
    assert {name: cells for name, cells in gradebook(teacher).items() if any(cells)} == {"Done": ["100", "100"]}
    wait(9 * DAY)
    teacher.enrol("New")
    reply(late, task, *"AA")
    marks_page(teacher, "Excused", task)
    teacher.press("excused", "on")
    teacher.submit(marks_page(teacher, "Reopened", task).form("until"))
    assert {name: mark for name, (mark, _) in gradebook(teacher).items()} == {
        "Done": "100",
        "Excused": "excused",
        "Half": "50",
        "Late": "100",
        "New": "",
        "Reopened": "",
    }
    standings = teacher.get(f"{teacher.url}/marks").attributes("data-standing")
    assert standings == ["done", "excused", "under-way", "late", "joined-later", "not-begun"]
    assert "Completed: 1 of 2." in marks_page(teacher, "Half").text
    reply(reopened, task, *"AA")
    assert "Done" in marks_page(teacher, "Reopened", task).text
    assert "Late" in teacher.press("close", "1").text
    marks_page(teacher, "Excused", task)
    teacher.press("excused", "off")
    assert gradebook(teacher)["Excused"] == ["0", "0"]


@pytest.mark.parametrize("until", ["", "soon", "2001-01-01T00:00"])
def test_a_bad_time_to_reopen_is_refused(teacher, until):
    teacher.enrol("Ann")
    task = set_task(teacher, "questions", questions=[TWO_WAY])
    page = teacher.submit(marks_page(teacher, "Ann", task).form("until"), until=until)
    assert page.status == 422
    assert "Undo reopening" not in page.text


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_missed_activity_can_be_made_up_or_excused(teacher):
    ann, bo, _ = teacher.enrol("Ann", "Bo", "Cy")
    teacher.start("ask", "booth")  # A false start, which counts against nobody.
    teacher.start("ask", "dice")
    ann.look()
    ann.move()
    assert gradebook(teacher)["Bo"] == ["", "", ""]
    teacher.do("reveal")
    teacher.enrol("Di")
    assert [cells[0] for cells in gradebook(teacher).values()] == ["100", "0", "0", ""]
    form = marks_page(teacher, "Cy").form("excused")
    teacher.submit(form, excused="on")
    teacher.client.post(f"{teacher.url}/homework/make-up/{form.fields['activity']}", data=form.fields)
    play_task(bo, bo.get(f"{bo.url}/homework").link("/homework/").split("/")[-1])
    assert [cells[0] for cells in gradebook(teacher).values()] == ["100", "100", "", ""]
    assert "Made up" in marks_page(teacher, "Bo").text
    teacher.submit(form, excused="off")
    assert gradebook(teacher)["Cy"] == ["0", "0", "0"]


def test_a_class_without_homework_has_a_column_for_each_live_activity_and_a_total(teacher):
    ann, bo = teacher.enrol("Ann", "Bo")
    for voters in ([ann, bo], [ann], [ann]):
        teacher.start("ask", "dice")
        for choice, voter in enumerate(voters):
            voter.look()
            voter.move(choice)
        teacher.do("reveal")
    assert sheet(teacher)[0][3:] == [*(f"{number}. Ask the room: the dice" for number in (1, 2, 3)), "total"]
    assert gradebook(teacher) == {"Ann": ["100"] * 5, "Bo": ["33", "100", "0", "0", "33.3"]}
    assert "33.3% ✓ Took part ○ Did not take part" in teacher.get(f"{teacher.url}/marks").words
    assert "33.3%" in bo.get(f"{bo.url}/work").text
    reply(bo, set_task(teacher, "questions", questions=[TWO_WAY]), "A")
    assert [cells[-1] for cells in gradebook(teacher).values()] == ["", "100"]
