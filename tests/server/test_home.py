"""The home page, for a newcomer and for someone who returns."""

import re

import pytest

from tests.support.player import learn, play, take_test
from tests.support.running import Runner

pytestmark = pytest.mark.both_databases


def lead(visitor):
    """Where the one big button leads, if there is one."""
    found = re.search(r'id="lead"[^>]* href="([^"]*)"', visitor.get("/").html)
    return found and found[1]


def test_a_newcomer_has_one_thing_to_press(visitor):
    assert lead(visitor) == "/run/booth"
    assert visitor.page.html.count('class="button') == 1


@pytest.mark.slow
def test_a_lesson_alone_makes_a_regular(visitor):
    learn(visitor, "pot", [0])
    assert lead(visitor) == "/learn/pot"
    assert "Today’s five" in visitor.page.text
    learn(visitor, "pot")
    assert lead(visitor) is None
    assert "Welcome back" in visitor.page.text


def test_continue_leads_to_whatever_was_left_last(visitor):
    visitor.reach_decision("/play/dice?rolls=4")
    assert lead(visitor) == "/play/dice?rolls=4"
    visitor.reach_decision("/run/booth")
    assert lead(visitor) == "/run/booth"
    assert "stage 1 of" in visitor.page.text
    visitor.reach_decision("/drill/dice?drill=test")
    assert lead(visitor) == "/drill/dice?drill=test"
    learn(visitor, "booth", [0])
    assert lead(visitor) == "/learn/booth"


@pytest.mark.slow
def test_a_finished_test_is_not_offered_and_its_calls_raise_the_level(visitor):
    take_test(visitor, "dice", 9)
    assert lead(visitor) is None
    assert "The dice Apprentice 7 more best calls to reach Contender." in visitor.page.words
    assert "The pot Newcomer" in visitor.page.words


@pytest.mark.slow
def test_a_won_run_is_shown_and_the_weaker_game_is_the_one_to_work_on(app):
    runner = Runner(app)
    runner.get("/run/booth")
    runner.step()
    assert "champion" not in runner.get("/").text
    runner.get("/run/booth")
    runner.play_out()
    for url in ("/", "/progress"):
        assert "Rookie champion · 1 run won" in runner.get(url).words
    assert "Work on this next The booth Pro is open" in runner.page.words
    runner.get("/run/pot")
    runner.lose_a_life()
    assert "Work on this next The pot" in runner.get("/progress").words


def test_deleting_the_record_makes_a_newcomer_again(visitor):
    play(visitor, 1)
    visitor.get("/progress/delete")
    visitor.submit()
    assert lead(visitor) == "/run/booth"
