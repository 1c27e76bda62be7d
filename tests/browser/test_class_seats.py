"""The timer at a table, and a shared tablet, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, check, press
from tests.support.server import SeededServer


@pytest.fixture
def classroom(open_page, tmp_path):
    with SeededServer(tmp_path) as server:
        teacher = open_page("/teach", DESKTOP, server.url)
        teacher.click("text=Open a class")

        def join(name, phone=None):
            phone = phone or open_page("/join", url=server.url)
            phone.goto("/join")
            phone.fill("#code", teacher.get_attribute("[data-join-code]", "data-join-code"))
            phone.fill("#name", name)
            phone.click("main button")
            return phone

        yield teacher, join


def seconds_on(phone):
    return int(phone.inner_text("[role=timer] [data-count]"))


def test_the_timer_is_true_whatever_the_phones_clock_says(classroom):
    teacher, join = classroom
    ann, ben = join("Ann"), join("Ben")
    ben.clock.install(time="2001-01-01")
    teacher.click("#new-tables-booth")
    teacher.fill("#option-seconds", "600")
    teacher.click("#start")
    press(ann, "#start")
    press(ann, "#stop")
    expect(ann.get_by_role("timer")).to_contain_text("Waiting for your table")
    ben.reload()
    press(ben, "#start")
    expect(ben.get_by_role("timer")).to_contain_text("Time for your move")
    assert 500 < seconds_on(ben) <= 600
    check(ann)

    # The phone races ahead of the server, warns once, and is put right when its clock is changed.
    ben.clock.fast_forward(600_000)
    expect(ben.locator("#announcer")).to_contain_text("Your time is nearly up.")
    assert seconds_on(ben) == 0
    ben.clock.set_system_time("2040-01-01")
    expect(ben.locator("[data-count]")).not_to_have_text("0")
    assert 400 < seconds_on(ben) <= 600
    assert ben.errors == []


def test_a_phone_that_is_cut_off_hides_its_timer_and_later_tells_of_the_press_that_failed(classroom):
    teacher, join = classroom
    ann, _ = join("Ann"), join("Ben")
    teacher.click("#new-tables-booth")
    teacher.fill("#option-seconds", "600")
    teacher.click("#start")
    press(ann, "#start")
    expect(ann.locator(".timer")).to_be_visible()
    ann.context.set_offline(True)
    ann.click("#stop")
    expect(ann.locator("#notice")).to_contain_text("No connection")
    expect(ann.locator(".timer")).to_be_hidden()
    ann.context.set_offline(False)
    expect(ann.locator("#notice")).to_contain_text("Your last press may not have counted")
    expect(ann.locator(".timer")).to_be_visible()
    press(ann, "#stop")
    expect(ann.get_by_role("timer")).to_contain_text("Waiting for your table")
    assert ann.inner_text("#notice") == ""


def test_a_shared_tablet_asks_who_is_here(classroom):
    _, join = classroom
    tablet = join("Ana")
    expect(tablet.locator("[data-name]")).to_have_text("Ana")
    join("Ben", tablet)
    expect(tablet.locator("h1")).to_have_text("Who is here?")
    check(tablet)
    tablet.click("text=Take a new seat")
    expect(tablet.locator("[data-name]")).to_have_text("Ben")
    tablet.click("#change-seat")
    tablet.click("text=I am Ana")
    expect(tablet.locator("[data-name]")).to_have_text("Ana")
