import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from engine.registry import GAMES
from server.storage.rounds import rounds_at
from server.storage.schema import decisions, results, rounds

pytestmark = pytest.mark.both_databases


def stored_rounds(database):
    with database.read() as connection:
        keys = connection.scalars(select(rounds.c.table_key).distinct()).all()
        return [stored.round for key in keys for stored in rounds_at(connection, key)]


def sit_down(teacher, game="booth", **fields):
    pupils = teacher.enrol("Ann", "Ben")
    teacher.start("tables", game, **fields)
    for pupil in pupils:
        pupil.look()
        pupil.submit()
    return pupils


@pytest.mark.parametrize("game", GAMES)
def test_any_class_size_plays_every_round(teacher, database, game):
    pupils = teacher.enrol(*"ABCDE")
    teacher.start("tables", game, rounds="2")
    pupils += teacher.enrol("Late")
    while not all(["your last round" in pupil.play_on().text for pupil in pupils]):  # noqa: C419
        pass
    assert "6 of 6 finished" in teacher.screen().text
    assert "assume equilibrium" in pupils[0].page.text
    assert max(len(played.people) for played in stored_rounds(database)) == (3 if game == "pot" else 2)


def test_a_rivals_number_and_even_their_move_stay_hidden(teacher, database):
    ann, ben = sit_down(teacher)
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


def test_the_computer_covers_for_someone_away_until_they_return(teacher, wait):
    ann, ben = sit_down(teacher)
    assert "Waiting" in ann.submit(action="keep").text
    wait(21, ann)
    assert "Play again" in ann.page.text
    assert [row["student"] for row in teacher.export()] == ["Ann"]
    ann.submit()
    assert "begun the next round" in ben.look().text
    ben.submit()
    ben.submit(action="keep")
    assert "Play again" in ann.submit(action="keep").text
    assert len(teacher.export()) == 3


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
    teacher.pupil_page("Ben")
    teacher.press("remove", "1")
    wait(4)
    assert "Play again" in ann.look().text


def test_empty_seats_play_as_the_teacher_chose_and_grades_still_assume_the_equilibrium(teacher, database):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tables", "booth", rounds="15", opponents="never-redraws")
    ann.play_on()
    assert {len(played.state[1].draws) for played in stored_rounds(database)} == {1}
    assert {row["opponents"] for row in teacher.export()} == {"equilibrium"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_simultaneous_moves_joins_and_timeouts_never_corrupt_a_table(teacher, database, wait, game):
    pupils = teacher.enrol(*"ABCDEF")
    teacher.start("tables", game, rounds="3", seconds="5")

    def scramble(seed):
        rng, pupil = random.Random(seed), pupils[seed] if seed < len(pupils) else teacher.enrol("Late")[0]
        while "your last round" not in pupil.look().text:
            wait(rng.random())
            if pupil.page.form().buttons and rng.random() < 0.7:
                assert pupil.move(rng.randrange(2)).status in (200, 422)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(scramble, range(8)))
    played = stored_rounds(database)
    for one in played:
        for ledger in map(one.ledger, one.people):
            assert ledger.start + ledger.luck - ledger.cost == pytest.approx(ledger.result)
    with database.read() as connection:
        counts = [connection.scalar(select(func.count()).select_from(table)) for table in (decisions, results)]
    assert counts == [sum(bool(move.verdict) for one in played for move in one.moves), 8 * 3]
