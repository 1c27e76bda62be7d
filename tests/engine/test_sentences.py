"""The numbers that the coach quotes are the true worths, and never look equal unless they are."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.booth.game import Booth
from engine.coaching import coach
from engine.core.scale import Scale
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.pot.game import Pot

LONGEST_WHY = 180
FIGURE = r"((?:under |over )?−?\$?\d+(?:\.\d+)?)"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def assert_quotes(figure, worth, scale):
    bound, _, text = figure.replace("−", "-").replace("$", "").rpartition(" ")
    shown, true = float(text), worth * scale.factor
    if bound:
        assert true < shown if bound == "under" else true > shown
    else:
        assert abs(shown - true) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-9 * scale.span * scale.factor


def assert_compares(setup, view, action, pattern, first, second):
    verdict, values, scale = coach.judge(setup, view, action), setup.analysis.values(view), setup.game.scale
    figures = re.search(pattern, verdict.why).groups()
    for figure, quoted in zip(figures, (first, second), strict=True):
        assert_quotes(figure, values[quoted], scale)
    as_read = {re.sub(r"\.0+$", "", figure) for figure in figures}
    assert (len(as_read) == 1) == ({first, second} <= set(verdict.best))
    assert len(verdict.why) <= LONGEST_WHY
    return verdict.why


def seated(data, game):
    return Setup(game, data.draw(st.sampled_from(game.roster())), data.draw(st.integers(0, game.seats - 1)))


@seeded
@given(st.data(), st.builds(Booth, st.sampled_from([2, 3, 10]), st.sampled_from([2, 3, 10])))
def test_booth(data, game):
    setup, draw = seated(data, game), data.draw(st.integers(1, game.draws - 1))
    cutoff = setup.analysis.plan.cutoffs[draw - 1]
    number = data.draw(st.floats(0, 1) | st.sampled_from([cutoff + step for step in (0, 1e-7, -1e-5, 4e-4)]))
    view = game.view_at({"draw": draw, "number": number}, setup.seat)
    why = assert_compares(setup, view, "keep", f"wins {FIGURE} and drawing again wins {FIGURE}", "keep", "redraw")
    held = re.search(r"keeping (\S+) wins", why)[1]
    assert float(held) == pytest.approx(number, abs=5.01e-4)
    if bar := re.search(r"(?:from|break-even) (0\.\d+)", why):
        assert float(bar[1]) == pytest.approx(cutoff, abs=5.01e-4)
        assert bar[1] != held
        assert (float(held) > float(bar[1])) == (number > cutoff) == ("only from" not in why)


@seeded
@given(
    st.data(),
    st.builds(Dice, st.integers(2, 100), st.integers(2, 100), st.sampled_from([0, 0.004, 0.5, 2]))
    | st.builds(Dice, st.sampled_from([2, 6, 8, 100]), st.sampled_from([2, 6, 20]), mode=st.just("duel")),
)
def test_dice(data, game):
    setup, roll = seated(data, game), data.draw(st.integers(1, game.rolls - 1))
    face = data.draw(st.integers(1, game.sides) | st.just(setup.analysis.plan.rule[roll - 1].face))
    view = game.view_at({"roll": roll, "face": face}, setup.seat)
    pattern = f"(?:pays|wins) {FIGURE} and rolling on (?:averages|wins) {FIGURE}"
    why = assert_compares(setup, view, "bank", pattern, "bank", "roll")
    if target := re.search(r"settle only for (?:an? )?(\d+)", why):
        assert face < int(target[1])
        assert "bank" in coach.advise(setup, game.view_at({"roll": roll, "face": int(target[1])}, setup.seat)).best


@seeded
@given(st.data(), st.sampled_from([Pot(), Pot(2, 3, 9), Pot(6, 20, 60)]))
def test_pot(data, game):
    setup, pot = seated(data, game), data.draw(st.integers(2, game.target - 1))
    view, bet = game.view_at({"pot": pot}, setup.seat), str(data.draw(st.integers(1, pot)))
    advice = coach.advise(setup, view)
    worth, *outcomes = re.findall(rf"wins? {FIGURE}|{FIGURE} after", advice.why)
    assert_quotes("".join(worth), advice.worth, game.scale)
    for figure, handed in re.findall(rf"{FIGURE} after \w+ \(pot (\d+)\)", advice.why):
        assert abs(int(handed) - pot) == int(advice.action)
        assert_quotes(figure, setup.analysis.handover[int(handed)], game.scale)
    assert len(outcomes) == (1 if pot + int(advice.action) >= game.target else 2)
    if bet not in advice.best:
        pattern = f"betting {bet} wins {FIGURE} and betting {advice.action} wins {FIGURE}"
        assert_compares(setup, view, bet, pattern, bet, advice.action)


def test_a_chance_is_never_rounded_to_certain_or_impossible():
    assert Scale().pair(0.9999, 0.001) == ("over 99", "under 1")
    assert Scale().pair(1, 0) == ("100", "0")


def test_a_tie_that_straddles_a_rounding_edge_still_looks_equal():
    first, second = Scale().pair(0.3775 - 1e-12, 0.3775 + 1e-12)
    assert first == second


def test_small_amounts_are_not_rounded_away():
    assert Scale().amount(0.00002) == "0.002 wins in 100"
    assert "costs $0.004." in Dice(cost=0.004).describe()
    assert Booth().name_position({"draw": 1, "number": 0.99991}) == "0.9999 on draw 1"
