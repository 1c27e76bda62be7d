"""Counts and words stay true when students come late, stay away or skip a vote."""

import pytest

from server.classroom.names import free_name


def test_a_past_activity_counts_only_those_who_were_in_the_class(teacher):
    ann, _ = teacher.enrol("Ann", "Ben")
    teacher.start("ask", "booth")
    ann.play_on()
    teacher.do("reveal")
    teacher.enrol("Late")
    assert "1 of 2 voted" in teacher.screen().text
    assert [row["status"] for row in teacher.export("students")] == ["voted", "not voted", "not in the class"]
    teacher.do("end")
    teacher.do("reopen")
    assert "1 of 3 voted" in teacher.screen().text


def test_reopening_skips_a_ballot_in_which_nobody_voted(teacher):
    ann, _ = teacher.enrol("Ann", "Ben")
    teacher.start("ask", "booth")
    ann.play_on()
    for command in ("votes", "again", "reveal", "end", "reopen"):
        teacher.do(command)
    assert "1 of 2 voted" in teacher.screen().text


@pytest.mark.slow
def test_a_vote_after_the_answer_says_that_it_is_not_scored(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("ask", "booth")
    for late, command in ((False, "again"), (True, "end")):
        ann.play_on()
        teacher.do("reveal")
        assert ("Cast after the answer" in ann.look().text) == late
        teacher.do(command)


def test_results_give_the_rules_and_guests_have_no_place(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "dice")
    ann.look()
    ann.submit()
    teacher.do("reveal")
    text = teacher.screen().text
    assert "duel" in text.lower()
    assert text.count("Guest") == 2


def test_a_numbered_name_that_is_taken_gets_the_next_number():
    assert free_name("Sam (2)", ["Sam", "Sam (2)"]) == "Sam (3)"


def test_a_student_who_stayed_away_from_a_table_that_has_finished_is_not_waited_for(teacher, wait):
    ann, _ = teacher.enrol("Ann", "Ben")
    teacher.start("tables", "booth", rounds="1")
    ann.play_on()
    wait(40, ann)
    assert "2 of 2 finished" in teacher.screen().text
    assert [row["status"] for row in teacher.export("students")] == ["1 of 1 round", "the computer played 1 round"]


def test_a_pasted_table_is_entered_and_placed_in_a_tournament(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("tournament", "booth")
    for student, text in ((ann, "table-0.2to0.4x0.5_0.7to1"), (ben, "cutoff-0.6")):
        student.look()
        student.submit(text=text)
    teacher.do("reveal")
    places = teacher.screen().words
    assert places.index("Ben") < places.index("Ann")
