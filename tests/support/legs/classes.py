"""The teacher's list of classes, its private link, the Class tab and a rehearsal."""

import time
from unittest.mock import patch

from tests.support.classroom import Teacher

LONG_AGO = 170 * 86_400


def lasting_classes(app):
    teacher = Teacher(app).open_class()
    yield "a refused name", teacher.rename("W" * 41)
    yield "the Class tab", teacher.rename("W" * 40)
    yield "a named class: projector", teacher.screen()
    link = teacher.list_link()
    yield "the link to every class", Teacher(app).open_class().get(link)
    yield "replacing the link", teacher.get("/teach/all/new")
    with patch("time.time", return_value=time.time() + LONG_AGO):
        yield "a class about to expire", teacher.get("/teach")
    teacher.look()
    teacher.rehearse()
    teacher.start("ask", "dice")
    yield "a rehearsal", teacher.press("hurry", "on")
