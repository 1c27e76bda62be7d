"""Nothing breaks across a line or off the screen, and every page passes axe."""

import os

import pytest

from engine.core.language import ENGLISH
from server.runtime.settings import Settings
from server.web.catalogues import installed_languages
from tests.support.axe import Auditor
from tests.support.classroom import Teacher
from tests.support.layout import PROJECTOR, SCREENS, layout_faults
from tests.support.second_language import SecondLanguage
from tests.support.tour import TOUR

LARGE_TEXT, NARROW, PHONE, _ = SCREENS
LANGUAGE = installed_languages().get(os.environ.get("LAYOUT_LANGUAGE", "de"), ENGLISH)
"""German has the longest words."""


@pytest.fixture
def settings(tmp_path):
    """With the longest address that a school's network gives out."""
    return Settings(tmp_path, public_url="http://192.168.100.200:8000")


@pytest.fixture
def tab(open_page):
    return open_page("/fair", bypass_csp=True)


def assert_all_fit(tab, visited, html_of=lambda page: page.html):
    pages = [(label, html_of(page)) for label, page in visited]
    faults = [f"{label} at {screen}: {fault}" for label, screen, fault in layout_faults(tab, pages)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("leg", TOUR)
def test_every_page_fits_every_screen_and_passes_axe(app, tab, open_page, leg):
    html_of = SecondLanguage(app, LANGUAGE).html
    visited = list(TOUR[leg](app))
    auditor = Auditor(open_page("/fair", bypass_csp=True))
    faults = [f"{label}: {fault}" for label, page in visited for fault in auditor.faults_in(html_of(page))]
    assert not faults, "\n".join(faults)
    assert_all_fit(tab, visited, html_of)


def test_so_does_a_lobby_that_phones_cannot_reach(start_app, tmp_path, tab):
    assert_all_fit(tab, TOUR["lobby"](start_app(Settings(tmp_path))))


@pytest.mark.parametrize(
    ("body", "complaint", "screens"),
    [
        ('<p style="width: 340px">Wide</p>', "px wide", {NARROW}),
        ('<p style="width: 15rem">Wide</p>', "px wide", {LARGE_TEXT}),
        ('<p style="height: 730px">Tall</p>', "px tall", {PROJECTOR}),
        ('<p style="width: 2em; overflow-wrap: anywhere">93.7%</p>', '"93.7%" is split', set(SCREENS)),
        ('<p style="width: 3em">−<b>$8.00</b></p>', '"−$8.00" is split', set(SCREENS)),
        ('<p style="width: 3em; overflow-wrap: anywhere">Accuracy</p>', '"Accuracy" is split', set(SCREENS)),
        ('<p style="width: 3em; word-break: break-all">Auszahlungsmatrizen</p>', "is split", set(SCREENS[1:])),
        ('<p style="width: 3em; overflow-wrap: anywhere">1,000,000,000,000.00</p>', "is split", set(SCREENS)),
        ('<p style="width: 3em; overflow: hidden">Accuracy</p>', '"Accuracy" sticks out', set(SCREENS)),
        ('<p style="width: 3em; background: gold">Accuracy</p>', '"Accuracy" sticks out', set(SCREENS)),
    ],
)
def test_each_kind_of_fault_is_found(tab, body, complaint, screens):
    html = f'<!doctype html><html class="wall"><head></head><body style="margin: 0">{body}</body></html>'
    assert {screen for _, screen, fault in layout_faults(tab, [("", html)]) if complaint in fault} == screens


def test_a_long_address_leaves_the_qr_code_on_the_projector(start_app, tmp_path, tab):
    app = start_app(Settings(tmp_path, public_url="http://oddsmith.classroom.example:8000"))
    teacher = Teacher(app).open_class()
    teacher.enrol("Ann")
    assert_all_fit(tab, [("a long address: projector", teacher.screen())])


@pytest.mark.parametrize("sides", ["6", "100"])
def test_our_choices_fit_when_every_column_says_100_percent(app, tab, sides):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "dice", coach="choices", rounds="40", sides=sides)
    ann.play_on()
    teacher.do("votes")
    visited = [("phone", ann.look()), ("control", teacher.look()), ("projector", teacher.screen())]
    assert ann.page.text.count("100%") == 6
    assert_all_fit(tab, visited, SecondLanguage(app, LANGUAGE).html)
