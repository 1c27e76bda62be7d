"""The ready unit: its index, and each kind of paper."""

from tests.support.classroom import Teacher
from tests.support.web import Visitor


def papers_of(teacher, query, **typed):
    """Sets a task, and returns the teacher's page of its papers."""
    teacher.get(f"{teacher.url}/homework/new?{query}")
    saved = teacher.submit(teacher.page.form("due"), zone="UTC", **typed)
    assert saved.status == 200, saved.text
    links = teacher.get(f"{teacher.url}/homework").attributes("href")
    return teacher.get([link for link in links if link.endswith("/sheet")][-1])


def unit(app):
    visitor = Visitor(app)
    yield "the unit", visitor.get("/teach/unit")
    yield "a lesson's papers", visitor.get("/teach/unit/payoff-matrix")
    yield "a worksheet", visitor.get(visitor.page.link("/sheet/payoff"))
    yield "a key", visitor.get("/teach/unit/backward-induction/some-seed/a")
    yield "the tally sheet", visitor.get("/sheet/tally")
    teacher = Teacher(app).open_class()
    papers = papers_of(teacher, "kind=rounds&setup=dice")
    yield "a task's papers", papers
    yield "a task's worksheet", teacher.get(papers.link("/sheet/homework/"))
    yield "a task's key", teacher.get(papers.link("/sheet/key"))
