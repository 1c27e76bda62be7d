from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from markupsafe import escape
from sqlalchemy import func, select

from app import main
from server.classroom import guessing, joining
from server.classroom.invitation import scan_proof
from server.cli import serve
from server.runtime import network
from server.storage.classrooms import KEPT_DAYS
from tests.support.classroom import Student, Teacher
from tests.support.records import PLAYERS_TABLES
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases


def shown_name(student):
    return student.look().html.split(" data-name>")[1].split("</bdi>")[0]


def all_rows(database):
    with database.read() as connection:
        return sum(connection.scalar(select(func.count()).select_from(table)) for table in PLAYERS_TABLES)


def test_a_code_is_read_in_any_case_and_with_stray_spaces(app, teacher):
    typed = f" {teacher.code[:3].lower()} - {teacher.code[3:]}\u00a0"
    assert "You're in" in Student(app).join(typed).page.text


@pytest.mark.parametrize("name", ["O'Brien", "Zoë", "李明", "<b>=1+1", "نرگس\u200cها"])
def test_a_name_shows_as_typed(teacher, name):
    assert shown_name(*teacher.enrol(name)) == escape(name)
    assert name in teacher.screen().text


def test_namesakes_are_told_apart_and_the_nameless_are_named(teacher):
    names = [shown_name(student) for student in teacher.enrol("Sam", " sam ", "Sam (2)", "", "\u200b\x00\u3164")]
    assert names[:3] == ["Sam", "sam (2)", "Sam (3)"]
    assert all(len(name.split()) == 2 for name in names[3:])
    assert len(set(names)) == 5


def test_a_long_name_is_sent_back_whole(app, teacher):
    page = Student(app).join(teacher.code, "x" * 41).page
    assert ("up to 40 characters" in page.text, page.form().fields["name"]) == (True, "x" * 41)


def test_joining_twice_keeps_one_seat(teacher):
    (sam,) = teacher.enrol("Sam")
    assert shown_name(sam.join(teacher.code, "sam")) == "Sam"
    assert "1 student " in teacher.look().text


def test_simultaneous_sams_all_get_their_own_seat(app, teacher):
    with ThreadPoolExecutor(8) as pool:
        students = list(pool.map(lambda _: Student(app).join(teacher.code, "Sam"), range(16)))
    assert len({shown_name(student) for student in students}) == 16


def test_wrong_locked_full_and_ended_each_have_their_message(app, teacher, monkeypatch):
    def refusal(code=teacher.code):
        return Student(app).join(code, "Late").page.text

    (inside,) = teacher.enrol("Early")
    assert "No class has the code AAAAAA" in refusal("aaaaaa")
    assert "has 6 letters" in refusal("")
    teacher.set("locked")
    assert "is locked" in refusal()
    assert "You're in" in inside.join(teacher.code, "Early").page.text
    teacher.set("locked", "off")
    assert joining.MOST_STUDENTS == 1000
    monkeypatch.setattr(joining, "MOST_STUDENTS", 1)
    assert "is full" in refusal()
    teacher.set("ended")
    assert "has ended" in refusal()
    assert "has ended" in inside.look().text


@pytest.mark.slow
def test_one_students_guessing_is_slowed_and_300_others_at_that_address_join(app, teacher):
    guesser = Student(app)
    statuses = [guesser.join("AAAAAA").page.status for _ in range(40)]
    assert statuses[:8] == [422] * 8
    assert statuses.count(429) >= 30
    assert guesser.join(teacher.code).page.status == 429
    teacher.enrol(*[""] * 300)
    assert "300 students" in teacher.look().text


def test_shedding_cookies_does_not_escape_the_limit_and_the_qr_code_still_works(start_app, settings, monkeypatch):
    app = start_app(replace(settings, public_url="http://school.example"))
    monkeypatch.setattr(guessing, "SHARED_GUESSES", replace(guessing.SHARED_GUESSES, burst=5, seconds=600))
    teacher = Teacher(app).open_class()
    assert [Student(app).join("AAAAAA").page.status for _ in range(7)] == [422] * 5 + [429] * 2
    scanner = Visitor(app)
    with app.test_request_context():
        scanner.get(f"/join?code={teacher.code}&scanned={scan_proof(teacher.code)}")
    assert "You're in" in scanner.submit().text


def test_the_teacher_renames_removes_and_gives_a_seat_back(app, teacher):
    (sam,) = teacher.enrol("Sam")
    teacher.start("ask", "dice")
    sam.play_on()
    teacher.student_page("Sam")
    teacher.submit(name="Samuel")
    assert shown_name(sam) == "Samuel"
    teacher.press("remove", "1")
    assert "removed you" in sam.look().text
    assert "removed you" in Student.join(sam, teacher.code).page.text
    seat_code = teacher.press("give_back", "1").attributes("data-seat-code")[0]
    teacher.set("locked")
    new_phone = Student(app).join(seat_code.lower())
    assert (shown_name(new_phone), "You voted" in new_phone.page.text) == ("Samuel", True)
    assert "no seat here" in sam.get(new_phone.url).text
    assert "has been used" in Student(app).join(seat_code).page.text


def test_the_private_link_gives_control_and_nothing_public_holds_it(app, teacher):
    (sam,) = teacher.enrol("Sam")
    key, classroom_id = teacher.url.rpartition("/")[2], sam.url.rpartition("/")[2]
    teacher.start("play", "booth")
    assert key not in teacher.screen().html + sam.play_on().html + sam.get("/teach").html
    for guess in (classroom_id, teacher.code + "AA"):
        assert sam.get(f"/teach/{guess}").status == sam.get(f"/teach/{guess}/decisions.csv").status == 404
    tablet = Visitor(app)
    tablet.get(teacher.url)
    tablet.press("command", "pause")
    assert "Paused" in sam.look().text


@pytest.mark.slow
def test_one_teacher_cannot_reach_anothers_student(app, teacher):
    teacher.enrol("Sam")
    sam_id = teacher.student_page("Sam").form().url.rpartition("/")[2]
    other = Teacher(app).open_class()
    assert other.get(f"{other.url}/student/{sam_id}").status == 404


def test_a_double_click_opens_one_class(visitor):
    form = visitor.get("/teach").form()
    assert visitor.submit(form).attributes("data-join-code") == visitor.submit(form).attributes("data-join-code")


def test_on_loopback_there_is_advice_and_no_qr_code(teacher):
    for page in (teacher.look(), teacher.screen()):
        assert ("--lan" in page.text, 'class="qr"' in page.html) == (True, False)


def test_the_laptops_own_name_is_no_way_in_for_phones_while_it_listens_on_loopback(start_app, settings):
    teacher = Teacher(start_app(replace(settings, listening=("127.0.0.1", 8000)))).open_class()
    page = teacher.get(teacher.url, base_url="http://laptop:8000")
    assert ("--lan" in page.text, 'class="qr"' in page.html) == (True, False)


@pytest.mark.parametrize(
    ("flags", "host"), [("", "127.0.0.1"), ("--lan", "0.0.0.0"), ("--lan --host 10.1.2.3", "10.1.2.3")]
)
def test_only_lan_opens_the_server_to_the_network(monkeypatch, flags, host):
    hosts = []
    monkeypatch.setattr(serve, "serve", lambda _, host, *others, **options: hosts.append(host))
    CliRunner().invoke(main, flags.split())
    assert hosts == [host]


@pytest.fixture
def interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.23"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.usefixtures("interfaces")
def test_on_the_lan_the_likeliest_address_shows_and_the_teacher_can_choose(start_app, settings):
    teacher = Teacher(start_app(replace(settings, listening=("0.0.0.0", 8000)))).open_class()
    assert teacher.page.form("address").values("address") == ["http://192.168.1.23:8000", "http://172.17.0.1:8000"]
    assert "192.168.1.23:8000/join" in teacher.screen().text
    teacher.set("address", "http://172.17.0.1:8000")
    assert "172.17.0.1:8000/join" in teacher.screen().text
    assert 'class="qr"' in teacher.screen().html


@pytest.mark.usefixtures("interfaces")
def test_the_public_url_overrides_the_interfaces(start_app, settings):
    app = start_app(replace(settings, listening=("0.0.0.0", 8000), public_url="https://school.example/odds"))
    assert "https://school.example/odds/join" in Teacher(app).open_class().screen().text


@pytest.mark.slow
def test_deleting_a_class_leaves_nothing(teacher, database):
    students = teacher.enrol("Ann", "Ben")
    for activity in ("play", "tables", "ask", "tournament"):
        teacher.start(activity, "booth")
        for student in students:
            student.look()
            student.move()
    teacher.get(f"{teacher.url}/delete")
    teacher.submit()
    assert all_rows(database) == 0
    assert "class is gone" in students[0].look().text


def test_an_unused_class_expires(teacher, database, start_app, wait):
    teacher.enrol("Ann")
    wait((KEPT_DAYS - 1) * 86_400)
    start_app()
    assert all_rows(database) == 3
    wait(2 * 86_400)
    start_app()
    assert all_rows(database) == 0
