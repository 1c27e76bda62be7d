import json
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest

from engine.coaching.coach import advise
from engine.core.setup import Setup
from engine.games import GAMES
from server.daily.clock import COOKIE
from server.storage.decisions import score_of
from tests.support.web import Visitor

START = datetime(2027, 1, 1, 23, 30, tzinfo=UTC)


@pytest.fixture
def travel(monkeypatch):
    def to(**since_start):
        monkeypatch.setattr(time, "time", (START + timedelta(**since_start)).timestamp)

    to()
    return to


@pytest.fixture
def player(travel, app):
    return in_zone(Visitor(app), 0)


def in_zone(visitor, minutes):
    visitor.client.set_cookie(COOKIE, str(minutes))
    return visitor


def call(player, right=True):
    """Answers the position on the page from its markup alone, and goes on."""
    page = player.page
    setup = Setup.from_key(*page.attributes("data-setup"))
    best = advise(setup, setup.game.view_at(json.loads(*page.attributes("data-position")), setup.seat)).best
    player.submit(action=next(action for action in page.form().values("action") if (action in best) == right))
    assert (player.page.grades == ["best"]) == right
    return player.submit()


def play(player, address="/daily", rights=(True,) * 5):
    player.reach_decision(address)
    for right in rights:
        call(player, right)
    return player.page


def recorded(database, player):
    with database.read() as connection:
        return sum(score_of(connection, player.player_id, game).decisions for game in GAMES)


@pytest.mark.slow
def test_the_line_ends_with_a_link_that_others_can_follow(travel, start_app, settings):
    player = in_zone(Visitor(start_app(replace(settings, public_url="http://school.example"))), 0)
    assert "Oddsmith 2027-01-01 ✓✓✓✓✓ 5/5 http://school.example/daily" in play(player).attributes("value")


@pytest.mark.slow
def test_one_try_gives_a_line_to_share_and_practice_changes_nothing(player, database):
    page = play(player, rights=(True, False, True, True, False))
    line = "Oddsmith 2027-01-01 ✓✗✓✓✗ 3/5"
    assert line in page.attributes("value")
    assert page.attributes("data-ending")
    assert "Call 2: missed." in page.text
    assert not page.forms
    for address in (page.link("practice=2027-01-01"), "/daily?day=2026-12-31", "/daily?day=2026-12-31"):
        assert "5 of 5" in play(player, address).text
        assert "data-copy" not in player.page.html
    assert line in player.get("/daily").attributes("value")
    assert "1 day in a row" in player.page.text
    assert recorded(database, player) == 10


def test_an_answer_cannot_be_taken_back_previewed_or_practised_first(player, start_app, database):
    form = player.reach_decision("/daily").form()
    assert "hint" not in player.page.html
    first, second = form.values("action")[:2]
    assert not player.submit(form, draft=first).grades
    assert "Here you can" in player.submit(form, action="?").text
    grades = player.submit(form, action=first).grades
    player.move_to(start_app())
    assert player.submit(form, action=second).grades == grades
    assert player.get("/daily?practice=2027-01-01").grades == grades
    assert recorded(database, player) == 1


@pytest.mark.slow
def test_a_streak_grows_by_the_day_and_ends_with_a_missed_one(player, travel):
    play(player)
    travel(days=1)
    assert "1 day in a row" in player.get("/daily").text
    assert "2 days in a row" in play(player).text
    travel(days=3)
    assert "in a row" not in player.get("/daily").text
    play(player, "/daily?day=2027-01-03")
    assert "1 day in a row" in play(player).text


def test_a_five_begun_before_midnight_can_be_finished_but_not_days_later(player, travel):
    play(player, rights=(True, True))
    travel(hours=1)
    assert "Oddsmith 2027-01-01 ✓✓✓✓✓ 5/5" in play(player, rights=(True,) * 3).attributes("value")
    form = play(player, rights=(True,)).form()
    travel(days=3)
    assert "The day has turned" in player.submit(form, action=form.values("action")[0]).text
    assert not player.page.grades


def test_the_day_is_the_players_own_within_reason(player):
    assert in_zone(player, 60).get("/daily").attributes("data-today") == ["2027-01-02"]
    assert in_zone(player, -720).get("/daily").attributes("data-today") == ["2027-01-01"]
    servers_own = [START.astimezone().date().isoformat()]
    for lead in ("841", "99999", "junk", ""):
        assert in_zone(player, lead).get("/daily").attributes("data-today") == servers_own
    for day in ("2027-01-03", "9999-12-31", "0001-01-01", "soon"):
        assert player.get(f"/daily?practice={day}").status == 404


@pytest.mark.slow
def test_a_day_practised_from_a_later_zone_no_longer_counts(player):
    play(in_zone(player, 60), "/daily?day=2027-01-01", rights=(True,))
    assert "data-copy" not in play(in_zone(player, 0), rights=(True,) * 4).html


@pytest.mark.both_databases
@pytest.mark.slow
def test_joined_records_keep_every_day_and_the_first_result_until_deleted(player, app, travel):
    other = in_zone(Visitor(app), 0)
    play(other, rights=(False,) * 5)
    travel(minutes=5)
    play(player)
    travel(days=1)
    play(player)
    link = next(value for value in player.get("/progress").attributes("value") if "/carry/" in value)
    other.get(urlsplit(link).path)
    other.press("merge", "1")
    assert "2 days in a row" in other.get("/daily").text
    assert "0 of 5" in player.get("/daily?day=2027-01-01").text
    player.get("/progress/delete")
    player.submit()
    assert "in a row" not in player.get("/daily").text
