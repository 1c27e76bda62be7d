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
sampled = settings(max_examples=150)


def read(pattern, sentence):
    found = re.search(pattern, sentence)
    assert found, f"{pattern} is not in: {sentence}"
    return found[1]


def assert_quotes(figure, worth, scale):
    bound, _, text = figure.replace("−", "-").replace("$", "").rpartition(" ")
    shown, true = float(text), worth * scale.factor
    if bound:
        assert true < shown if bound == "under" else true > shown
    else:
        assert abs(shown - true) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-9 * scale.span * scale.factor


def assert_compares(setup, view, action, pattern, first, second):
    verdict, values, scale = coach.judge(setup, view, action), setup.analysis.values(view), setup.game.scale
    found = re.search(pattern, verdict.why)
    assert found, f"{pattern} is not in: {verdict.why}"
    figures = found.groups()
    for figure, quoted in zip(figures, (first, second), strict=True):
        assert_quotes(figure, values[quoted], scale)
    as_read = {re.sub(r"\.0+$", "", figure) for figure in figures}
    assert (len(as_read) == 1) == ({first, second} <= set(verdict.best))
    assert len(verdict.why) <= LONGEST_WHY
    return verdict.why


def seated(data, game):
    return Setup(game, data.draw(st.sampled_from(game.roster())), data.draw(st.integers(0, game.seats - 1)))


def check_booth(setup, draw, number):
    view = setup.game.view_at({"draw": draw, "number": number}, setup.seat)
    cutoff = setup.analysis.plan.cutoffs[draw - 1]
    why = assert_compares(setup, view, "keep", f"wins {FIGURE} and drawing again wins {FIGURE}", "keep", "redraw")
    held = read(r"keeping (\S+) wins", why)
    assert float(held) == pytest.approx(number, abs=5.01e-4)
    if len(coach.advise(setup, view).best) == 2:
        assert "exactly balances" in why
    else:
        bar = read(r"from the break-even (\d\.\d+)", setup.analysis.rule(view))
        assert float(bar) == pytest.approx(cutoff, abs=5.01e-4)
        assert bar != held
        assert (float(held) > float(bar)) == (number > cutoff)


def check_dice(setup, roll, face):
    def view_of(face):
        return setup.game.view_at({"roll": roll, "face": face}, setup.seat)

    def may_bank(face):
        return "bank" in coach.advise(setup, view_of(face)).best

    pattern = f"(?:pays|wins) {FIGURE} and rolling on (?:averages|wins) {FIGURE}"
    assert_compares(setup, view_of(face), "bank", pattern, "bank", "roll")
    rule = setup.analysis.rule(view_of(face))
    target = 1 if "bank any face" in rule else int(read(r"settle only for (?:an? )?(\d+)", rule))
    assert face < target or may_bank(face)
    assert may_bank(target)
    assert target == 1 or "roll" in coach.advise(setup, view_of(target - 1)).best


def check_pot(setup, pot, bet):
    game = setup.game
    view = game.view_at({"pot": pot}, setup.seat)
    advice = coach.advise(setup, view)
    assert_quotes(read(f"Betting {advice.action} wins {FIGURE}", advice.why), advice.worth, game.scale)
    if bet in advice.best:
        assert "no bet beats that" in coach.judge(setup, view, bet).why
    else:
        pattern = f"Betting {bet} wins {FIGURE} in 100, and betting {advice.action} wins {FIGURE}"
        assert_compares(setup, view, bet, pattern, bet, advice.action)


@sampled
@given(st.data(), st.builds(Booth, st.sampled_from([2, 3, 10]), st.sampled_from([2, 3, 10])))
@pytest.mark.slow
def test_booth(data, game):
    setup = seated(data, game)
    draw = data.draw(st.integers(1, game.draws - 1))
    close_calls = [setup.analysis.plan.cutoffs[draw - 1] + step for step in (0, 1e-7, -1e-5, 4e-4)]
    check_booth(setup, draw, data.draw(st.floats(0, 1) | st.sampled_from(close_calls)))


@sampled
@given(
    st.data(),
    st.builds(Dice, st.integers(2, 100), st.integers(2, 100), st.sampled_from([0, 0.004, 0.5, 2]))
    | st.builds(Dice, st.sampled_from([2, 6, 8, 100]), st.sampled_from([2, 6, 20]), mode=st.just("duel")),
)
@pytest.mark.slow
def test_dice(data, game):
    setup = seated(data, game)
    roll = data.draw(st.integers(1, game.rolls - 1))
    check_dice(setup, roll, data.draw(st.integers(1, game.sides) | st.just(setup.analysis.plan.rule[roll - 1].face)))


@sampled
@given(st.data(), st.sampled_from([Pot(), Pot(2, 3, 9), Pot(6, 20, 60)]))
@pytest.mark.slow
def test_pot(data, game):
    pot = data.draw(st.integers(2, game.target - 1))
    check_pot(seated(data, game), pot, str(data.draw(st.integers(1, pot))))


@pytest.mark.parametrize(
    ("check", "game", "position", "true", "planted"),
    [
        (check_booth, Booth(), (1, 0.3), "break-even 0.618", "break-even 0.628"),
        (check_booth, Booth(), (1, 0.3), "from the break-even 0.618", "only above 0.9"),
        (check_dice, Dice(), (1, 2), "settle only for", "hold out for"),
        (check_dice, Dice(), (5, 2), "for 4 or more", "for 5 or more"),
        (check_pot, Pot(), (20, "1"), "Betting 11 wins 73.0", "Betting 11 wins 74.0"),
        (check_pot, Pot(), (20, "1"), "betting 11 wins", "bet 11 takes"),
    ],
)
def test_a_wrong_or_reworded_sentence_is_caught(check, game, position, true, planted, monkeypatch):
    setup = Setup(game)
    check(setup, *position)
    explain = setup.analysis.explain
    rule = setup.analysis.rule
    monkeypatch.setattr(type(setup.analysis), "rule", lambda _, view: rule(view).replace(true, planted))
    monkeypatch.setattr(type(setup.analysis), "explain", lambda _, *asked: explain(*asked).replace(true, planted))
    with pytest.raises(AssertionError):
        check(setup, *position)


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
