"""A class's screens and exports say what happened."""

import re

import pytest

from server.classroom.activities import GAME_RUNNERS
from server.classroom.invitation import Invitation
from tests.support import lived_in

pytestmark = pytest.mark.both_databases


def change(teacher, name, button):
    teacher.student_page(name)
    teacher.press(button, "1")


def enter(students, cutoffs):
    for student, cutoff in zip(students, cutoffs, strict=True):
        student.look()
        student.submit(draw1=cutoff)


@pytest.mark.slow
def test_a_missed_vote_is_exported_beside_the_one_that_was_cast(teacher):
    ann, ben, _ = teacher.enrol("Ann", "Ben", "Cy")
    teacher.start("ask", "booth")
    ann.play_on(0)
    ben.play_on(0)
    teacher.do("votes")
    teacher.do("again")
    ben.play_on(1)
    teacher.do("reveal")
    assert "1 of 3 voted in vote 2" in teacher.screen().text
    assert [(row["status"], row["vote_1"], row["vote_2"]) for row in teacher.export("students")] == [
        ("voted in vote 1", "keep", ""),
        ("voted", "keep", "redraw"),
        ("not voted", "", ""),
    ]
    assert [(row["vote"], row["round"]) for row in teacher.export()] == [("1", ""), ("1", ""), ("2", "")]


def test_a_second_vote_that_nobody_cast_leaves_the_first_standing(teacher):
    ann, _ = teacher.enrol("Ann", "Ben")
    teacher.start("ask", "booth")
    ann.play_on()
    teacher.do("votes")
    assert "0 of 2 voted in vote 2" in teacher.do("again").text
    teacher.do("reveal")
    assert re.search("1 of 2 voted .*Choice Votes Wins Keep 1 ", teacher.screen().words)
    assert ann.look().grades == ["mistake"]


def test_each_decision_is_exported_with_its_round(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "booth", rounds="3")
    ann.play_on()
    assert [(row["round"], row["vote"]) for row in teacher.export()] == [("1", ""), ("2", ""), ("3", "")]


def test_a_removed_students_vote_is_not_counted(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("ask", "booth")
    ann.play_on(0)
    ben.play_on(1)
    teacher.do("votes")
    change(teacher, "Ben", "remove")
    assert re.search("1 of 1 voted .*Keep 1 Draw again 0", teacher.screen().words)
    assert [(row["student"], row["removed"]) for row in teacher.export()] == [("Ann", "0"), ("Ben", "1")]


def test_a_tournament_is_worked_out_again_without_its_removed_winner(teacher):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("tournament", "booth")
    enter(students, ("0.6", "0.9"))
    teacher.do("reveal")
    change(teacher, "Ann", "remove")
    assert re.search(r"1 entrant, .* 1 Ben cutoff 0.9 50\.0", teacher.screen().words)  # Against its twin alone.
    assert "place 1" in students[1].look().text
    assert students[1].page.text.count("Your cutoff is the lowest number") == 1
    assert [(row["status"], row["tournament_place"]) for row in teacher.export("students")] == [
        ("entered cutoff 0.6", ""),
        ("entered cutoff 0.9", "1"),
    ]


@pytest.mark.slow
def test_a_removed_students_rounds_leave_every_total_and_chart(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.set("leaderboard")
    teacher.start("play", "dice", rounds="8")
    ann.play_on(1)
    teacher.do("reveal")
    alone = ann.look().text
    teacher.do("reopen")
    ben.play_on(0)
    teacher.do("reveal")
    assert ann.look().text != alone
    change(teacher, "Ben", "remove")
    assert ann.poll()
    assert ann.page.text == alone


@pytest.mark.parametrize("activity", GAME_RUNNERS)
@pytest.mark.slow
def test_putting_a_student_back_undoes_their_removal(teacher, activity):
    students = teacher.enrol("Ann", "Ben")
    lived_in.start(teacher, activity, "booth")
    lived_in.take_part(students)
    teacher.do("reveal")

    def everything():
        return teacher.screen().text, students[1].look().text, teacher.export(), teacher.export("students")

    before = everything()
    change(teacher, "Ben", "remove")
    assert "1 of 1" in everything()[0]
    change(teacher, "Ben", "put_back")
    assert everything() == before


@pytest.mark.slow
def test_the_choices_of_every_seat_are_drawn(teacher):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("tables", "booth", rounds="12")
    lived_in.take_part(students)
    scored = [row for row in teacher.export() if float(row["weight"])]
    assert {row["seat"] for row in scored} == {"1", "2"}
    assert f"of {len(scored)} choices" in teacher.screen().text


@pytest.mark.slow
def test_before_and_after_compares_only_the_same_rules_and_opponents(teacher):
    (ann,) = teacher.enrol("Ann")

    def stretches(activity, **fields):
        teacher.start(activity, "dice", rounds="8", **fields)
        ann.play_on(1)
        return re.findall(r"(Before coaching|Activity \d|First half): ", teacher.do("reveal").text)[0]

    assert stretches("play", coach="held") == "First half"
    assert stretches("tables", mode="duel") == "First half"
    assert stretches("play", sides="8") == "First half"
    assert stretches("play") == "Before coaching"
    assert stretches("play", mode="duel") == "Activity 2"


@pytest.mark.slow
def test_the_leaderboard_counts_a_cut_tie_and_the_teacher_sees_everyone(teacher):
    students = teacher.enrol(*(f"Twin{letter}" for letter in "ABCDEF"))
    teacher.set("leaderboard")
    teacher.start("play", "dice", rounds="4", deals="same")
    for student in students:
        student.play_on(1)
    assert re.search(r"1 TwinE .*? and 1 more in place 1", teacher.screen().words)
    assert "TwinF" not in teacher.screen().text
    assert "1 TwinF" in teacher.set("hide_names").words.partition("Best decisions")[2].partition("Start another")[0]


@pytest.mark.slow
def test_a_tournament_counts_a_cut_tie_and_the_teacher_sees_everyone(teacher):
    students = teacher.enrol(*(f"Twin{letter}" for letter in "ABCDEFGHIJK"))
    teacher.start("tournament", "booth")
    enter(students, ["0.6"] * 10 + ["0.9"])
    assert "11 TwinK cutoff 0.9" in teacher.do("reveal").words
    assert "and 2 more in place 1" in teacher.screen().text


def test_the_qr_code_has_a_quiet_zone_of_four_modules():
    picture = Invitation("ABCD", [], link="http://192.168.1.2:8000/join").qr
    assert re.search(r'd="M4 4\.5h7', picture)  # The top edge of the corner's finder pattern.
