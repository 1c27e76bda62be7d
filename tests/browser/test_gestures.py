"""One gesture is one step, on every kind of page. The second half always comes after the reply to the first."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, choose_a_bet, press, set_pace, swap

GAPS_MS = (100, 250, 375, 500)
UNHURRIED_MS = 2000
# Registered after the guard, so it sees only the presses that get through.
COUNT_PRESSES = """() => {
    window.presses = 0;
    window.counter ??= () => window.presses++;
    addEventListener("click", window.counter, true);
}"""


class Hand:
    """Presses with a mouse, a finger or a key, and can press again without moving."""

    def __init__(self, page, way):
        self.page = page
        self.way = way

    def aim(self, selector):
        control = self.page.locator(selector).first
        control.hover()
        box = control.bounding_box()
        self.spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self.way in ("Enter", "Space"):
            control.focus()

    def press(self, drift=0):
        x, y = self.spot
        if self.way == "mouse":
            self.page.mouse.click(x + drift, y)
        elif self.way == "touch":
            self.page.touchscreen.tap(x + drift, y)
        else:
            self.page.keyboard.press(self.way)

    def double(self, selector, gap_ms=500, loads_page=False):
        """Fails unless the first press is answered and the second is ignored."""
        self.aim(selector)
        if loads_page:
            with self.page.expect_navigation():
                self.press()
        else:
            swap(self.page, self.press)
        self.page.evaluate(COUNT_PRESSES)
        set_pace(self.page, gap_ms)
        self.press(drift=8)
        assert self.page.evaluate("window.presses") == 0
        set_pace(self.page, UNHURRIED_MS)


@pytest.fixture
def open_hand(open_page):
    def opened(path, way, viewport=PHONE):
        page = open_page(path, viewport, has_touch=way == "touch")
        return page, Hand(page, way)

    return opened


every_way = pytest.mark.parametrize("way", ["mouse", "touch", "Enter"])


@pytest.mark.parametrize("way", ["mouse", "touch", "Enter", "Space"])
def test_a_double_press_is_one_move_at_any_gap(open_hand, way):
    page, hand = open_hand("/play/dice?rolls=10", way)
    hand.double("#start")
    for gap in GAPS_MS:
        hand.double("#go-on", gap)
    hand.double("#hint")
    expect(page.locator("#hint")).to_have_text("Tell me")
    hand.double("#stop")
    page.reload()
    expect(page.locator("#start")).to_have_text("Play again")
    expect(page.locator("[data-grade]")).to_have_count(len(GAPS_MS) + 1)


@every_way
def test_deliberate_fast_play_is_not_held_up(open_hand, way):
    page, hand = open_hand("/play/dice?rolls=10", way)
    press(page, "#start")
    set_pace(page, 650)
    for _ in range(3):
        hand.aim("#go-on")
        swap(page, hand.press)
    set_pace(page, 50)
    if way == "Enter":
        page.keyboard.press("Shift+Tab")
    else:
        hand.aim("#stop")
    swap(page, hand.press)
    expect(page.locator("[data-grade]")).to_have_count(4)
    expect(page.locator("#start")).to_be_visible()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_toss_takes_the_place_of_the_start_button_and_no_link_comes_under_it(open_hand, viewport):
    page, hand = open_hand("/play/pot", "mouse", viewport)

    def under_the_finger(selector):
        return page.evaluate(
            "([x, y, part]) => !!document.elementFromPoint(x, y).closest(part)", [*hand.spot, selector]
        )

    hand.aim("#start")
    swap(page, hand.press)
    assert under_the_finger("#toss")
    while page.locator("#toss").count():
        choose_a_bet(page)
        hand.aim("#toss")
        swap(page, hand.press)
        assert not under_the_finger("a")


def test_a_typed_bet_can_be_entered_at_once(open_page):
    page = open_page("/play/pot")
    press(page, "#start")
    set_pace(page, 50)
    for typed in ("500", "600"):
        page.fill("#bet", typed)
        swap(page, lambda: page.keyboard.press("Enter"))
        expect(page.locator("#bet")).to_have_attribute("value", typed)


def test_a_held_key_is_one_move(open_page):
    page = open_page("/play/dice")
    page.focus("#start")
    swap(page, lambda: page.keyboard.down("Enter"))
    page.evaluate(COUNT_PRESSES)
    page.keyboard.down("Enter")
    assert page.evaluate("window.presses") == 0


@every_way
def test_the_drill_the_lesson_and_the_demonstration(open_hand, way):
    page, hand = open_hand("/drill/dice?drill=test", way)
    hand.double("#start")
    hand.double("#stop")
    page.goto("/learn/dice/backwards")
    page.fill("#answer", "4.25")
    hand.double("#try")
    hand.double("#next", loads_page=True)
    assert page.url.endswith("/three")
    page.goto("/lab/dice/demo?seed=1")
    hand.double("#go-on")
    one_move = page.url
    hand.double("#go-on")
    hand.double("#back")
    assert page.url == one_move


@every_way
def test_a_teacher_and_a_phone(open_hand, way):
    teacher, hand = open_hand("/teach", way, DESKTOP)
    hand.double("text=Open a class", loads_page=True)
    phone, thumb = open_hand("/join", way)
    phone.fill("#code", teacher.get_attribute("[data-join-code]", "data-join-code"))
    phone.fill("#name", "Ann")
    thumb.double("main button", loads_page=True)
    expect(teacher.locator("#s1")).to_be_visible()
    hand.double("#new-ask-dice", loads_page=True)
    hand.double("#start", loads_page=True)
    phone.wait_for_selector("#stop")
    thumb.double("#stop")
    expect(teacher.locator(".now .turnout")).to_contain_text("1 of 1")
    hand.double("#votes")
    hand.double("#reveal")
    teacher.reload()
    expect(teacher.locator(".now h2")).to_contain_text("Revealed")
