import pytest

from engine.games import GAMES
from tests.support.browser import PHONE, check, press, swap

NEXT = "#table form button"


def assert_fits(page):
    box = page.locator("#table form").first.bounding_box()
    assert page.evaluate("scrollY") + box["y"] + box["height"] <= PHONE["height"]


@pytest.mark.parametrize("game", GAMES)
def test_practice_fits_a_phone_through_right_and_wrong_answers(open_page, game):
    page, seen = open_page(f"/drill/{game}"), set()
    check(page)
    for _ in range(200):
        press(page, NEXT)
        assert_fits(page)
        grades = [one.get_attribute("data-grade") == "best" for one in page.locator("[data-grade]").all()]
        if grades and grades[0] not in seen:
            seen.add(grades[0])
            check(page)
        if len(seen) == 2:
            break
    assert seen == {True, False}


def test_a_test_is_taken_by_keyboard_in_the_dark(open_page):
    page = open_page("/drill/dice?drill=test", color_scheme="dark")
    press(page, NEXT)
    check(page)
    for _ in range(10):
        assert page.locator("[data-grade]").count() == 0
        swap(page, lambda: page.keyboard.press("Enter"))
    assert page.locator("[data-grade]").count() == 10
    check(page)


def test_a_habit_is_found_during_a_streak(open_page):
    page = open_page("/drill/booth?drill=streak")
    press(page, "#tell")
    for _ in range(150):
        press(page, NEXT)
        if page.get_by_role("link", name="Drill this habit").count():
            break
    assert "You tend to keep from about" in page.locator(".diagnosis").inner_text()
    check(page)
    page.get_by_role("link", name="Drill this habit").click()
    assert "focus=" in page.url
