import re

import pytest
from sqlalchemy import func, select

from engine.games import GAMES
from server.storage.schema import forwards, metadata
from tests.support.player import download, learn, play, private_link, take_test
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases


def test_the_empty_page_invites_play(visitor):
    page = visitor.get("/progress")
    assert page.text.count("Play a round") == len(GAMES)


@pytest.mark.slow
def test_a_lesson_alone_is_progress(visitor):
    steps = len(GAMES["pot"].lesson)
    learn(visitor, "pot", [0])
    assert "Go on with the lesson" in visitor.get("/progress").text
    learn(visitor, "pot")
    page = visitor.get("/progress")
    assert f"Lesson {steps} of {steps}" in page.words
    assert "Nothing here yet" not in page.text


@pytest.mark.slow
def test_the_first_and_latest_tests_stand_side_by_side(visitor):
    take_test(visitor, "dice", 4)
    assert "Before 4 of 10 your first test After – not taken yet" in visitor.get("/progress").words
    take_test(visitor, "dice", 9)
    assert "Before 4 of 10 your first test After 9 of 10" in visitor.get("/progress").words
    assert visitor.page.text.count("Test scores") == 1


@pytest.mark.slow
def test_accuracy_is_the_same_at_the_table_on_the_page_and_from_the_download(visitor):
    at_table = re.search(r"Accuracy(\d+)%", play(visitor, 25).text)[1]
    visitor.press("tell", "1")  # The chart of choices shows the best rule.
    page = visitor.get("/progress")
    rows = download(visitor)
    earned = sum(float(row["weight"]) * float(row["credit"]) for row in rows)
    assert len(rows) == 25
    assert at_table == re.search(r"Accuracy, all time(\d+)% likely", page.text)[1]
    assert int(at_table) == int(100 * earned / sum(float(row["weight"]) for row in rows) + 1e-9)
    assert page.html.count('class="chart"') == 3


def test_dollars_and_wins_get_separate_pictures(visitor):
    play(visitor, 2, "dice")
    play(visitor, 2, "dice?mode=duel")
    assert visitor.get("/progress").text.count("Luck against cost") == 2


def test_the_private_link_carries_a_player_and_their_open_round(app, visitor):
    play(visitor, 3)
    position = visitor.reach_decision("/play/booth").text
    phone = Visitor(app)
    phone.get(private_link(visitor))
    assert phone.player_id != visitor.player_id
    phone.submit()
    assert phone.get("/play/booth").text == position


@pytest.mark.slow
def test_two_records_can_be_joined(app, visitor):
    phone = Visitor(app)
    play(visitor, 3)
    play(phone, 2)
    phone.get(private_link(visitor))
    phone.press("merge", "1")
    assert len(download(visitor)) == 5
    assert "5 decisions" in visitor.get("/progress").text


def test_a_mistyped_link_is_refused(app, visitor):
    assert Visitor(app).get(private_link(visitor)[:-1]).status == 404


@pytest.mark.slow
def test_deleting_removes_everything_of_mine_and_nothing_else(app, visitor, database):
    def rows():
        tables = [table for table in metadata.sorted_tables if table is not forwards]  # It remembers the dead link.
        with database.read() as connection:
            return [connection.scalar(select(func.count()).select_from(table)) for table in tables]

    play(Visitor(app), 2)
    before = rows()
    shared = play(visitor, 2).link("/round/")
    visitor.press("coach", "round")
    visitor.get("/progress/delete")
    assert "is deleted" in visitor.submit().text
    assert rows() == before
    assert visitor.get(shared).status == 404
