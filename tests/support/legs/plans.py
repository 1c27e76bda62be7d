"""The Plan tab, the editor, and a plan's own kinds of step on every screen."""

from tests.support.plans import EVERY_TYPE, Planner

PLAN_WORDS = [
    "Practice",
    *(
        line
        for fields in EVERY_TYPE.values()
        for name in ("title", "question", "notes", "prompt", "choices")
        for line in fields.get(name, "").splitlines()
    ),
]
"""What the teacher types, which no catalogue has."""


def plans(app):
    teacher = Planner(app).open_class()
    (student,) = teacher.enrol("Ann")
    teacher.with_every_type()
    teacher.add("note", title="W" * 120)
    teacher.remove_step(6)
    yield "a plan's homework", teacher.get(teacher.page.link(f"{teacher.editor_url}/homework/"))
    yield "the editor", teacher.submit(teacher.filled(), title="Practice")
    yield "a plan's cover", teacher.get(teacher.page.link("/cover"))
    teacher.open_step(1)
    yield "a step", teacher.page
    yield "a refused step", teacher.add("play", players="99")
    yield "an own plan on paper", teacher.get(teacher.editor().link("/paper/"))
    yield "the Plan tab", teacher.tab()
    yield "a refused file", teacher.load(b"{")
    teacher.next_step()
    yield "a note: projector", teacher.screen()
    yield "a plan under way", teacher.next_step()
    yield "a lesson step: projector", teacher.screen()
    yield "a lesson step: student", student.look()
    teacher.do("reveal")
    yield "a lesson step's answer: projector", teacher.screen()
    teacher.next_step()
    yield "a lab view: projector", teacher.screen()
