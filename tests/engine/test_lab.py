import itertools
from fractions import Fraction

import pytest

from engine.analysis.trial import try_out
from engine.booth.game import Booth
from engine.core.fields import InputError
from engine.dice.game import Dice
from engine.pot.game import Pot

GOLDEN = (5**0.5 - 1) / 2


def scene(game, key, *values):
    exhibit = next(exhibit for exhibit in game.lab().exhibits() if exhibit.key == key)
    return exhibit.show(*(values or exhibit.controls.values()))


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        (Booth(2, 3), {"draw1": "70%", "draw2": "0,6"}, "cutoff-0.7-0.6"),
        (Dice(), {f"roll{roll}": face for roll, face in enumerate("65554", 1)}, "bank-6-5-5-5-4"),
        (Dice(rolls=1), {}, "bank-1"),
        (Pot(), {"rule": "finish-from", "chips": "60"}, "finish-from-60"),
        (Pot(), {"rule": "minimum", "chips": "60"}, "minimum"),
    ],
)
def test_a_typed_strategy_gets_its_name_and_fills_the_form_again(game, typed, name):
    assert game.read_strategy(typed) == name
    assert game.strategy_from(game.strategy_values(name)) == name


def test_a_strategy_out_of_range_names_its_field():
    with pytest.raises(InputError, match="from 1 to 6") as refusal:
        Dice(rolls=3).read_strategy({"my-roll1": "5", "my-roll2": "7"}, "my-")
    assert refusal.value.field == "roll2"


@pytest.mark.parametrize(
    ("game", "lineup", "seat"),
    [
        (Booth(), ("cutoff-0.9", "average-chaser"), 0),
        (Booth(3, 4), ("equilibrium", "cutoff-0.95-0.2-0.7", "never-redraws"), 1),
        (Dice(cost=0.5), ("bank-2-6-1-6-6", "equilibrium"), 0),
        (Dice(8, 6, mode="duel"), ("equilibrium", "bank-3"), 0),
        (Pot(), ("finish-from-67", "logit", "leave-3"), 1),
        (Pot(4, 7, 30), ("minimum", "equilibrium", "leave-two", "finish-from-20"), 2),
    ],
)
def test_the_leaks_add_up_to_what_the_best_reply_gains(game, lineup, seat):
    trial = try_out(game, lineup, seat)
    costs = [leak.cost for leak in trial.leaks]
    assert trial.loss > 1e-4
    assert sum(costs) == pytest.approx(trial.loss, abs=1e-7)
    assert costs == sorted(costs, reverse=True)
    mended = try_out(game, (*lineup[:seat], trial.critique.reply, *lineup[seat + 1 :]), seat)
    assert (mended.loss, mended.leaks) == (0, [])


def test_the_best_reply_to_a_half_is_seven_twelfths():
    assert try_out(Booth(), ("average-chaser",) * 2, 0).critique.reply == f"cutoff-{7 / 12:.6f}"


def test_the_best_reply_curve_meets_the_diagonal_at_the_golden_ratio():
    curve = scene(Booth(), "replies").charts[0].series[0].points
    assert [x for x, y in curve if abs(x - y) < 1e-9] == pytest.approx([GOLDEN])
    assert dict(curve)[0.5] == pytest.approx(7 / 12)


def test_the_average_follows_its_formula_and_peaks_before_winning_does():
    average, winning = scene(Booth(), "average").charts
    assert all(y == pytest.approx((1 + x - x * x) / 2) for x, y in average.series[0].points)
    assert [chart.series[1].points[0][0] for chart in (average, winning)] == pytest.approx([0.5, GOLDEN])


def test_each_step_backwards_shows_the_next_fraction_and_no_more():
    for step, fraction in enumerate(["7/2", "17/4", "14/3", "89/18", "277/54", "1709/324"], 1):
        shown = scene(Dice(), "backwards", step)
        bars = sorted(point for series in shown.charts[1].series for point in series.points)
        assert fraction in shown.words
        assert len(bars) == step
        assert bars[0] == pytest.approx((7 - step, float(Fraction(fraction))))


def test_the_spread_agrees_with_listing_every_sequence_of_rolls():
    expected = {}
    for faces in itertools.product(range(1, 5), repeat=3):
        roll = next((index for index, face in enumerate(faces) if face >= 3), 2)
        expected[faces[roll] - roll / 2] = expected.get(faces[roll] - roll / 2, 0) + 1 / 64
    assert dict(scene(Dice(4, 3, 0.5), "spread", 3).charts[1].series[0].points) == pytest.approx(expected)


def test_a_wide_spread_is_grouped_and_says_so():
    shown = scene(Dice(100, 100, 0.37), "spread", 100)
    bars = shown.charts[1].series[0].points
    assert "rounded to the nearest" in shown.words
    assert len(bars) <= 101
    assert sum(chance for _, chance in bars) == pytest.approx(1)


def test_the_published_rules_stand_beside_both_equilibria():
    rows = {row[0]: row[1:] for row in scene(Pot(), "rules").tables[0].rows}
    assert rows["finish-from-67"] == ("84.3%", "58.3%", "76.8%", "19.4%", "12.2")
    assert rows["equilibrium"] == ("73.0%", "78.1%", "68.0%", "19.0%", "0.0")
    assert rows["logit"][:3] == ("76.0%", "77.6%", "66.2%")


def test_the_bet_that_beats_the_67_rule_waits_to_be_shown():
    hidden = scene(Pot(), "beat")
    [(rule_bet, rule_worth)] = [point for series in hidden.charts[0].series for point in series.points]
    shown = scene(Pot(), "beat", rule_bet + 1, "shown")
    assert shown.charts[0].series[-1].points[0][1] > rule_worth + 0.1
    assert "55 of the 99 pots" in shown.charts[1].summary
    assert "no single bet beats" in scene(Pot(), "beat", 20, "shown").words
