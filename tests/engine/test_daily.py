from datetime import date
from itertools import pairwise

import pytest

from engine.games import DAILY_GAMES
from engine.teaching.daily import DAY, daily_five, difficulty, streak
from tests.engine.test_drill import lap_count

NEW_YEAR = date(2027, 1, 1)
PINNED = {
    "2026-12-25": [
        "pot?players=2&start=3&target=12&opponents=leave-2&seat=1 [3] 1 2 3",
        "booth?players=3&draws=3&opponents=equilibrium&seat=1 [2, 0.78] keep redraw",
        "pot?players=3&start=9&target=15&opponents=leave-2&seat=1 [9] 2 6 7",
        "dice?sides=12&rolls=3&cost=1&mode=cash&opponents=equilibrium&seat=1 [1, 7] bank roll",
        "booth?players=2&draws=2&opponents=equilibrium&seat=1 [1, 0.58] keep redraw",
    ],
    "2028-02-29": [
        "dice?sides=6&rolls=4&cost=0&mode=cash&opponents=equilibrium&seat=1 [3, 3] bank roll",
        "pot?players=2&start=7&target=8&opponents=all-but-one&seat=1 [7] 2 4 6",
        "booth?players=3&draws=3&opponents=equilibrium&seat=1 [2, 0.63] keep redraw",
        "dice?sides=20&rolls=4&cost=0&mode=cash&opponents=equilibrium&seat=1 [1, 15] bank roll",
        "pot?players=3&start=14&target=15&opponents=leave-3&seat=1 [14] 4 8 9",
    ],
    "2031-07-04": [
        "pot?players=2&start=11&target=12&opponents=leave-3&seat=1 [11] 1 9",
        "dice?sides=8&rolls=4&cost=0&mode=cash&opponents=equilibrium&seat=1 [2, 5] bank roll",
        "pot?players=3&start=11&target=12&opponents=all-but-one&seat=1 [11] 1 5 8",
        "dice?sides=12&rolls=3&cost=1&mode=cash&opponents=equilibrium&seat=1 [1, 7] bank roll",
        "booth?players=3&draws=3&opponents=equilibrium&seat=1 [2, 0.68] keep redraw",
    ],
}


@pytest.mark.parametrize("day", PINNED)
@pytest.mark.slow
def test_a_date_sets_the_same_five_everywhere(day):
    five = daily_five(date.fromisoformat(day), DAILY_GAMES).problems
    assert [f"{one.setup.key} {list(one.position.values())} {' '.join(one.choices)}" for one in five] == PINNED[day]


@pytest.mark.parametrize("later", range(0, 400, 20))
@pytest.mark.slow
def test_a_five_covers_the_games_grows_harder_and_is_fair(later):
    five = daily_five(NEW_YEAR + later * DAY, DAILY_GAMES).problems
    assert {type(one.setup.game) for one in five} == set(DAILY_GAMES)
    assert len({one.setup for one in five}) == len(five) == 5
    assert all(difficulty(one) < difficulty(after) for one, after in pairwise(five))
    for one in five:
        best, *wrong = sorted(map(one.judge, one.choices), key=lambda verdict: verdict.cost)
        assert best.cost == 0
        assert min(verdict.cost for verdict in wrong) > 0.0149 * one.setup.game.scale.span
        if pot := one.position.get("pot"):
            assert one.setup.game.start_pot == pot
            laps = [lap_count(one.setup, pot, int(verdict.action)) for verdict in wrong if int(verdict.action) < pot]
            assert all(lap > lap_count(one.setup, pot, int(best.action)) for lap in laps)


@pytest.mark.parametrize(
    ("days_ago", "length"), [((), 0), ((0,), 1), ((1, 2), 2), ((2, 3), 0), ((0, 1, 3), 2), ((-1, 0, 1), 3)]
)
def test_a_streak_stands_until_a_whole_day_is_missed(days_ago, length):
    assert streak({NEW_YEAR - ago * DAY for ago in days_ago}, NEW_YEAR) == length
