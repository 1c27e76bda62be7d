"""Past activities can be read, revealed, shown again and reopened, and a class's end is plain."""

import re

import pytest

from server.classroom.activities import GAME_RUNNERS
from tests.support import lived_in
from tests.support.classroom import HTMX

pytestmark = pytest.mark.both_databases


def recall(teacher, number, command):
    forms = [form for form in teacher.look().forms if form.fields.get("at", "").startswith(f"{number}.")]
    assert command in forms[0].values("command")
    return teacher.submit(forms[0], command=command)


def test_a_tournament_that_ended_before_its_reveal_keeps_its_places(teacher):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("tournament", "booth")
    for student, cutoff in zip(students, ("0.9", "0.6"), strict=True):
        student.look()
        student.submit(draw1=cutoff)
    teacher.do("end")
    assert "place" not in students[0].look().text
    assert [row["tournament_place"] for row in teacher.export("students")] == ["2", "1"]
    teacher.start("ask", "dice")
    recall(teacher, 1, "reveal")
    assert re.search("1 Ben .* 2 Ann", teacher.screen().words)

    teacher.do("reopen")
    assert "Ben" not in teacher.screen().text
    assert "Nobody entered" not in teacher.screen().text
    students[0].look()
    students[0].submit(draw1="0.6")
    teacher.do("reveal")
    assert "place 1" in students[0].look().text


@pytest.mark.parametrize("activity", GAME_RUNNERS)
@pytest.mark.slow
def test_an_activity_shown_again_looks_as_it_did(teacher, activity):
    students = teacher.enrol("Ann", "Ben")
    lived_in.start(teacher, activity, "booth")
    lived_in.take_part(students)
    teacher.do("reveal")
    before = teacher.screen().text, students[0].look().text
    teacher.start("ask", "booth", number="0.3")
    students[0].play_on()
    form = teacher.look().form("command", "reopen")
    for _ in range(2):
        teacher.submit(form, command="reveal")
    assert students[0].poll()
    assert (teacher.screen().text, students[0].page.text) == before
    teacher.start("ask", "dice")
    assert [row["activity"] for row in teacher.export("students")] == ["1", "2", "3"] * 2


def test_a_reopened_question_takes_the_missing_votes_and_no_second_one(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("ask", "booth")
    form = ann.look().form()
    ann.play_on()
    teacher.start("play", "booth", rounds="2")
    ann.play_on()
    recall(teacher, 1, "reopen")
    assert "You voted to keep" in ann.submit(form, action="redraw").text
    ben.play_on(1)
    assert [row["action"] for row in teacher.export() if row["vote"]] == ["keep", "redraw"]


def test_reopened_rounds_go_on_from_where_they_stopped_with_their_seeds_hidden_again(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("play", "dice", rounds="2", deals="same")
    ann.play_on()
    stopped = ben.reach_decision(ben.url).text
    teacher.do("end")
    replay = ann.look().link("/round/")
    assert ben.get(replay).status == 200
    teacher.do("reopen")
    assert ben.get(replay).status == 404
    assert ben.look().text == stopped


def test_the_teacher_reads_past_results_while_the_class_votes(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "dice", rounds="3")
    ann.play_on()
    past = teacher.look().link("/activity/")
    assert "You have a pot of 33" in teacher.start("ask", "pot", pot="33").text
    ann.look()
    assert "Class accuracy" in teacher.get(past).text
    assert not ann.poll()
    stranger = type(teacher)(teacher.client.application).open_class()
    assert stranger.get(past.replace(teacher.url, stranger.url)).status == 404


def test_nothing_comes_back_while_the_class_is_ended(teacher):
    teacher.start("ask", "dice")
    form = teacher.do("end").form("command", "reopen")
    assert 'name="command"' not in teacher.set("ended").html
    assert teacher.submit(form, command="reopen").status == 409
    teacher.set("ended", "off")
    assert "Running" in teacher.do("reopen").text


def test_every_screen_of_a_deleted_class_says_so_and_stops_polling(teacher):
    (ann,) = teacher.enrol("Ann")
    polls = [page.attributes("hx-get")[-1] for page in (teacher.look(), teacher.screen(), ann.look())]
    assert "is deleted" not in teacher.get("/teach?deleted=1").text
    teacher.get(f"{teacher.url}/delete")
    teacher.submit()
    for poll in polls:
        for status, page in ((200, ann.get(poll, headers=HTMX)), (404, ann.get(poll))):
            assert (page.status, "This class is gone" in page.text, page.attributes("hx-get")) == (status, True, [])
