"""Setting homework and doing it, through the site's forms."""

import json
from urllib.parse import urlencode

from engine.teaching.own_question import OwnQuestion, QuestionKind

QUESTIONS = [
    OwnQuestion(QuestionKind.NUMBER, "What is one roll worth?", answer="7/2", explanation="21 ÷ 6"),
    OwnQuestion(QuestionKind.CHOICE, "Which is likelier?", ("6", "2, 4, 6"), "B"),
    OwnQuestion(QuestionKind.WHY, "Why keep a five?"),
]


def open_form(teacher, kind, **query):
    if kind == "questions":
        query.setdefault("questions", json.dumps([question.to_json() for question in QUESTIONS]))
    return teacher.get(f"{teacher.url}/homework/new?{urlencode({'kind': kind} | query)}")


def typed_questions(questions=QUESTIONS):
    """A form's text areas, which a Visitor does not read."""
    return {f"q{place}-{name}": text for place, one in enumerate(questions) for name, text in one.form.items()}


def set_homework(teacher, kind, setup="dice", **fields):
    """The task's id. Its address for a student is `address(student, id)`."""
    form = open_form(teacher, kind, setup=setup, **{"steps": fields.pop("steps")} if "steps" in fields else {}).form()
    page = teacher.submit(
        form, **{"zone": "Europe/London"} | (typed_questions() if kind == "questions" else {}) | fields
    )
    assert page.status == 200, page.text
    return page.link("/edit").split("/")[-2]


def address(student, task_id):
    return f"{student.url}/homework/{task_id}"


def work_through(student, task_id, choice=0):
    """Every page on the way through a test, some rounds or a run."""
    pages = [student.get(address(student, task_id))]
    while not pages[-1].attributes("data-ending"):
        pages.append(student.move(choice))
        assert pages[-1].status == 200, pages[-1].text
    return pages
