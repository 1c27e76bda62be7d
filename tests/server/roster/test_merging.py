"""Two seats become one, and nothing is lost or left behind."""

import pytest
from sqlalchemy import Boolean, String, insert, select

from server.storage.schema import metadata
from tests.support import lived_in
from tests.support.classroom import Student


def rows_naming(database, student_id):
    """By table, how many rows have the id anywhere in them."""
    with database.read() as connection:
        counts = {
            name: sum(student_id in str(row) for row in connection.execute(select(table)))
            for name, table in metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count}


@pytest.mark.slow
def test_a_merge_keeps_the_work_and_both_devices(app, teacher, seats, database):
    teacher.load("Ann Lee,007")
    card = teacher.cards()["Ann Lee"]
    phone, bo = teacher.enrol("ann", "Bo")
    for activity in ("play", "ask", "tournament", "tables"):
        lived_in.start(teacher, activity, "booth")
        lived_in.take_part([phone, bo])
        teacher.do("reveal")
    laptop = Student(app).join(card)
    ann, typed, _ = seats()
    work = rows_naming(database, typed.id)
    exported = teacher.export()
    assert "now one: Ann Lee" in teacher.merge("ann", "Ann Lee").text
    assert rows_naming(database, typed.id) == {}
    assert rows_naming(database, ann.id) == work | {"devices": 2}
    assert len(teacher.export()) == len(exported)
    assert all("Ann Lee" in device.look().text for device in (phone, laptop))


@pytest.mark.slow
@pytest.mark.both_databases
def test_two_seats_that_did_the_same_things(teacher, seats, database):
    devices = teacher.enrol("Sam", "Sam")
    for activity in ("play", "ask", "tournament"):
        lived_in.start(teacher, activity, "booth")
        lived_in.take_part(devices)
        teacher.do("reveal")
    lived_in.start(teacher, "tables", "booth")
    devices[0].play_on()
    assert teacher.merge("Sam", "Sam (2)").status == 409
    teacher.do("end")
    made = len(teacher.export())
    gone = seats()[1]
    confirm = teacher.get(teacher.get(f"{teacher.url}/roster").link("/merge")).form()
    teacher.submit(confirm)
    assert "merged already" in teacher.submit(confirm).text
    assert rows_naming(database, gone.id) == {}
    assert len(teacher.export()) == made
    teacher.do("reopen")
    assert [device.play_on().status for device in devices] == [200, 200]


@pytest.mark.parametrize("deed", ["merge", "delete"])
def test_no_table_with_a_students_id_is_forgotten(teacher, seats, database, deed):
    """A table that is added later gets a row here too."""
    teacher.enrol("Ann", "Bo")
    lived_in.start(teacher, "ask", "dice")
    ann, bo = seats()
    with database.write() as connection:
        activity = connection.scalar(select(metadata.tables["activities"].c.id))
        known = {"student_id": bo.id, "player_id": bo.id, "room_id": bo.classroom_id, "activity_id": activity}
        known |= {"owner": activity, "task_id": "task", "kind": "test", "marking": "completion"}
        tables = [table for table in metadata.tables.values() if {"student_id", "player_id"} & set(table.c.keys())]
        for table in [metadata.tables["tasks"], *(table for table in tables if table.name != "forwards")]:
            blank = {
                column.name: "task" if isinstance(column.type, String) else isinstance(column.type, Boolean) or 1
                for column in table.c
            }
            connection.execute(insert(table), {name: known.get(name, value) for name, value in blank.items()})
    before = rows_naming(database, bo.id)
    if deed == "merge":
        teacher.submit(teacher.get(f"{teacher.url}/merge?keep={ann.id}&other={bo.id}").form())
        assert rows_naming(database, ann.id).keys() == before.keys()
    else:
        teacher.submit(teacher.get(f"{teacher.url}/delete").form())
    assert rows_naming(database, bo.id) == {}
