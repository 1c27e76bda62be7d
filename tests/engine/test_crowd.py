"""A class's costliest mistakes."""

from engine.coaching import coach
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.crowd import common_mistakes


def mistakes_among(key, *moves):
    setup = Setup.read(GAMES[key], {})
    verdicts = [coach.judge(setup, setup.game.view_at(position, 0), action) for position, action in moves]
    found = common_mistakes(setup.game, [Decision.of(setup, verdict) for verdict in verdicts], most=3)
    return [(mistake.action, mistake.count, mistake.varied) for mistake in found]


def test_opposite_mistakes_on_either_side_of_the_cutoff_are_not_pooled():
    moves = [(0.61, "keep"), (0.63, "redraw"), (0.64, "redraw")]
    found = mistakes_among("booth", *(({"draw": 1, "number": number}, action) for number, action in moves))
    assert found == [("redraw", 2, False), ("keep", 1, False)]


def test_wrong_bets_at_one_pot_are_pooled():
    assert mistakes_among("pot", *(({"pot": 20}, bet) for bet in ("10", "10", "12", "11"))) == [("10", 3, True)]
