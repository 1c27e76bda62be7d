"""The main journeys, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import Keys

from engine.games import GAMES
from tests.support.classroom import Teacher
from tests.support.homework import set_homework
from tests.support.other_browsers import BROWSERS
from tests.support.remote import Remote


@pytest.fixture(scope="module", params=BROWSERS)
def window(request, tmp_path_factory):
    """A case is left out where its browser is missing: see tests/support/services.py."""
    with BROWSERS[request.param](tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


@pytest.fixture(autouse=True)
def new_person(window, server):
    """The window is shared, and the last test's cookie would decide this one's deals."""
    window.visit(f"{server.url}/healthz")
    window.client.delete_all_cookies()
    yield
    window.visit("about:blank")


@pytest.fixture
def teacher(server):
    return Teacher(Remote(server.port)).open_class()


def move(window, game):
    if game == "pot":
        window.type("#bet", "11")
        window.see("[data-heads]", "31")
    window.press("#stop, #toss")


def join(window, server, teacher):
    window.visit(f"{server.url}/join")
    window.type("#code", teacher.code.lower())
    window.type("#name", "Zoë")
    window.press("main button")
    window.see("[data-name]", "Zoë")


@pytest.mark.parametrize("game", GAMES)
def test_a_move_gets_a_verdict_and_a_question_opens(window, server, game):
    window.visit(f"{server.url}/play/{game}")
    window.press("#start")
    move(window, game)
    window.see("[data-grade]")
    window.see("#announcer", "chose to")
    window.press(".questions a", "What if?")
    window.see(".reply summary")
    window.see("#announcer", "What if?")
    window.check()


def test_the_widest_toss_fits_its_seat(window, server):
    window.visit(f"{server.url}/play/pot?start=99")
    while "198" not in window.see("#table").get_property("textContent"):
        window.press("#start")
        window.type("#bet", "99")
        window.press("#toss")
        window.see("[data-grade]")
    window.check()


def test_back_shows_the_present_position_and_play_goes_on(window, server):
    window.visit(f"{server.url}/play/dice?rolls=4")
    window.press("#start")
    window.see(".call", "3 rolls left")
    window.press(".brand")
    window.see("a[href='/daily']")
    window.check()
    window.go_back()
    window.see(".call", "3 rolls left")
    window.press("#go-on")
    window.see(".call", "2 rolls left")


def test_a_lesson_step_takes_a_typed_answer_and_shows_its_algebra(window, server):
    window.visit(f"{server.url}/learn/dice/backwards")
    window.type("#answer", "4,25" + Keys.ENTER)
    window.see("#reply", "Right")
    window.press("summary", "Show the algebra")
    window.see("math[display]")
    window.check()


def test_a_run_begins(window, server):
    window.visit(f"{server.url}/run/booth")
    window.press("#start")
    window.press("#table button[name=action]")
    window.see("[data-grade]")
    window.check()


def test_the_labs_slider_redraws_the_figures_and_a_chart_opens_as_a_table(window, server):
    window.visit(f"{server.url}/lab/booth/try")
    window.type("#set-seat1-draw1-slider", Keys.HOME)
    window.see("#figures .big", "38.20%")
    window.see("#lab-tabs a[href*='cutoff-0&']")
    window.press(".chart-table summary")
    window.see(".chart-table[open] th", "Yours: 0.000")
    window.check()


def test_a_student_joins_and_follows_start_and_reveal(window, server, teacher):
    join(window, server, teacher)
    teacher.start("ask", "pot")
    move(window, "pot")
    window.see("#live", "You voted to bet 11")
    teacher.do("reveal")
    window.see("#announcer", "you chose to bet 11")
    window.check()


def test_homework_takes_a_fraction(window, server, teacher):
    set_homework(teacher, "questions")
    join(window, server, teacher)
    window.press("a[href*='/homework/']")
    window.see("#table", "What is one roll worth?")
    window.check()
    window.type("#table input:not([type=hidden])", "7/2" + Keys.ENTER)
    window.see("#table", "Which is likelier?")
