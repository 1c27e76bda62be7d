"""A seat card opens one seat, anywhere, until it is replaced."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select, update

from server.roster import cards as card_pages
from server.runtime.logs import without_secrets
from server.storage.schema import decisions, rooms
from tests.support import lived_in
from tests.support.classroom import Student


@pytest.fixture
def cards(teacher):
    teacher.load("Ann Lee,007\nBo Chan,008")
    return teacher.cards()


def test_a_card_works_on_two_devices_in_a_locked_class_until_it_is_replaced(app, teacher, cards):
    teacher.set("locked")
    code = cards["Ann Lee"]
    devices = [Student(app).join(typed) for typed in (code, f"{code[:5]}-{code[5:]}".lower())]
    assert all("Ann Lee" in device.look().text for device in devices)
    replace = teacher.open_student("Ann Lee").form("replace_card")
    teacher.submit(replace, replace_card=code)
    new = teacher.cards()["Ann Lee"]
    teacher.submit(replace, replace_card=code)
    assert [device.look().status for device in devices] == [403, 403]
    assert "No seat card has that code" in Student(app).join(code).page.text
    assert "Ann Lee" in Student(app).join(new).page.text


def test_a_scanned_link_seats_only_whoever_presses_its_button(app, teacher, cards, seats, monkeypatch):
    links = []
    monkeypatch.setattr(card_pages, "qr_code", lambda link, label: links.append(link))
    teacher.cards()
    phone = Student(app)
    assert "Ann" not in phone.get(f"/join?{urlsplit(links[0]).query}").text
    assert not any(student.joined for student in seats())
    assert cards["Ann Lee"] not in without_secrets(links[0])
    assert "Ann Lee" in phone.submit().text


def test_a_card_still_works_for_homework_once_the_class_has_ended(app, teacher, cards, database):
    with database.write() as connection:
        connection.execute(update(rooms).values(ended=True))
    assert Student(app).join(cards["Ann Lee"]).url.startswith("/class/")
    assert "That class has ended" in Student(app).join(teacher.code, "Cy").page.text


def test_a_guesser_waits_and_the_hall_does_not(app, cards):
    guesser = Student(app)
    assert [guesser.join("C" * 10).page.status for _ in range(9)] == [422] * 8 + [429]
    assert guesser.join(cards["Ann Lee"]).page.status == 429
    assert "Ann Lee" in Student(app).join(cards["Ann Lee"]).page.text


def test_a_typed_name_never_takes_a_seat_on_the_roster(app, teacher, cards, seats):
    assert "This is a new seat" in Student(app).join(teacher.code, "Ann Lee").page.text
    assert [bool(student.joined) for student in seats()] == [False, False, True]
    assert "Merge Ann Lee (2) with Ann Lee" in teacher.get(f"{teacher.url}/roster").text


def test_a_shared_tablet_does_not_offer_the_last_card_holders_seat(app, teacher, cards):
    tablet = Student(app).join(cards["Ann Lee"]).join(cards["Bo Chan"])
    assert "Bo Chan" in tablet.page.text
    assert "I am Ann Lee" not in tablet.join(teacher.code, "Ann Lee").page.text


@pytest.mark.both_databases
def test_devices_that_move_at_once_move_once(app, teacher, cards, database):
    devices = [Student(app).join(cards["Ann Lee"]) for _ in range(4)]
    lived_in.start(teacher, "ask", "dice")
    for device in devices:
        device.look()
    with ThreadPoolExecutor() as pool:
        assert {page.status for page in pool.map(Student.move, devices)} == {200}
    with database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(decisions)) == 1
