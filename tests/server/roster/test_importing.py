"""Importing a roster adds and updates, and never doubles."""

import pytest

from server.roster.routes import LARGEST_FORM

MOODLE = "First name,Last name,ID number,Email address\nAnn,Lee,{},ann@x.example"


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [
        ("Ann Lee\nBo", "Lee, Ann,007\nCy,008", {"Ann Lee": "007", "Bo": "", "Cy": "008"}),
        ("Ann Lee,007", "Ann Roy,007", {"Ann Roy": "007"}),
        ("Ann Lee,007", "ANN LEE", {"ANN LEE": "007"}),
        ("Ann Lee,007", "Ann Lee,7", {"Ann Lee": "007"}),
        ("Ann Lee,7", "Ann Lee,007", {"Ann Lee": "007"}),
        ("Sam\nSam", "Sam\nSam\nSam", {"Sam": "", "Sam (2)": "", "Sam (3)": ""}),
        ("Sam\nSam", "Sam,01\nSam,02", {"Sam": "01", "Sam (2)": "02"}),
        ("Sam,01", "Sam,02\nSam,01", {"Sam": "01", "Sam (2)": "02"}),
        ("Li Ming\nMing Li", "Ming Li,02\nLi Ming,01", {"Li Ming": "01", "Ming Li": "02"}),
        (MOODLE.format(""), MOODLE.format("007").replace("Lee", "Roy"), {"Ann Roy": "007"}),
    ],
)
def test_a_second_roster(teacher, seats, first, second, after):
    teacher.load(first)
    teacher.load(second)
    assert {student.name: student.school_id for student in seats()} == after
    assert "New: 0. Updated: 0." in teacher.preview(second).text


@pytest.mark.both_databases
def test_a_preview_stores_nothing_and_a_confirmation_may_come_twice(teacher, seats):
    confirm = teacher.preview("Zoë,007\nSam\nSam".encode("utf-16")).form()
    assert "Line 3: Someone else has this name" in teacher.page.text
    assert seats() == []
    teacher.submit(confirm)
    teacher.submit(confirm)
    assert [student.name for student in seats()] == ["Zoë", "Sam", "Sam (2)"]


def test_someone_who_has_joined_keeps_their_seat_unless_two_could_be_meant(teacher, seats):
    zoe, _ = teacher.enrol("lee zoe", "Sam")
    page = teacher.load("Zoë Lee,007\nSam,008\nSam,009")
    assert [(student.school_id, student.joined) for student in seats()] == [("007", 1), ("", 1), ("008", 0), ("009", 0)]
    assert "Zoë Lee" in zoe.look().text
    assert "Merge Sam with Sam (2)" in page.text


def test_a_name_changed_by_hand_outlasts_the_same_roster(teacher, seats):
    teacher.load("Robert Lee")
    teacher.submit(teacher.open_student("Robert Lee").form("name"), name="Bob")
    teacher.load("Robert Lee")
    assert [student.name for student in seats()] == ["Bob"]


@pytest.mark.slow
def test_a_thousand_fit_and_one_more_is_refused_with_the_text_kept(teacher, seats):
    rows = [f"Student {number},{number:06},{'9.5,' * 150}" for number in range(1001)]
    assert teacher.preview("\n".join(rows)).status == 422
    assert "up to 1,000 students" in teacher.page.text
    teacher.load("\n".join(rows[:1000]).encode())
    assert len(seats()) == 1000
    assert teacher.preview("One More").status == 422
    assert "One More</textarea>" in teacher.page.html


def test_only_the_roster_takes_a_large_form(teacher):
    assert teacher.preview("x" * LARGEST_FORM).status == 413
    assert "up to 2 MB" in teacher.page.text
    assert teacher.submit(teacher.get("/join").form(), name="x" * 70_000).status == 413


def test_those_who_have_not_joined_are_not_waited_for_and_no_id_is_projected(teacher):
    teacher.enrol("Ann", "Bo")
    teacher.load("Ann,S0070\nBo,S0080\nCy,S0090")
    teacher.start("tables", "booth")
    screen = teacher.screen()
    assert "0 of 2" in screen.text
    assert "S0070" not in screen.html


def test_a_moodle_roster_after_a_canvas_one_serves_both_gradebooks(teacher):
    teacher.load('Student,ID,SIS User ID,SIS Login ID,Section\n"Lee, Ann",51,007,alee,Maths')
    teacher.load(MOODLE.format("007"))
    assert "New: 0. Updated: 0." in teacher.preview(MOODLE.format("007")).text
    marks = teacher.get(f"{teacher.url}/marks")
    assert "map from “ID number”" in marks.text
    assert '"Lee, Ann","51","007",alee,Maths' in teacher.get(marks.link("canvas.csv")).html
