"""Setting homework, and doing each kind."""

from tests.support.classroom import Teacher
from tests.support.homework import address, open_form, set_homework, typed_questions, work_through


def homework(app):
    teacher = Teacher(app).open_class()
    (student,) = teacher.enrol("W" * 40)
    open_form(teacher, "test", setup="pot")
    yield "a refused test", teacher.submit(zone="Europe/London", due="2031-03-30T01:30")
    yield "setting lesson steps", open_form(teacher, "lesson")
    open_form(teacher, "questions")
    yield "writing questions", teacher.submit(add="number", **typed_questions())
    test = set_homework(teacher, "test", count="1", title="W" * 80)
    questions = set_homework(teacher, "questions")
    lesson = set_homework(teacher, "lesson")
    yield "the homework tab", teacher.page
    yield "editing a task", teacher.get(f"{teacher.url}/homework/{lesson}/edit")
    yield "deleting a task", teacher.get(f"{teacher.url}/homework/{lesson}/delete")
    yield "the list on a page of its own", student.get(f"{student.url}/homework")
    yield "before a test", student.get(address(student, test))
    student.submit()
    yield "a test with a hint", student.press("hint", "1")
    yield "handed in", work_through(student, test)[-1]
    student.get(address(student, questions))
    yield "the teacher's own questions", student.submit(reply="3")
    yield "a lesson step for homework", student.get(address(student, lesson))
    yield "a to-do list", student.look()
