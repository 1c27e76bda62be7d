"""The Marks tab, and a student's own work."""

from tests.support.classroom import Teacher
from tests.support.marking import TWO_WAY, marks_page, play_task, reply, set_task


def marks(app):
    teacher = Teacher(app).open_class()
    ann, _ = teacher.enrol("W" * 40, "Zoë")
    teacher.start("ask", "dice")
    ann.look()
    ann.move()
    teacher.do("reveal")
    yield "the grid, before any homework", teacher.get(f"{teacher.url}/marks")
    test = set_task(teacher, "test", "", marking="right")
    own = set_task(teacher, "questions", "W" * 60, questions=[TWO_WAY, {"question_kind": "why", "prompt": "Why?"}])
    play_task(ann, test)
    reply(ann, own, "B", "W" * 100)
    yield "the grid", teacher.get(f"{teacher.url}/marks")
    yield "missed most", teacher.get(teacher.page.link(f"/task/{own}"))
    yield "one student's marks", marks_page(teacher, "Zoë")
    yield "a cell", marks_page(teacher, "W" * 40, own)
    yield "progress, with class work", ann.get("/progress")
    work = ann.get(ann.page.link("/work"))
    yield "my work", work
    yield "my test", ann.get(work.link(test))
    yield "my vote", ann.get(work.link("/live/"))
