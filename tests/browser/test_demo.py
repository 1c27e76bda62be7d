import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, check, press


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_teacher_demonstrates_with_a_real_die(open_page, viewport):
    page = open_page("/lab/dice/demo", viewport)
    page.fill("#position-roll", "2")
    page.fill("#position-face", "5")
    page.check("[name=draw_by][type=checkbox]")
    page.click("text=Set it up")
    check(page)
    press(page, "#result-3")
    expect(page.locator(".pictures")).to_have_count(0)
    press(page, "#reveal")
    expect(page.locator(".bubble")).to_contain_text("With a 5 on roll 2, bank")
    check(page)
    press(page, "#go-on")
    press(page, "#result-1")
    page.reload()
    expect(page.locator(".bubble")).to_contain_text("a 1 on roll 3")
    press(page, "#back")
    press(page, "#computer")
    expect(page.locator(".bubble")).to_contain_text("on roll 3")


PROJECTOR = {"width": 1280, "height": 720}


def tool_boxes(page):
    return [tool.bounding_box() for tool in page.locator(".tools .button").all()]


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR], ids=["phone", "projector"])
@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
def test_the_tools_keep_their_places_all_round(open_page, game, viewport):
    page = open_page(f"/lab/{game}/demo?seed=7&draw_by=hand", viewport)
    places = tool_boxes(page)
    for tool in ["#computer"] * 2 + ["#reveal", "#computer", "#grade", "#back", "#back", "#back"]:
        if page.locator(tool).is_enabled():
            press(page, tool)
        assert tool_boxes(page) == places
    while page.locator("#computer").count():
        press(page, "#computer")
        assert tool_boxes(page) == places


@pytest.mark.parametrize("scrolled", [0, 120])
@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
def test_the_answer_and_the_controls_fit_a_projector(open_page, game, scrolled):
    page = open_page(f"/lab/{game}/demo?seed=7", PROJECTOR)
    page.evaluate("(down) => scrollTo(0, down)", scrolled)
    press(page, "#reveal")
    assert page.evaluate("scrollY") == scrolled
    for part in (".in-force", ".tools", ".stage", ".controls", ".bubble"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_by_hand_box_acts_at_once(open_page):
    page = open_page("/lab/dice/demo?seed=1")
    press(page, "#by-hand")
    press(page, "#result-2")
    expect(page.locator(".own .die")).to_have_attribute("aria-label", "A die showing 2")
    press(page, "#by-hand")
    expect(page.locator(".bubble")).to_contain_text("The class has a 2 on roll 1")
    assert "draw_by" not in page.url
