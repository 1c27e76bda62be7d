"""The whole product in the dark on a narrow phone, at 200% zoom, and by keyboard alone."""

import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.support.browser import DESKTOP, check, flip, press, swap

NARROW, ZOOMED = {"width": 320, "height": 568}, {"width": 640, "height": 400}
every_way = pytest.mark.parametrize(
    ("viewport", "scheme"), [(NARROW, "dark"), (ZOOMED, "light")], ids=["dark", "zoomed"]
)


def visit(page, paths):
    for path in paths:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
        check(page)


def tab_to(page, selector):
    """Fails if the keyboard cannot get there, or gets there without a visible focus."""
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {selector}.")


def enter(page, selector, navigates=False):
    tab_to(page, selector)
    if navigates:
        with page.expect_navigation():
            page.keyboard.press("Enter")
    else:
        swap(page, lambda: page.keyboard.press("Enter"))


@every_way
@pytest.mark.parametrize("game", GAMES)
def test_a_students_pages(open_page, game, viewport, scheme):
    page = open_page(f"/play/{game}", viewport, color_scheme=scheme)
    for _ in range(12):
        press(page, "#start, #go-on, #toss")
    visit(page, [f"/{area}/{game}" for area in ("play", "learn", "drill", "review")] + ["/progress", f"/lab/{game}"])
    visit(
        page, page.locator("#lab-tabs a:not([aria-current])").evaluate_all("(links) => links.map((link) => link.href)")
    )


@every_way
def test_a_teachers_pages(open_page, viewport, scheme):
    teacher = open_page("/teach", viewport, color_scheme=scheme)
    visit(teacher, ["/", "/fair", "/join", "/teach/plan/pot", "/teach"])
    teacher.click("text=Open a class")
    control, screen = teacher.url, teacher.get_attribute("#projector", "href")
    phone = open_page(f"/join?code={teacher.inner_text('b.code')}", viewport, color_scheme=scheme)
    phone.fill("#name", "W" * 40)
    phone.click("main button")
    teacher.click("#tab-plan")
    teacher.click("#plan-pot")
    flip(teacher, "#leaderboard")
    visit(teacher, [screen, f"{control}/class", f"{control}/delete"])
    for activity in ("tables", "ask", "tournament"):
        visit(teacher, [f"{control}/start/{activity}/pot"])
        teacher.click("#start")
        visit(phone, [phone.url])
        for _ in range(8):
            if phone.locator("#start, #toss, #enter").count():
                press(phone, "#start, #toss, #enter")
        press(teacher, "#reveal")
        visit(phone, [phone.url])
        visit(teacher, [screen, control])
    visit(teacher, [teacher.get_attribute("#s1", "href")])


def test_a_class_runs_by_keyboard_alone(open_page):
    teacher = open_page("/", DESKTOP)
    enter(teacher, "header a[href$=teach]", navigates=True)
    enter(teacher, "main button", navigates=True)
    student = open_page("/join")
    tab_to(student, "#code")
    student.keyboard.type(teacher.inner_text("b.code"))
    enter(student, "#name", navigates=True)
    enter(teacher, "#new-ask-pot", navigates=True)
    enter(teacher, "#start", navigates=True)
    student.wait_for_selector("#bet")
    tab_to(student, "[type=range]")
    for _ in range(10):
        student.keyboard.press("ArrowRight")
    tab_to(teacher, "#reveal")
    enter(student, "#toss")
    expect(teacher.locator(".turnout")).to_contain_text("1 of 1")
    expect(teacher.locator("#reveal")).to_be_focused()
    enter(teacher, "#reveal")
    expect(student.locator("#announcer")).to_contain_text("you chose to bet 11")
