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
