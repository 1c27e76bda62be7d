"""Two friends at a table of their own, each in a real browser."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, check, press

NEXT_STEP = "#table form.controls button:not(.hint)"


def play_to_the_end(*pages):
    for _ in range(600):
        if all(page.locator("[data-ending]").count() for page in pages):
            return
        for page in pages:
            if page.locator(NEXT_STEP).count():
                press(page, NEXT_STEP)
            else:
                page.evaluate("document.dispatchEvent(new Event('wake'))")
                page.wait_for_timeout(100)
    raise AssertionError("The match never ended.")


def test_from_one_tap_to_a_rematch(open_page):
    ann = open_page("/play/booth")
    ann.get_by_role("button", name="A table of our own").click()
    ann.fill("#name", "Ann")
    press(ann, "#rename")
    ben = open_page("/join", DESKTOP)
    ben.fill("#code", ann.get_attribute("[data-join-code]", "data-join-code"))
    ben.fill("#name", "Ben")
    ben.click("main button")
    expect(ben.locator("#live")).to_contain_text("Waiting for Ann to start")
    expect(ann.locator("#live ul")).to_contain_text("Ben")
    check(ann)
    press(ann, "#start-match")
    play_to_the_end(ann, ben)
    assert ann.inner_text(".result") == ben.inner_text(".result")
    check(ann)
    press(ben, "#start-match")
    expect(ann.locator("#live")).to_contain_text("It's a rematch")
    check(ben)
