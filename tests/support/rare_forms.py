"""Pages with forms that the tour passes by, or that only a long leg of it reaches."""

from unittest.mock import patch

from engine.games import GAMES
from server.marks import routes as marks
from tests.support.classroom import Teacher
from tests.support.homework import set_homework, work_through
from tests.support.marking import marks_page
from tests.support.plans import Planner
from tests.support.running import Runner
from tests.support.web import Visitor


def rare_forms(app):
    for pages in (_of_a_player, _of_a_run, _of_a_class, _of_a_plan):
        for page in pages(app):
            yield "", page


def _of_a_player(app):
    player = Visitor(app)
    for step in GAMES["booth"].lesson:
        yield player.get(f"/learn/booth/{step.slug}")
    player.get("/learn/booth/average")
    for wrong in ("0.11", "0.12", "0.13"):  # Until "Show me" is offered.
        yield player.submit(player.page.form("answer"), answer=wrong)
    yield player.reach_decision("/play/pot")
    yield player.get(player.move().link("/what-if"))
    player.reach_decision("/play/booth")
    while "/news" not in player.submit(htmx=True, action="redraw").html:
        player.reach_decision("/play/booth")
    yield player.page
    for drill in ("practice", "streak", "test"):
        yield player.reach_decision(f"/drill/booth?drill={drill}")
        yield player.move()
    player.get("/play/booth")
    player.press("coach", "asked")
    player.reach_decision("/play/booth")
    yield player.finish_round()


def _of_a_run(app):
    runner = Runner(app)
    yield runner.get("/run/booth")
    yield runner.step()
    yield runner.give_up()


def _of_a_class(app):
    teacher = Teacher(app).open_class()
    ann, _ = teacher.enrol("Ann", "Ben")
    yield teacher.get("/teach")
    yield ann.get(ann.url.replace("/class/", "/join/"))
    task = set_homework(teacher, "test", count="1")
    work_through(ann, task)
    for page in ("edit", "delete"):
        yield teacher.get(f"{teacher.url}/homework/{task}/{page}")
    with patch.object(marks, "ROWS_A_PAGE", 1):
        yield teacher.get(f"{teacher.url}/marks")
    yield teacher.submit(marks_page(teacher, "Ben", task).form("until"), until="2099-01-01T12:00")
    teacher.student_page("Ben")
    teacher.press("remove", "1")
    yield teacher.student_page("Ben")
    yield teacher.get(f"{teacher.url}/delete")


def _of_a_plan(app):
    teacher = Planner(app).open_class().begin()
    teacher.add("ask", title="A vote")
    teacher.open_step(1)
    yield teacher.page
