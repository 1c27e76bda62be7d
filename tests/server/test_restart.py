"""A restarted server has only the database to go by, so a restart tests the decoding of stored rounds."""

from dataclasses import replace

import pytest

from engine.coaching.rounds import Round
from engine.games import GAMES


def pages_around_a_restart(visitor, start_app, game):
    visitor.reach_decision(f"/play/{game}")
    assert visitor.move().grades
    before = visitor.get(f"/play/{game}")
    visitor.move_to(start_app())
    return before.text, visitor.get(f"/play/{game}").text


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_keeps_the_moves_and_their_verdicts(visitor, start_app, game):
    before, after = pages_around_a_restart(visitor, start_app, game)
    assert after == before


def test_a_fault_in_decoding_would_be_caught(visitor, start_app, monkeypatch):
    decode = Round.from_json
    monkeypatch.setattr(Round, "from_json", lambda *stored: replace(decode(*stored), moves=()))
    before, after = pages_around_a_restart(visitor, start_app, "booth")
    assert after != before
