"""A record is never lost when two are joined, and is gone when it is deleted."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import update

from engine.games import GAMES
from server.classroom.control import delete_expired
from server.storage import database as connections
from server.storage.schema import rooms
from server.storage.writer_queue import WriterQueue
from tests.support import lived_in
from tests.support.classroom import Teacher
from tests.support.player import download, join, learn, link_to, play, private_link, take_test
from tests.support.records import all_records
from tests.support.web import Visitor

both_databases = pytest.mark.both_databases


@pytest.fixture
def phone(app):
    return Visitor(app)


def fingerprints(page):
    promised = re.findall(r"&(this|next)=(\w{64})", page.link("/fair"))
    return {name.capitalize(): digest for name, digest in promised}


def rounds_in_tally(page):
    return int(re.search(r"in (\d+) rounds?", page.text)[1])


@both_databases
@pytest.mark.parametrize("towards_phone", [False, True])
@pytest.mark.slow
def test_joining_keeps_the_lesson_the_test_the_round_and_the_coach(visitor, phone, towards_phone):
    learn(visitor, "booth", [0])
    learn(phone, "booth")
    take_test(phone, "booth", 7)
    phone.get("/play/dice")
    phone.press("coach", "round")
    position = phone.reach_decision("/play/dice").text
    join(*((visitor, phone) if towards_phone else (phone, visitor)))
    steps = len(GAMES["booth"].lesson)
    for device in (visitor, phone):
        assert f"Lesson {steps} of {steps}" in device.get("/progress").words
        assert "Before 7 of 10" in device.page.words
        assert device.get("/play/dice").text == position


def test_lesson_steps_alone_are_a_record_and_add_up(visitor, phone):
    learn(visitor, "dice", [0, 1])
    learn(phone, "dice", [2])
    assert "Lesson steps 2 1" in phone.get(private_link(visitor)).words
    assert "Join the two records" in phone.page.text
    assert "Lesson 3 of" in phone.press("merge", "1").words
    assert phone.get("/learn/dice").response.request.path.endswith(GAMES["dice"].lesson[3].slug)


@both_databases
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_two_rounds_in_play_at_one_table_are_both_finished_and_every_total_adds_up(visitor, phone, database, game):
    play(visitor, 3, game)
    play(phone, 2, game)
    earlier, later = (device.reach_decision(f"/play/{game}") for device in (visitor, phone))
    join(phone, visitor)
    decided = len(download(visitor))
    for device, stale in ((visitor, earlier), (phone, later)):
        device.page = stale
        device.move()
    assert len(download(visitor)) == decided

    assert fingerprints(visitor.get(f"/play/{game}")) == fingerprints(later)
    assert fingerprints(visitor.finish_round())["Next"] == fingerprints(earlier)["This"]
    assert fingerprints(visitor.submit()) == fingerprints(earlier)
    promised = fingerprints(visitor.finish_round())["Next"]
    assert fingerprints(visitor.submit())["This"] == promised
    table = visitor.finish_round()

    records = all_records(database)
    assert all(row["finished"] for row in records["rounds"])
    assert len({row["seed"] for row in records["rounds"]}) == len(records["rounds"])
    assert rounds_in_tally(table) == len(records["rounds"]) == len(records["results"])
    assert visitor.get(f"/review/{game}/rounds").text.count("Replay") == len(records["rounds"])
    scale = GAMES[game].from_rules({}).scale
    assert f"Skill {scale.total(-sum(row['cost'] for row in records['results']))}" in table.words
    scored = sum(float(row["weight"]) > 0 for row in download(phone))
    assert f"{scored} unhinted decisions" in table.text
    assert f"{scored} decisions" in phone.get("/progress").text


@both_databases
@pytest.mark.slow
def test_test_scores_stay_in_the_order_in_which_they_were_made(visitor, phone):
    for device, mark in ((phone, 5), (visitor, 3), (visitor, 9), (phone, 8)):
        take_test(device, "dice", mark)
    page = join(phone, visitor)
    assert "oldest first: 5, 3, 9, 8." in page.text
    assert "Before 5 of 10 your first test After 8 of 10" in page.words
    assert visitor.get("/drill/dice?drill=test").grades.count("best") == 8


@pytest.mark.slow
def test_two_unfinished_tests_are_both_taken_up(visitor, phone):
    for device, answers in ((visitor, 2), (phone, 6)):
        device.reach_decision("/drill/booth?drill=test")
        for _ in range(answers):
            device.move()
    join(phone, visitor)
    assert "7 of 10" in visitor.get("/drill/booth?drill=test").text
    visitor.finish_round()
    assert "3 of 10" in visitor.submit().text
    visitor.finish_round()
    assert "1 of 10" in visitor.submit().text
    assert len(download(visitor)) == 20


@pytest.mark.slow
def test_the_better_best_streak_stands(visitor, phone):
    best = 0
    while best < 2:
        phone.reach_decision("/drill/booth?drill=streak")
        best = int(re.search(r"best (\d+)", phone.finish_round().text)[1])
    visitor.reach_decision("/drill/booth?drill=streak")
    join(phone, visitor)
    assert f"Streak 0 · best {best}" in visitor.get("/drill/booth?drill=streak").text


@both_databases
@pytest.mark.slow
def test_joining_again_or_the_other_way_changes_nothing(visitor, phone, database):
    for device in (visitor, phone):
        lived_in.play_everything(device, GAMES["booth"])
    links = private_link(visitor), private_link(phone)
    join(phone, visitor)
    once = all_records(database)
    for device in (phone, visitor):
        fields = device.get("/progress/delete").form().fields
        for link in links:
            assert device.client.post(link, data=fields | {"merge": "1"}).status_code == 303
    assert all_records(database) == once
    assert download(visitor) == download(phone) != []


@both_databases
@pytest.mark.slow
def test_a_third_device_follows_its_record_through_two_joins(app, visitor, phone):
    tablet, school = link_to(phone, Visitor(app)), Visitor(app)
    for device in (visitor, phone, school):
        play(device, 1)
    join(phone, visitor)
    join(visitor, school)
    assert rounds_in_tally(play(tablet, 1)) == 4
    assert [len(download(device)) for device in (visitor, phone, tablet, school)] == [4] * 4


@both_databases
@pytest.mark.slow
def test_deleting_kills_every_link_and_deals_linked_devices_new_numbers(app, visitor, phone):
    tablet = link_to(phone, Visitor(app))
    dealt = {fingerprints(play(device, 1))["This"] for device in (visitor, phone)}
    links = private_link(visitor), private_link(phone)
    join(phone, visitor)
    form = phone.get("/play/booth").form()
    visitor.get("/progress/delete")
    visitor.submit()
    assert [Visitor(app).get(link).status for link in links] == [404, 404]
    assert phone.submit(form).status == 409
    assert "was deleted" in tablet.get("/progress").text
    dealt |= {fingerprints(play(device, 1))["This"] for device in (visitor, phone, tablet)}
    assert len(dealt) == 5
    assert [len(download(device)) for device in (visitor, phone, tablet)] == [1] * 3


@both_databases
@pytest.mark.slow
def test_a_replaced_link_shuts_out_whoever_used_it_and_keeps_the_record(app, visitor, phone):
    play(visitor, 2)
    position = visitor.reach_decision("/play/booth").text
    for _ in range(2):
        leaked, stranger = private_link(visitor), link_to(visitor, Visitor(app))
        form = stranger.get("/progress/replace-link").form()
        visitor.get(visitor.get("/progress").link("replace"))
        assert "new private link" in visitor.submit().text
        assert stranger.submit(form).status == 409
        assert download(stranger) == []
        assert stranger.get(leaked).status == 404
    assert visitor.get("/play/booth").text == position
    assert len(download(link_to(visitor, phone))) == 2


def test_replacing_loses_nothing_if_the_reply_is_lost_and_the_form_is_sent_again(visitor):
    play(visitor, 2)
    form = visitor.get("/progress/replace-link").form()
    cookie = visitor.client.get_cookie("oddsmith").value
    for _ in range(3):
        visitor.client.set_cookie("oddsmith", cookie)
        assert visitor.submit(form).status == 200
    assert len(download(visitor)) == 2


def test_only_a_deletion_makes_the_page_say_so_and_only_once(visitor):
    play(visitor, 1)
    assert "is deleted" not in visitor.get("/progress?deleted=1").text
    visitor.get("/progress/delete")
    assert "is deleted" in visitor.submit().text
    assert "is deleted" not in visitor.get("/progress").text


def readable(database, secret):
    file = Path(database.url.database)
    return any(secret.encode() in path.read_bytes() for path in file.parent.glob(f"{file.name}*"))


@pytest.mark.parametrize("rebuilt_up_to", [0, connections.REBUILT_UP_TO])
@pytest.mark.parametrize("expires", [False, True])
@pytest.mark.slow
def test_a_deleted_class_cannot_be_read_in_the_files(app, database, monkeypatch, expires, rebuilt_up_to):
    monkeypatch.setattr(connections, "REBUILT_UP_TO", rebuilt_up_to)
    teacher = Teacher(app).open_class()
    teacher.enrol("Wilhelmina", "Bartholomew")
    assert readable(database, "Wilhelmina")
    if expires:
        with database.write() as connection:
            connection.execute(update(rooms).values(used_at=0))
        delete_expired(database)
    else:
        teacher.get(f"{teacher.url}/delete")
        teacher.submit()
    assert not any(readable(database, name) for name in ("Wilhelmina", "Bartholomew"))


def test_a_deleted_player_cannot_be_read_even_where_an_earlier_version_left_copies(visitor, database):
    play(visitor, 2)
    secrets = visitor.player_id, all_records(database)["rounds"][0]["seed"]
    with closing(sqlite3.connect(database.url.database, isolation_level=None)) as careless:
        careless.executescript("PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT * FROM rounds; DROP TABLE old")
    visitor.get("/progress/delete")
    visitor.submit()
    assert not any(readable(database, secret) for secret in secrets)


def test_a_large_file_with_little_left_is_rebuilt_and_copied_back_between_moves(visitor, database, monkeypatch):
    monkeypatch.setattr(connections, "REBUILT_UP_TO", 2**20)
    play(visitor, 1)
    file = Path(database.url.database)
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.executescript("CREATE TABLE big AS SELECT zeroblob(3e6); DROP TABLE big; PRAGMA wal_checkpoint")
    sizes_in_turns = []
    turn = WriterQueue.turn

    @contextmanager
    def measured(*given):
        with turn(*given):
            before = file.stat().st_size
            yield
            sizes_in_turns.append((before, file.stat().st_size))

    monkeypatch.setattr(WriterQueue, "turn", measured)
    visitor.get("/progress/delete")
    visitor.submit()
    assert sizes_in_turns[0][0] > connections.REBUILT_UP_TO > file.stat().st_size
    assert all(before == after for before, after in sizes_in_turns)


@pytest.mark.slow
def test_a_deletion_during_a_long_read_is_wiped_when_that_ends(visitor, database, monkeypatch):
    monkeypatch.setattr(connections, "SCRUB_RETRY_SECONDS", 0.05)
    play(visitor, 1)
    player = visitor.player_id
    with closing(sqlite3.connect(database.url.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM rounds").fetchall()
        visitor.get("/progress/delete")
        assert "is deleted" in visitor.submit().text
        assert Path(f"{database.url.database}-wal").stat().st_size
    deadline = time.monotonic() + 60
    while readable(database, player):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@both_databases
@pytest.mark.slow
def test_moves_made_while_records_are_being_joined_are_all_kept(app, visitor, phone, database):
    tablet = link_to(phone, Visitor(app))
    play(phone, 1)
    phone.get(private_link(visitor))
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play, tablet, 15)
        phone.press("merge", "1")
        playing.result()
    records = all_records(database)
    assert {row["owner"] for name in ("rounds", "results", "decisions") for row in records[name]} == {visitor.player_id}
    assert rounds_in_tally(visitor.get("/play/booth")) == len(records["results"])
