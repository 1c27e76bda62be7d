"""A teacher's own questions, a show of hands, and the class's choices without the answer."""

from tests.support.classroom import Teacher

LONG_WORDS = "Rolling on keeps the right to refuse again, and that is worth more than the four that I hold. " * 2


def ask(teacher, kind, **fields):
    teacher.get(f"{teacher.url}/question?question_kind={kind}")
    return teacher.submit(**{"prompt": "What is one roll worth?", **fields})


def answer(students, *replies):
    for student, reply in zip(students, replies, strict=False):
        student.look()
        student.submit(reply=reply)


def hands_page(teacher, query=""):
    return teacher.get(teacher.look().link("/hands/") + query)


def count_hands(teacher, *counts, query="", **fields):
    hands_page(teacher, query)
    return teacher.submit(**{f"hands-{number}": count for number, count in enumerate(counts, 1)}, **fields)


def approve_all(teacher):
    for mark in teacher.look().form("approve").values("approve"):
        teacher.press("approve", mark)
    return teacher.page


def own_questions(app):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Ben", "Cy", "Di")
    ann = students[0]
    yield "writing a choice", teacher.get(f"{teacher.url}/question?question_kind=choice")
    yield "a refused question", ask(teacher, "number", answer="lots")
    ask(teacher, "number", answer="3.5", tolerance="0.1", explanation="Add the faces, and divide by 6.")
    answer(students, "3,5", "3", "4", "1000000")
    yield "a number sent", ann.page
    yield "a refused list of hands", count_hands(teacher, hands="3 x 4\nlots")
    teacher.do("reveal")
    yield "a number: projector", teacher.screen()
    yield "a number revealed", ann.look()
    ask(
        teacher, "choice", choices="Bank the four, as it beats the average\nRoll on\nIt makes no difference", answer="B"
    )
    answer(students, "A", "B")
    yield "a choice sent", ann.page
    teacher.do("votes")
    teacher.do("again")
    yield "counting hands", hands_page(teacher)
    count_hands(teacher, "3", "20")
    teacher.do("reveal")
    yield "a choice: projector", teacher.screen()
    ask(teacher, "why", prompt=LONG_WORDS)
    answer(students, *[LONG_WORDS] * 4)
    yield "screening reasons", approve_all(teacher)
    teacher.do("votes")
    yield "reasons: projector", teacher.screen()
    teacher.start("play", "dice", coach="choices", rounds="3")
    for choice, student in enumerate(students[:2]):
        student.play_on(choice)
    teacher.do("votes")
    yield "our choices", ann.look()
    yield "our choices: projector", teacher.screen()
