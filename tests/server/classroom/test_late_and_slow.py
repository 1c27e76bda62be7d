"""Extra time at Tables, and a seat among people for a late joiner."""

import pytest
from sqlalchemy import select, update

from server.storage.rounds import rounds_at
from server.storage.schema import places, students

pytestmark = pytest.mark.both_databases


def seconds_left(student):
    return [int(seconds) for seconds in student.look().attributes("data-seconds-left")]


def step(student):
    student.look()
    return student.submit()


def test_extra_time_is_double_and_is_not_shown_to_the_table(teacher, database, wait):
    ann, ben = teacher.enrol("Ann", "Ben")
    with database.write() as connection:
        connection.execute(update(students).where(students.c.name == "Ann").values(extra_time=True))
    teacher.start("tables", "booth", seconds="30")
    step(ann)
    step(ben)
    assert (seconds_left(ann), seconds_left(ben)) == ([60], [30])
    ben.move()
    assert seconds_left(ben) == []
    wait(59, ann, ben)
    assert seconds_left(ann) == [1]
    wait(2, ann, ben)
    assert "Your time ran out" in ann.look().text
    step(ann)
    assert seconds_left(ann) == [60]


def test_a_late_joiner_takes_the_computers_seat_from_the_next_round(teacher, database, wait):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tables", "booth", rounds="3")
    step(ann)
    ann.finish_round()
    step(ann)
    (ben,) = teacher.enrol("Ben")
    assert "You join this table for round 3 of 3." in step(ben).text
    assert not ben.page.forms
    assert "Ben" not in ann.look().text
    assert "Ben" not in ann.finish_round().text
    assert ben.poll()
    assert "Ann" in step(ben).text
    assert "Ben" in step(ann).text
    ann.finish_round()
    assert "That was your last round." in ben.play_on().text
    assert "wins in 1 round" in ben.page.text
    assert "2 of 2 finished" in teacher.screen().text
    assert [row["rounds"] for row in teacher.export("students")] == ["3", "1"]
    with database.read() as connection:
        (key,) = set(connection.scalars(select(places.c.table_key)))
        played = rounds_at(connection, key)
    assert [one.round.people for one in played] == [(0,), (0,), (0, 1)]
    assert played[-1].tally.totals[1] == played[-1].round.game.payoffs(played[-1].round.state)[1]
    teacher.do("reveal")
    assert "Round 3" in ben.look().text
    assert "Round 1" not in ben.page.text


@pytest.mark.parametrize("obstacle", ["last round", "away"])
def test_with_no_seat_among_people_late_joiners_get_a_table_and_share_it(teacher, wait, obstacle):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tables", "booth", rounds="2")
    step(ann)
    if obstacle == "away":
        wait(60)
    else:
        ann.finish_round()
        step(ann)
    ben, cy = teacher.enrol("Ben", "Cy")
    step(ben)
    ben.finish_round()
    assert "Ben" in step(cy).text
    assert cy.to_move
