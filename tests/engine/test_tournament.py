from collections import Counter

import pytest

from engine.analysis.opposition import Opposition
from engine.analysis.tournament import BEST_REPLY, round_robin
from engine.booth.game import Booth
from engine.dice.game import Dice
from engine.pot.game import Pot

FIELDS = [
    (Booth(), ["cutoff-0.5", "cutoff-0.5", "cutoff-0", "cutoff-1", "cutoff-0.72"]),
    (Booth(4, 3), ["cutoff-0.5-0.9", "cutoff-0.8", "cutoff-0-0.3"]),
    (Dice(mode="duel"), ["bank-4", "bank-6-5-5-5-4", "bank-6", "bank-6"]),
    (Dice(cost=0.5), ["bank-4", "bank-1"]),
    (Pot(), ["finish-from-60", "leave-3", "minimum", "leave-3"]),
    (Pot(5, 4, 30), ["all-but-one", "leave-two"]),
]


@pytest.mark.parametrize(("game", "entries"), FIELDS)
def test_each_games_shortcut_equals_playing_every_match(game, entries):
    quick, plain = game.opposition(Counter(entries)), Opposition(game, Counter(entries))
    for strategy in (*entries, "equilibrium"):
        assert quick.worth(strategy) == pytest.approx(plain.worth(strategy), abs=1e-12)


@pytest.mark.parametrize(("game", "entries"), FIELDS)
def test_the_best_reply_comes_first_and_twins_share_a_place(game, entries):
    placings = round_robin(game, {str(index): entry for index, entry in enumerate(entries)})
    assert (placings[0].who, placings[0].place) == (BEST_REPLY, 1)
    assert len({(placed.strategy, placed.place) for placed in placings if not placed.guest}) == len(set(entries))
    if isinstance(game, Pot):  # Its best reply depends on whom it faces, so is no one strategy.
        assert placings[0].strategy is None
    else:
        assert Opposition(game, Counter(entries)).worth(placings[0].strategy) == pytest.approx(
            placings[0].worth, abs=1e-5
        )


def test_a_class_of_average_chasers_is_best_met_with_seven_twelfths():
    best = round_robin(Booth(), dict.fromkeys("abc", "cutoff-0.5"))[0]
    assert (best.strategy, best.worth) == ("cutoff-0.583", pytest.approx(97 / 192))
