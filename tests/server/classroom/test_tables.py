import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from engine.games import GAMES
from server.storage.rounds import rounds_at
from server.storage.schema import decisions, places, results, rounds

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    """Except in `wait`, so that timers read the same however slow the machine."""
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


def seconds_left(student):
    return [int(seconds) for seconds in student.look().attributes("data-seconds-left")]


def stored_rounds(database):
    with database.read() as connection:
        keys = connection.scalars(select(rounds.c.table_key).distinct()).all()
        return [stored.round for key in keys for stored in rounds_at(connection, key)]


def sit_down(teacher, game="booth", **fields):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("tables", game, **fields)
    for student in students:
        student.look()
        student.submit()
    return students


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_any_class_size_plays_every_round(teacher, database, game):
    students = teacher.enrol(*"ABCDE")
    teacher.start("tables", game, rounds="2")
    students += teacher.enrol("Late")
    while not all(["your last round" in student.play_on().text for student in students]):  # noqa: C419
        pass
    assert "6 of 6 finished" in teacher.screen().text
    assert "assume that everyone else plays well" in students[0].page.text
    assert max(len(played.people) for played in stored_rounds(database)) == (3 if game == "pot" else 2)


def test_a_rivals_number_and_even_their_move_stay_hidden(teacher, database, wait):
    ann, ben = sit_down(teacher)
    wait(7, ann, ben)
    assert "Ben" in ann.look().text
    before = teacher.screen().html, ann.look().html
    ben.submit(action="redraw")
    assert not ann.poll()
    assert (teacher.screen().html, ann.look().html) == before
    (played,) = stored_rounds(database)
    hidden = next(played.game.show(hand.held) for hand in played.state if hand.stopped)
    assert hidden not in ann.page.text
    assert played.seed not in ann.page.html + ben.page.html
    assert hidden in ann.submit(action="keep").text
    assert teacher.screen().attributes("data-decisions") == ["2"]


@pytest.mark.slow
def test_the_computer_covers_for_someone_away_until_they_return(teacher, wait):
    ann, ben = sit_down(teacher)
    assert "Waiting" in ann.submit(action="keep").text
    wait(21, ann)
    assert "Next round" in ann.page.text
    assert [row["student"] for row in teacher.export()] == ["Ann"]
    ann.submit()
    assert "begun the next round" in ben.look().text
    ben.submit()
    ben.submit(action="keep")
    assert "Next round" in ann.submit(action="keep").text
    assert len(teacher.export()) == 3


@pytest.mark.slow
def test_someone_present_gets_their_full_time_and_a_pause_stops_the_clock(teacher, wait):
    ann, ben = sit_down(teacher, seconds="60")
    ann.submit(action="keep")
    teacher.do("pause")
    wait(600)
    teacher.do("resume")
    wait(0, ann, ben)
    for seconds, waiting in ((50, True), (11, False)):
        wait(seconds, ben, ann)
        assert ("Waiting" in ann.look().text) == waiting
    assert "Ben Stuck" in teacher.look().text


def test_an_outage_costs_nobody_their_turn(teacher, wait):
    ann, ben = sit_down(teacher)
    ann.submit(action="keep")
    wait(300)
    wait(1, ann)
    wait(1, ann, ben)
    wait(15, ann, ben)
    assert "Waiting" in ann.look().text


def test_a_removed_student_does_not_hold_up_the_table(teacher, wait):
    ann, _ = sit_down(teacher)
    ann.submit(action="keep")
    teacher.student_page("Ben")
    teacher.press("remove", "1")
    wait(4)
    assert "Next round" in ann.look().text
    assert "Ben" not in ann.page.text


@pytest.mark.slow
def test_empty_seats_play_as_the_teacher_chose_and_grades_still_assume_the_equilibrium(teacher, database):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tables", "booth", rounds="15", opponents="never-redraws")
    ann.play_on()
    assert {len(played.state[1].draws) for played in stored_rounds(database)} == {1}
    assert {row["opponents"] for row in teacher.export()} == {"equilibrium"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_simultaneous_moves_joins_and_timeouts_never_corrupt_a_table(teacher, database, wait, game):
    students = teacher.enrol(*"ABCDEF")
    teacher.start("tables", game, rounds="3", seconds="5")

    def scramble(seed):
        rng, student = random.Random(seed), students[seed] if seed < len(students) else teacher.enrol("Late")[0]
        while "results will appear here" not in student.look().text:
            wait(rng.random())
            if student.page.forms and student.page.form().buttons and rng.random() < 0.7:
                assert student.move(rng.randrange(2)).status in (200, 422)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(scramble, range(8)))
    played = stored_rounds(database)
    for one in played:
        for ledger in map(one.ledger, one.people):
            assert ledger.start + ledger.luck - ledger.cost == pytest.approx(ledger.result)
    with database.read() as connection:
        counts = [connection.scalar(select(func.count()).select_from(table)) for table in (decisions, results)]
        before_joining = connection.scalar(select(func.sum(places.c.first_round - 1)))
    moves = [(one, seat, [move for move in one.moves if move.seat == seat]) for one in played for seat in one.people]
    missed = sum(bool(made) and not any(move.verdict for move in made) for _, _, made in moves)
    assert counts == [sum(bool(move.verdict) for one in played for move in one.moves), 8 * 3 - before_joining - missed]


@pytest.mark.slow
def test_the_mover_and_the_waiter_see_one_timer_and_the_computer_moves_when_it_ends(teacher, wait):
    ann, ben = sit_down(teacher, seconds="40")
    assert seconds_left(ann) == seconds_left(ben) == [40]
    wait(12, ann, ben)
    ann.submit(action="keep")
    assert seconds_left(ann) == seconds_left(ben) == [28]
    assert "Waiting for your table. 28" in ann.page.text
    assert "Time for your move: 28" in ben.page.text
    wait(27, ann, ben)
    assert seconds_left(ann) == seconds_left(ben) == [1]
    wait(1, ann, ben)
    assert seconds_left(ann) == seconds_left(ben) == []
    assert "the computer made 1 move for you" in ben.page.text
    assert "anything to decide" not in ben.page.text
    assert "Skill" not in ben.page.text
    assert "the computer made" not in ann.page.text


@pytest.mark.slow
def test_the_timer_starts_afresh_after_a_pause_and_after_an_outage(teacher, wait):
    ann, ben = sit_down(teacher)
    wait(18, ann, ben)
    teacher.do("pause")
    assert seconds_left(ann) == []
    wait(100, ann, ben)
    teacher.do("resume")
    assert seconds_left(ann) == seconds_left(ben) == [30]
    wait(300)
    assert seconds_left(ann) == []
    assert seconds_left(ben) == seconds_left(ann) == [30]


def test_someone_alone_with_computers_has_no_timer(teacher, wait):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tables", "booth")
    ann.look()
    ann.submit()
    wait(100, ann)
    assert seconds_left(ann) == []
    assert ann.page.form("action")


def play_without_the_others(student, wait):
    while "your last round" not in student.play_on().text:
        wait(10, student)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_someone_who_never_played_has_no_rounds_and_no_skill(teacher, wait, game):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("tables", game, rounds="3")
    start = ben.look().form()
    play_without_the_others(ann, wait)
    for page in (ben.look(), ben.submit(start), ben.look()):
        assert "Your table has finished. You played 0 of its 3 rounds." in page.text
        assert ("next round" in page.text, "Skill" in page.text) == (False, False)
    assert "2 of 2 finished" in teacher.screen().text  # Nobody is still playing.
    rows = {row["student"]: (row["status"], row["rounds"], row["cost"]) for row in teacher.export("students")}
    assert rows["Ann"][:2] == ("3 of 3 rounds", "3")
    assert rows["Ben"] == ("the computer played 3 rounds", "0", "")
    teacher.do("reveal")
    assert "<dt>Skill" not in ben.look().html


@pytest.mark.slow
def test_someone_who_left_is_credited_with_the_rounds_that_they_played(teacher, wait):
    ann, ben = sit_down(teacher, rounds="3")
    ben.submit(action="keep")
    play_without_the_others(ann, wait)
    assert "You played 1 of its 3 rounds" in ben.look().text
    assert "wins in 1 round" in ben.page.text
    row = next(row for row in teacher.export("students") if row["student"] == "Ben")
    assert (row["status"], row["rounds"]) == ("1 of 3 rounds", "1")
    teacher.do("reveal")
    assert "The computer played 2 rounds for you" in ben.look().text


def test_someone_behind_is_told_where_their_table_is(teacher, wait):
    ann, ben = teacher.enrol("Ann", "Ben")
    teacher.start("tables", "booth")
    ann.play_on()
    assert "Your table has begun. Join it" in ben.look().text
    assert seconds_left(ben) == [30]
    wait(30, ann)
    assert "has played round 1 without you" in ben.look().text


@pytest.mark.parametrize("next_round_begun", [False, True])
def test_a_move_after_the_time_is_up_is_told_so_without_javascript(teacher, wait, next_round_begun):
    ann, ben = sit_down(teacher)
    ann.submit(action="keep")
    wait(30, ann)
    if next_round_begun:
        ann.submit()
    assert "Your time had run out, so that move was not counted" in ben.submit(action="keep").text


@pytest.mark.parametrize("activity", ["play", "tables"])
def test_a_stale_move_gets_a_message_without_javascript(teacher, activity):
    (ann,) = teacher.enrol("Ann")
    teacher.start(activity, "booth")
    ann.look()
    form = ann.submit().form()
    ann.submit(form, action="keep")
    assert "already been played" in ann.submit(form, action="redraw").text
