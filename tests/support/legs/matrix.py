"""The payoff matrix's states that the lab's tabs do not reach, and a mix in a tournament."""

from unittest.mock import patch

from server.classroom.activities import tournament
from tests.support.classroom import Teacher
from tests.support.web import Visitor

CIRCLE = "/lab/dice/matrix?mode=duel&sides=13&rolls=3&a=bank-10&b=bank-10-9&c=bank-11-9"


def payoff_matrix(app):
    visitor = Visitor(app)
    yield "hidden marks", visitor.get(f"{CIRCLE}&marks=hidden")
    yield "five strategies, mixed", visitor.get(f"{CIRCLE}&d=bank-1&e=table-13-9to13x0.5&a-share=2&b-share=1")
    yield "no cell holds for three", visitor.get("/lab/pot/matrix?start=5&target=12&a=all-but-one&b=minimum")
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "dice", mode="duel", sides="13", rolls="3")
    ann.look()
    yield "a mix entered", ann.submit(**{"b-share": "1", "b-roll1": "11", "c-share": "2", "c-roll2": "9"})
    teacher.do("reveal")
    with patch.object(tournament, "placings_if_ready", return_value=None):
        waiting = ann.look()
    yield "the places being worked out", waiting
    yield "a mix placed: projector", teacher.screen()
