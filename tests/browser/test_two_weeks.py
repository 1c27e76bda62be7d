"""One class through two weeks, with a restart, a new address and a changed phone."""

import csv
import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, press
from tests.support.server import Server

ROSTER = "First name,Last name,ID number\nAnn,Lee,007\nBen,Ode,008\nCy,Poe,009"


def server_on_day(day, folder):
    """Python runs sitecustomize as it starts, so every process of the server has the later clock."""
    clock = folder / f"day-{day}"
    clock.mkdir()
    (clock / "sitecustomize.py").write_text(f"import time\nnow = time.time\ntime.time = lambda: now() + {day * 86_400}")
    server = Server(folder / "data")
    server.environment["PYTHONPATH"] = str(clock)
    return server


def choose(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def import_roster(teacher):
    """Returns the codes on the seat cards."""
    teacher.click("#tab-students")
    teacher.fill("[name=roster]", ROSTER)
    choose(teacher, "Preview")
    choose(teacher, "Save the roster")
    choose(teacher, "Seat cards")
    expect(teacher.locator(".card-code")).to_have_count(3)
    return teacher.locator(".card-code").all_inner_texts()


def set_question(teacher, title, answer, due_on_day):
    """It is marked by right answers, which are held until it is due."""
    teacher.click("#tab-homework")
    choose(teacher, "Questions", "link")
    choose(teacher, "A number")
    teacher.fill("#q0-prompt", "What is the game worth?")
    teacher.fill("#q0-answer", answer)
    teacher.fill("[name=title]", title)
    teacher.select_option("[name=zone]", "UTC")
    teacher.fill("[name=due]", f"{datetime.now(UTC) + timedelta(days=due_on_day):%Y-%m-%dT%H:%M}")
    teacher.get_by_label("Show the answers").select_option(label="After the due time")
    teacher.get_by_label("Mark by").select_option(label="Right answers")
    choose(teacher, "Set homework")
    expect(teacher.get_by_text("The homework is saved.")).to_be_visible()


def take_seat(phone, card):
    phone.fill("#code", card)
    choose(phone, "Join")
    expect(phone.locator("[data-name]")).to_be_visible()
    return phone


def send(phone, number):
    phone.get_by_label("Your number").fill(number)
    press(phone, "button:has-text('Send')")


def hand_in(phone, title, number):
    choose(phone, title, "link")
    send(phone, number)
    expect(phone.locator("[data-ending]")).to_contain_text("Handed in")
    phone.click("#to-list")


def download(teacher, link):
    with teacher.expect_download() as downloading:
        choose(teacher, link, "link")
    return downloading.value.path().read_text(encoding="utf-8-sig")


@pytest.mark.slow
def test_a_class_lasts_two_weeks(open_page, tmp_path):
    with server_on_day(0, tmp_path) as server:
        teacher = open_page("/teach/plan/fair-price", DESKTOP, server.url)
        choose(teacher, "Open a class with this plan")
        private_path = teacher.get_attribute("#tab-live", "href")
        cards = import_roster(teacher)
        ann, ben = (take_seat(open_page("/join", url=server.url), card) for card in cards[:2])

        # Cy is away for the first lesson.
        teacher.click("#tab-live")
        teacher.click("#next-step")
        send(ann, "3")
        send(ben, "4")
        choose(teacher, "Show our answers")
        expect(ann.locator("main")).to_contain_text("The middle answer is 3.5.")
        choose(teacher, "End activity")
        expect(ann.get_by_role("link", name="My work")).to_be_visible()

        set_question(teacher, "One roll", "3.5", due_on_day=6)
        set_question(teacher, "Two rolls", "4.25", due_on_day=11)
        hand_in(ann, "One roll", "7/2")
        hand_in(ann, "Two rolls", "7")
        choose(ann, "My work", "link")
        expect(ann.get_by_text("The answers are not out yet.")).to_have_count(2)
        assert "%" not in ann.locator(".work").first.inner_text()
        for page in (teacher, ann, ben):
            assert page.errors == []
            page.goto("about:blank")

    # Under another host name, no browser sends its cookie.
    with server_on_day(13, tmp_path) as server:
        address = f"http://localhost:{server.port}"
        ben.goto(f"{address}/join")
        take_seat(ben, cards[1])
        expect(ben.get_by_text("Overdue")).to_have_count(2)
        hand_in(ben, "One roll", "3.5")

        new_phone = take_seat(open_page("/join", url=address), cards[0])
        choose(new_phone, "My work", "link")
        expect(new_phone.locator(".stats")).to_contain_text("50.0%")
        choose(new_phone, "Two rolls", "link")
        expect(new_phone.locator("main")).to_contain_text("The answer: 4.25")

        teacher.goto(address + private_path)
        expect(teacher.locator("#next-step")).to_contain_text("Roll real dice")
        assert import_roster(teacher) == cards
        teacher.click("#tab-plan")
        choose(teacher, "Copy and edit")
        assert len(json.loads(download(teacher, "Save to a file"))["steps"]) == 8

        teacher.click("#tab-marks")
        expect(teacher.locator("td[data-standing=late]")).to_have_count(1)
        teacher.locator("tr", has_text="Cy Poe").locator("td a").first.click()
        choose(teacher, "Excuse")
        expect(teacher.get_by_role("button", name="Stop excusing")).to_be_visible()
        teacher.click("#tab-marks")
        assert list(csv.reader(download(teacher, "For a spreadsheet").splitlines())) == [
            ["name", "id", "One roll", "Two rolls", "taking_part", "1. A question", "total"],
            ["Ann Lee", "007", "100", "0", "100", "100", "50"],
            ["Ben Ode", "008", "100", "0", "100", "100", "50"],
            ["Cy Poe", "009", "excused", "0", "0", "0", "0"],
        ]
        assert teacher.errors == ben.errors == new_phone.errors == []
