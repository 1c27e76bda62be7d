"""Verdicts as they come back from the database, after a restart."""

import json

import pytest
from sqlalchemy import select, update

from engine.core.language import ENGLISH
from engine.games import GAMES
from server.storage.rounds import latest_round
from server.storage.schema import rounds
from server.web.languages import speak
from tests.support import pseudo

pytestmark = [pytest.mark.both_databases, pytest.mark.parametrize("game", GAMES)]


@pytest.fixture
def played(visitor, database, game):
    visitor.reach_decision(f"/play/{game}")
    visitor.move()
    return latest(database)


@pytest.fixture
def restarted_page(start_app, visitor, game):
    """The words of the table, from a new server that speaks only the pseudo-language."""

    def look():
        app = start_app()
        app.extensions["languages"]["en"] = pseudo.pseudo_language()
        visitor.move_to(app)
        return visitor.get(f"/play/{game}").text

    yield look
    speak(ENGLISH)


def latest(database):
    with database.read() as connection:
        return latest_round(connection, connection.scalar(select(rounds.c.table_key))).round


def test_a_restarted_server_decodes_the_round_for_itself(played, start_app):
    decoded = latest(start_app().extensions["database"])
    assert decoded == played
    assert decoded is not played


@pytest.mark.slow
def test_a_new_verdict_is_shown_in_any_language(played, restarted_page):
    english = played.verdicts(0)[-1].why
    shown = restarted_page()
    assert english not in shown
    assert english[:10] in shown.replace("⟦", "").replace("⟧", "")


@pytest.mark.slow
def test_a_verdict_stored_in_english_keeps_it(played, database, restarted_page):
    as_released = played.to_json()
    with database.write() as connection:
        record = json.loads(connection.scalar(select(rounds.c.record)))
        connection.execute(update(rounds).values(record=json.dumps(record | as_released)))
    verdict = next(verdict for *_, verdict in reversed(as_released["moves"]) if verdict)
    assert type(verdict["why"]) is str
    assert verdict["why"] in restarted_page()
