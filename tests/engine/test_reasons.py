"""The booth's and the dice's reasons are true, point the way of the worths, and keep the general rule back."""

import re
from collections import Counter

import numpy as np
import pytest

from engine.booth.table import keep_chance
from tests.support.choices import BOOTHS, DICE, booth_choices, dice_choices, name, views

FIGURE = r"((?:under |over )?\$?[\d.]*\d)"
TRADE_OFF = re.compile(rf"weigh {FIGURE} gains of about {FIGURE}.* against {FIGURE} losses of {FIGURE}")
ODDS = re.compile(rf"(none is higher|no higher|lower|higher) {FIGURE} times in 100")
BELOW = re.compile(rf"ends below it {FIGURE} times in 100(?:, not {FIGURE}|, and all (\d+) must)?\.")
GRID = (np.arange(10_000) + 0.5) / 10_000


def read(figure):
    return float(re.sub(r"[^\d.]", "", figure))


def assert_about(figure, true):
    if figure.startswith(("under", "over")):
        assert (true < read(figure)) == figure.startswith("under")
    else:
        assert read(figure) == pytest.approx(true, abs=0.55 * 10 ** -len(figure.partition(".")[2]))


def check(why, endings, none_higher, lead, factor):
    """`endings` has the chance of each change that going on can bring. `lead` is what going on gains in all."""
    assert len(why) <= 180
    assert not re.search(r"\byour?\b", why)
    chances, changes = endings
    if found := TRADE_OFF.search(why):
        up, gain, down, loss = found.groups()
        for chance, size, side in ((up, gain, changes), (down, loss, -changes)):
            counted = side > 1e-30
            assert_about(chance, 100 * chances[counted].sum())
            assert_about(size, factor * np.average(side[counted], weights=chances[counted]))
        assert (read(up) * read(gain) > read(down) * read(loss)) == (lead > 0)
    elif found := ODDS.search(why):
        assert (found[1] == "higher") == (lead > 0)
        assert_about(found[2], 100 * (1 - none_higher if lead > 0 else none_higher))
        assert read(found[2]) >= 50
    else:
        assert "balances" in why
        assert abs(lead) <= 0.06 * np.abs(changes) @ chances + 1e-9


def check_close_call(why, found, below, number, rivals):
    assert len(why) <= 180
    assert not re.search(r"\byour?\b", why)
    assert_about(found[1], 100 * below)
    assert int(found[3] or 1) == rivals
    if found[2]:
        assert_about(found[2], 100 * number)
        assert read(found[1]) < read(found[2])


def final_numbers(keeps):
    """The chance of ending on each number of the grid, from the chance of keeping it on each draw but the last."""
    ends = np.zeros(len(GRID))
    for kept in (*keeps, 1):
        ends += (1 - ends.sum()) * kept / len(GRID)
    return ends


@pytest.mark.parametrize("setup", BOOTHS, ids=name)
def test_booth_reasons_are_true(setup):
    game = setup.game
    rival = final_numbers(np.array([keep_chance(row, x) for x in GRID]) for row in game.table(setup.opponents))
    wins = (rival.cumsum() - rival / 2) ** (game.players - 1)
    for draw, number, view in booth_choices(setup):
        why = setup.analysis.explain(view, "keep")
        values = setup.analysis.values(view)
        left = game.draws - draw
        own = final_numbers(cutoff <= GRID for cutoff in setup.analysis.plan.cutoffs[draw:])
        changes = wins - np.interp(number, GRID, wins)
        lead = values["redraw"] - values["keep"]
        assert not TRADE_OFF.search(why)
        if found := BELOW.search(why):
            check_close_call(why, found, np.interp(number, GRID, rival.cumsum() - rival / 2), number, game.players - 1)
            assert why.endswith(("beat that.", "beats that.")) == (lead > 0)
        else:
            check(why, (own, changes), number**left, lead, 100)
        assert (f"{left} more draws" in why) == (left > 1)


def dice_endings(setup, roll, face):
    """Plays on by the exact worths, one roll at a time."""
    game = setup.game

    def values(roll, face):
        return setup.analysis.values(game.view_at({"roll": roll, "face": face}, 0))

    ends = Counter()
    for later in range(roll + 1, game.rolls + 1):
        reach = 1 - ends.total()
        for rolled in range(1, game.sides + 1):
            worths = values(later, rolled)
            if worths["bank"] >= max(worths.values()) - 1e-13:
                change = worths["bank"] - values(roll, face)["bank"] - game.cost * (later - roll)
                ends[round(change, 12)] += reach / game.sides
    return np.array(list(ends.values())), np.array(list(ends))


@pytest.mark.parametrize("setup", DICE, ids=name)
@pytest.mark.slow
def test_dice_reasons_are_true(setup):
    game = setup.game
    for roll, face, view in dice_choices(setup):
        why = setup.analysis.explain(view, "bank")
        values = setup.analysis.values(view)
        lead = values["roll"] - values["bank"]
        if "top face" in why or "eats up" in why:
            assert face + game.cost >= game.sides
            assert lead < 0
        elif found := re.search(r"(\d+) faces? \w+ higher, against (\d+) lower", why):
            assert (roll, int(found[1]), int(found[2])) == (game.rolls - 1, game.sides - face, face - 1)
            assert (lead > 0) == (int(found[1]) > int(found[2]) and "tips it" not in why)
        else:
            none_higher = (face / game.sides) ** (game.rolls - roll)
            check(why, dice_endings(setup, roll, face), none_higher, lead, game.scale.factor)


@pytest.mark.parametrize("setup", BOOTHS + DICE, ids=name)
@pytest.mark.slow
def test_only_the_rule_gives_the_rule_away(setup):
    analysis = setup.analysis
    for view in views(setup):
        (chart,) = analysis.bare_pictures(view, "")
        bare = [analysis.explain(view, ""), analysis.nudge(view), chart.summary, *(line.name for line in chart.series)]
        secrets = [f"{cutoff:.3f}" for cutoff in getattr(analysis.plan, "cutoffs", ())]
        secrets += ["break-even", "settle", "or more", "any face", "cross"]
        assert not [secret for secret in secrets for words in bare if secret in words]
        assert any(secret in analysis.rule(view) for secret in secrets)
        assert not re.search("break-even|settle only|cutoff", str(analysis.work_out(view, "")))


@pytest.mark.parametrize("setup", BOOTHS + DICE, ids=name)
def test_the_bare_picture_shows_this_position_alone_and_its_areas_are_the_worths(setup):
    for view in views(setup):
        stop, go_on = setup.analysis.values(view).values()
        line, *blocks = setup.analysis.bare_pictures(view, "")[0].series
        assert line.points == ((0, stop), (1, stop))
        areas = [(right - left) * (height - base) for (left, base), _, (right, height), _ in (b.points for b in blocks)]
        assert sum(areas) == pytest.approx(go_on - stop, abs=1e-9)


def test_the_standard_dice_never_name_the_price_of_the_game():
    setup = DICE[0]
    for view in views(setup):
        assert "5.27" not in f"{setup.analysis.explain(view, '')} {setup.analysis.work_out(view, '')}"
