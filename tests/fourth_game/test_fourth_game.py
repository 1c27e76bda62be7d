"""The recipe in docs/adding-a-game.md: one folder, one template and one line of the registry get everything."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from jinja2 import ChoiceLoader, FileSystemLoader

from engine.games import GAMES
from server.cli.options import flags, per_game
from server.cli.solve import _solve
from tests.fourth_game.hilo.game import HiLo
from tests.support import contract
from tests.support.classroom import Teacher


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, HiLo.key, HiLo)


@pytest.fixture
def app(start_app):
    app = start_app()
    app.jinja_env.loader = ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), app.jinja_env.loader])
    return app


@pytest.fixture
def teacher(app):
    return Teacher(app).open_class()


def face_on(page):
    return int(re.search(r"The die shows (\d+)", page.text)[1])


def call(visitor, well):
    return visitor.submit(action="higher" if (face_on(visitor.page) <= 3) == well else "lower")


def play(visitor, rounds, well):
    for _ in range(rounds):
        visitor.reach_decision("/play/hilo")
        call(visitor, well)
    return visitor.page


@pytest.mark.parametrize("game", [HiLo(), HiLo(sides=9)], ids=repr)
@pytest.mark.parametrize("check", [*contract.CHECKS, contract.check_nobody_peeks])
@pytest.mark.slow
def test_it_meets_the_contract(game, check):
    check(game)


def test_the_coach_grades_hints_and_draws_and_the_ledger_adds_up(visitor):
    assert play(visitor, 1, well=True).grades == ["best"]
    face = face_on(visitor.reach_decision("/play/hilo"))
    page = call(visitor, well=False)
    # The two calls differ by |7 − 2 × face| faces in 6, and a right call is worth half a win.
    assert f"Cost: {100 * abs(7 - 2 * face) / 12:.1f} wins in 100" in page.text
    assert re.search(r"Worth at the start 50\.0 Luck", page.words)
    picture = visitor.get(page.link("/picture"))
    assert ("<figure" in picture.html, "Show the algebra" in picture.text) == (True, False)
    visitor.reach_decision("/play/hilo")
    assert "more faces?" in visitor.press("hint", "1").text


def test_the_three_questions_and_the_board_answer(visitor):
    page = play(visitor, 1, well=False)
    assert visitor.get(page.link("/work-it-out")).status == 200
    assert visitor.get(page.link("/why-did-they")).attributes("data-rival-grade") == ["best"]
    assert "On this deal" in visitor.get(page.link("/what-if")).text
    assert "★ Best" in visitor.get(visitor.page.link("/board")).words


@pytest.mark.slow
def test_an_unknown_opponent_is_refused_with_the_roster(visitor):
    assert "must be equilibrium or optimist." in visitor.get("/play/hilo?opponents=nobody").text


@pytest.mark.slow
def test_it_can_be_drilled(visitor):
    visitor.reach_decision("/drill/hilo")
    for _ in range(8):
        assert call(visitor, well=True).grades == ["best"]
    assert call(visitor, well=False).grades in (["mistake"], ["blunder"])


@pytest.mark.slow
def test_mistakes_reach_review_and_progress(visitor):
    play(visitor, 25, well=False)
    assert "All 25" in visitor.get("/review/hilo").text
    assert face_on(visitor.get(visitor.page.link("/again/"))) in (1, 6)
    assert re.search("Higher or lower.*25 decisions", visitor.get("/progress").text)


def test_the_lab_solves_tries_and_simulates(visitor):
    assert "Certified" in visitor.get("/lab/hilo").text
    # The optimist calls right 15 times in 36, and the equilibrium 24: (1 + 15/36 − 24/36) / 2.
    page = visitor.get("/lab/hilo/try?seat1-rule=optimist")
    assert ("37.50%" in page.text, "Where it leaks" in page.text) == (True, False)
    assert "The exact figure is 37.5" in visitor.get(page.link("/simulate")).text


def test_the_lab_makes_its_payoff_matrix(visitor):
    page = visitor.get("/lab/hilo/matrix")
    assert "37.5%" in page.text
    assert "Row B is strictly dominated" in page.text
    assert "It holds in the whole game too" in page.text


def test_the_command_line_solves_it():
    solve = per_game("solve", _solve, lambda kind: flags(kind.solvable_fields()))
    answer = json.loads(CliRunner().invoke(solve, ["hilo", "--sides", "4", "--json"]).output)
    assert answer["strategy"] == {"1": "higher", "2": "higher", "3": "lower", "4": "lower"}


@pytest.mark.slow
def test_every_link_about_it_leads_to_a_page(teacher):
    play(teacher, 3, well=False)
    waiting, seen = ["/", "/progress", "/teach", teacher.url], set()
    while waiting:
        url = waiting.pop()
        # Some pages link to themselves without end, so follow each address once, and once with each parameter.
        path, _, query = url.partition("?")
        shapes = {f"{path}?{name}" for name in re.findall(r"([^&=]+)=", query)} or {path}
        if not shapes <= seen:
            seen |= shapes
            page = teacher.get(url)
            assert page.status == 200, url
            links = page.attributes("href") + page.attributes("src")
            waiting += [link for link in links if re.match(r"/(.*hilo|round/|fair/|static/poster)", link)]
    assert {
        "/play/hilo",
        "/learn/hilo",
        "/drill/hilo",
        "/lab/hilo/demo",
        "/review/hilo",
        "/static/poster.svg?v",
    } <= seen


@pytest.mark.parametrize(("activity", "decisions"), [("play", 6), ("ask", 3), ("tables", 6)])
@pytest.mark.slow
def test_a_class_plays_it(teacher, activity, decisions):
    students = teacher.enrol("Ann", "Ben", "Cy")
    teacher.start(activity, "hilo", rounds="2")
    assert teacher.screen().status == 200
    for student in students * 4:
        student.play_on()
    assert "3 of 3" in teacher.screen().text
    assert "Revealed" in teacher.do("reveal").text
    assert students[0].look().status == teacher.screen().status == teacher.student_page("Ann").status == 200
    assert len(teacher.export()) == decisions


def test_a_class_holds_a_tournament(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "hilo")
    ann.look()
    assert "You are entered with optimist" in ann.submit(rule="optimist").text
    teacher.do("reveal")
    assert re.search(r"The coach’s plan equilibrium 62\.50?% .*Ann optimist 50\.00?%", teacher.screen().words)
