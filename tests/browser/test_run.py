"""A whole run on a phone, by keyboard."""

from tests.support.browser import PHONE, check, swap
from tests.support.running import ranked_actions


def take_step(page, well=True):
    setup = page.get_attribute("#table", "data-setup")
    if not setup:
        return swap(page, lambda: page.keyboard.press("Enter"))
    action = ranked_actions(setup, page.get_attribute("#table", "data-position"))[-1 if well else 0]
    return swap(page, lambda: page.press(f"#table button[name=action][value={action}]", "Enter"))


def play_out(page, well):
    """Where the controls began and ended on each screen."""
    places = []
    while True:
        box = page.locator("#table form").first.bounding_box()
        top = box["y"] + page.evaluate("scrollY")
        places.append((top, top + box["height"]))
        if page.get_attribute("#table", "data-ending"):
            return places
        take_step(page, well)


def test_a_run_is_lost_and_another_won_with_the_controls_in_one_place(open_page):
    page = open_page("/run/booth")
    check(page)
    page.focus("#start")
    places = play_out(page, well=False)
    assert page.get_attribute("#table", "data-ending") == "lost"
    check(page)
    take_step(page)
    places += play_out(page, well=True)
    assert page.get_attribute("#table", "data-ending") == "won"
    check(page)
    tops, bottoms = zip(*places, strict=True)
    assert max(bottoms) <= PHONE["height"]
    assert max(tops) - min(tops) < 24
