"""Setting and doing homework through its forms, and reading the marks."""

import csv
import io

from tests.support.homework import open_form

TWO_WAY = {"question_kind": "choice", "prompt": "Is a 4 worth keeping?", "choices": "Yes\nNo", "answer": "A"}


def set_task(teacher, kind, title="Quiz", count=4, game="dice", questions=(), **fields):
    """Returns the task's id."""
    fields |= {f"q{place}-{name}": text for place, one in enumerate(questions) for name, text in one.items()}
    form = open_form(teacher, kind, setup=game, count=count, questions="[]").form("due")
    return teacher.submit(form, title=title, zone="UTC", **fields).link("/edit").split("/")[-2]


def play_task(student, task, moves=500, choice=0):
    """By one rule: always the button of that rank. It stops after that many `moves`."""
    student.get(f"{student.url}/homework/{task}")
    while moves and student.page.forms and student.page.form().method == "post":
        moves -= student.to_move
        assert student.move(choice).status == 200


def reply(student, task, *replies):
    student.get(f"{student.url}/homework/{task}")
    for text in replies:
        student.submit(student.page.form("turn"), reply=text)


def sheet(teacher, name="gradebook.csv", delimiter=","):
    text = teacher.client.get(f"{teacher.url}/{name}").text.lstrip("\ufeff")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def gradebook(teacher):
    """Each student's cells after their name and ID."""
    return {name: cells for name, _, *cells in sheet(teacher)[1:]}


def marks_page(teacher, name, task=""):
    """The student's page, or that of one of their cells."""
    row = next(row for row in teacher.get(f"{teacher.url}/marks").html.split("<tr>") if f">{name}</bdi>" in row)
    return teacher.get(row.split('href="')[1].split('"')[0] + (f"/{task}" if task else ""))
