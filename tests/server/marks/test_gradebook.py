"""The gradebook's layouts, and what a spreadsheet makes of them."""

import pytest

from tests.support.classroom import Student
from tests.support.marking import TWO_WAY, marks_page, reply, set_task, sheet

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)
    Points Possible,,,,,10
"Åberg, Zoë",41,007,+zoe@example.org,9B,7
"=1+1, Bo",42,-12,bo,9B,8
"""
MOODLE = """First name,Last name,ID number,Institution,Department,Email address
Zoë,Åberg,007,,,+zoe@example.org
Bo,Li,,,,bo@example.org
"""


def import_roster(teacher, text):
    teacher.submit(teacher.get(f"{teacher.url}/roster").form(), roster=text)
    assert teacher.submit().status == 200


def set_three_tasks(teacher, titles=("Quiz", "Quiz", "=2+2 (1)")):
    return [set_task(teacher, "questions", title, questions=[TWO_WAY] * 3, marking="right") for title in titles]


def test_every_heading_is_different_and_semicolons_come_with_decimal_commas(teacher):
    (ann,) = teacher.enrol("Ann")
    first, second, _ = set_three_tasks(teacher, ["Quiz", "quiz", "Total"])
    reply(ann, first, *"AAB")
    reply(ann, second, *"AAA")
    assert sheet(teacher, "gradebook.csv?semicolons", ";") == [
        ["name", "id", "Quiz", "quiz #2", "Total #3", "total"],
        ["Ann", "", "67", "100", "", "83,5"],
    ]


def test_canvas_gets_back_its_own_columns(teacher):
    import_roster(teacher, CANVAS)
    first, *_ = set_three_tasks(teacher)
    marks_page(teacher, sheet(teacher)[2][0], first)
    teacher.press("excused", "on")
    header, points, *rows = sheet(teacher, "canvas.csv")
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz", "Quiz #2", "'=2+2 (1) #3"]
    assert points == ["Points Possible", "", "", "", "", "100", "100", "100"]
    assert rows == [
        ["'=1+1, Bo", "42", "-12", "bo", "9B", "", "", ""],
        ["Åberg, Zoë", "41", "007", "+zoe@example.org", "9B", "EX", "", ""],
    ]


def test_moodle_gets_no_row_that_it_cannot_match(teacher):
    import_roster(teacher, MOODLE)
    Student(teacher.client.application).join(teacher.code, "Visitor")
    set_three_tasks(teacher, ["Quiz"])
    header, *rows = sheet(teacher, "moodle.csv")
    wanted = [header.index(name) for name in ("First name", "ID number", "Email address", "Quiz")]
    assert [[row[index] for index in wanted] for row in rows] == [
        ["Bo", "", "bo@example.org", "-"],
        ["Zoë", "007", "+zoe@example.org", "-"],
    ]
    assert "map from “Email address”" in teacher.get(f"{teacher.url}/marks").text


def test_the_page_says_what_a_class_with_no_roster_lacks(teacher):
    teacher.enrol("Ann")
    text = teacher.get(f"{teacher.url}/marks").text
    assert "Import a roster that has one." in text
    assert "1 student is not from a Canvas roster" in text
    assert teacher.get(f"{teacher.url}/moodle.csv").status == 409


def test_an_id_from_another_roster_is_not_taken_for_one_of_canvass_own(teacher):
    import_roster(teacher, "Name,ID\nAnn,41\n")
    assert sheet(teacher, "canvas.csv")[2] == ["Ann", "", "41", "", ""]


@pytest.mark.slow
def test_libreoffice_reads_marks_as_numbers_and_runs_nothing(teacher, libreoffice):
    (ann,) = teacher.enrol('=1+1;=2,"x"')
    import_roster(teacher, CANVAS)
    first, second, _ = set_three_tasks(teacher)
    reply(ann, first, *"AAB")
    reply(ann, second, *"AAA")
    paths = {name: f"{name}.csv" for name in ("gradebook", "moodle", "canvas", "students", "decisions")}
    paths["semicolons"] = "gradebook.csv?semicolons"
    files = {name: teacher.client.get(f"{teacher.url}/{path}").data for name, path in paths.items()}
    opened = libreoffice(files | {"control": b"=1+1\r\n"})
    assert opened.pop("control")[0][0].formula, "This LibreOffice runs no formulas, so the test proves nothing."
    assert not [cell for rows in opened.values() for row in rows for cell in row if cell.formula]
    header, *rows = [[cell.value for cell in row] for row in opened["gradebook"]]
    assert header == ["name", "id", "Quiz", "Quiz #2", "'=2+2 (1) #3", "total"]
    assert [67, 100, "", 83.5] in [row[2:] for row in rows]
    for name in ("gradebook", "semicolons", "moodle", "canvas"):
        values = [cell.value for row in opened[name] for cell in row]
        assert "007" in values
        assert any("Åberg" in str(value) for value in values)
