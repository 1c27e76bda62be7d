"""A student's page waits on one watch, and polls only when that says so or fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, press

WATCH = re.compile("/-/watch")


@pytest.mark.slow
def test_a_page_watches_in_place_of_polling_and_polls_when_it_cannot(open_page):
    teacher = open_page("/teach", DESKTOP)
    teacher.click("text=Open a class")
    phone = open_page(f"/join?code={teacher.get_attribute('[data-join-code]', 'data-join-code')}")
    phone.clock.install()
    with phone.expect_request(WATCH):
        phone.click("form[action$='/join'] button")
    polls = []
    phone.on("request", lambda request: "?v=" in request.url and polls.append(request))
    phone.clock.run_for(6000)
    teacher.click("#new-play-dice")
    assert polls == []
    teacher.click("main form button.primary")
    expect(phone.locator("#start")).to_be_visible()

    polls.clear()
    decisions = 0
    while decisions < 2:
        decisions += not phone.locator("#start").count()
        press(phone, "#start, [name=action]")
    phone.clock.run_for(3000)
    assert polls == []

    with phone.expect_request(WATCH):
        phone.route(WATCH, lambda route: route.fulfill(content_type="text/html", body="Sign in to the Wi-Fi"))
        press(teacher, "#pause")
    expect(phone.locator("#live")).to_contain_text("Eyes to the front")
    press(teacher, "#resume")
    expect(phone.locator("#table")).to_be_visible()

    with phone.expect_request(WATCH):
        phone.route(WATCH, lambda route: None)
    press(teacher, "#reveal")
    phone.clock.run_for(26_000)
    phone.click("details.history summary")
    expect(phone.locator(".other-moves .verdict").first).to_be_visible()
