import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.support.browser import check, press


@pytest.mark.parametrize("game", GAMES)
def test_from_play_through_progress_to_review(open_page, game):
    page = open_page(f"/play/{game}")
    while page.locator("[data-grade=blunder], [data-grade=mistake]").count() == 0 or not page.locator("#start").count():
        press(page, "#start, #go-on, #toss")
    with page.expect_navigation():
        page.click("text=Replay this round")
    while page.locator("#later").count():
        press(page, "#later")
    expect(page.locator(".ledger")).to_be_visible()
    check(page)
    page.click("header >> text=Progress")
    page.click("text=Show my private link")
    check(page)
    page.click(f"#{game} > summary")
    check(page)
    page.click("text=Review mistakes")
    check(page)
    page.click("text=Try again")
    expect(page.locator("[data-grade]")).to_have_count(0)
    press(page, "#stop, #toss")
    expect(page.locator("[data-grade]")).to_have_count(1)
    check(page)
    page.goto(f"/review/{game}/rounds")
    check(page)


def test_carrying_and_deleting(open_page):
    laptop = open_page("/progress")
    check(laptop)
    phone = open_page(laptop.input_value("#private-link"))
    check(phone)
    phone.click("text=Yes, it is mine")
    assert phone.input_value("#private-link") == laptop.input_value("#private-link")
    phone.click("text=Show my private link")
    phone.click("text=Replace my private link")
    check(phone)
    phone.click("button >> text=Replace it")
    laptop.reload()
    expect(laptop.locator(".note[role=status]")).to_contain_text("link was replaced")
    phone.click("text=Delete my data")
    check(phone)
    phone.click("text=Delete it all")
    expect(phone.locator(".note[role=status]")).to_contain_text("deleted")
