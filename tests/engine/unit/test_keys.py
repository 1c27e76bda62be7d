"""Each key is checked from the numbers that its sheet prints, by another route than the engine's."""

import re
from fractions import Fraction
from itertools import product
from statistics import mean

import pytest

from engine.unit.worksheet import Numbers, Version
from engine.unit.worksheets import WORKSHEETS
from tests.support import by_hand

DIE = range(1, 7)


def sheets(key, seeds=8):
    return [WORKSHEETS[key](Numbers(str(seed), version)) for seed in range(seeds) for version in Version]


def figures(text):
    found = re.findall(r"-?\d+(?:\.\d+)?(?:/\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text).replace("−", "-"))
    return [Fraction(figure) for figure in found]


def cells(table):
    return [[figures(cell)[0] for cell in row[1:]] for row in table.rows]


def assert_solved(exercise, sides, rolls, fee=0):
    rule, worth = by_hand.best_rule(sides, rolls, fee)
    *faces, price = figures(exercise.answer)
    assert tuple(faces) == rule
    assert abs(price - worth) <= Fraction(1, 200)


@pytest.mark.parametrize("key", WORKSHEETS)
def test_a_seed_fixes_the_sheet_and_its_versions_differ(key):
    made = sheets(key, 4)
    assert made == sheets(key, 4)
    assert len({repr(sheet) for sheet in made}) >= 6
    for first, second in zip(made[::2], made[1::2], strict=True):
        same = [one == other for one, other in zip(first.exercises, second.exercises, strict=True)]
        assert sum(same) <= 1


def test_fair_prices():
    for sheet in sheets("fair-price"):
        one_roll, stall, prizes, two_dice, two_rolls = sheet.exercises
        sides, _per_spot = figures(one_roll.prompt)
        faces = range(1, int(sides) + 1)
        assert figures(one_roll.answer) == [mean(map(Fraction, faces))]
        price, goes = figures(stall.prompt)
        assert figures(stall.answer) == [goes * mean(price - face for face in faces)]
        big, _, small, *_ = figures(prizes.prompt)
        assert figures(prizes.answer) == [(big + 2 * small) / 6]
        assert cells(prizes.filled) == [[Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]]
        price, total = figures(two_dice.prompt)
        (prize,) = figures(two_dice.answer)
        assert sum(prize * (sum(dice) == total) - price for dice in product(DIE, DIE)) == 0
        assert_solved(two_rolls, int(sides), 2)


def test_large_numbers():
    for sheet in sheets("large-numbers", 4):
        table, trust, expected, drought, skill = sheet.exercises
        hits, shares = cells(table.filled)
        assert shares == [hit / figures(rolls)[0] for hit, rolls in zip(hits, table.table.columns[1:], strict=True)]
        assert figures(trust.answer) == shares[-1:]
        sides, rolls, lowest = figures(expected.prompt)
        assert figures(expected.answer) == [sum(rolls / sides for face in range(1, int(sides) + 1) if face >= lowest)]
        rolls = int(figures(drought.prompt)[1])
        assert figures(drought.answer) == [round(Fraction(5**rolls, 6**rolls), 3), Fraction(1, 6)]
        (games,) = figures(skill.answer)
        assert float(games) ** -0.5 == pytest.approx(0.5 - figures(skill.prompt)[0], rel=0.01)


def test_backward_induction():
    for sheet in sheets("backward-induction"):
        tree, position, whole, with_fee = sheet.exercises
        sides = int(figures(sheet.rules)[0])
        last_two = by_hand.best_rule(sides, 2)[1]
        assert abs(figures(tree.answer)[0] - last_two) <= Fraction(1, 200)
        assert position.answer == ("Bank" if figures(position.prompt)[0] > last_two else "Roll on")
        assert_solved(whole, sides, 3)
        assert_solved(with_fee, sides, 2, figures(with_fee.prompt)[0])


def test_payoff_matrices():
    for sheet in sheets("payoff-matrix"):
        matrix, response, dominated, nash, keep = sheet.exercises
        cutoffs = [figures(column)[0] for column in matrix.table.columns[1:]]
        wins = {(own, rival): by_hand.booth(own, rival) for own in cutoffs for rival in cutoffs}
        assert cells(matrix.filled) == [[wins[own, rival] for rival in cutoffs] for own in cutoffs]
        (rival,) = figures(response.prompt)
        top = max(wins[own, rival] for own in cutoffs)
        assert figures(response.answer) == [own for own in cutoffs if wins[own, rival] == top]
        beaten = [own for own in cutoffs if any(all(wins[by, at] > wins[own, at] for at in cutoffs) for by in cutoffs)]
        assert figures(dominated.answer) == beaten != []
        assert figures(nash.answer) == [own for own in cutoffs if all(wins[own, at] >= 50 for at in cutoffs)]
        rival, fresh, _, held, _ = figures(keep.prompt)
        assert fresh == by_hand.booth(0, rival)
        keeping = rival * held + max(0, held - rival)
        assert keep.answer == ("Keep" if 100 * keeping > fresh else "Draw again")


def test_mixed_strategies():
    rules = ((10, 10), (10, 9), (11, 9))
    margins = [[round(100_000 * by_hand.duel(13, own, rival)) - 50_000 for rival in rules] for own in rules]
    for sheet in sheets("mixed-strategies"):
        circle, reply, penalty, other = sheet.exercises
        assert cells(circle.table) == margins
        gains = [sum(map(Fraction.__mul__, figures(reply.prompt), row)) for row in margins]
        assert [figures(step.sum)[-1] for step in reply.working] == gains
        assert [name for name, gain in zip("ABC", gains, strict=True) if gain == max(gains)] == [reply.answer[-2]]
        left, value, _ = figures(penalty.answer)
        assert 0 < left < 1
        for kicked_left, kicked_right in zip(*cells(penalty.table), strict=True):
            assert round(left * kicked_left + (1 - left) * kicked_right, 1) == value
        first, second, third = figures(other.prompt)
        x, y, z = figures(other.answer)
        assert (first * y - third * z, second * z - first * x, third * x - second * y, x + y + z) == (0, 0, 0, 1)


def test_cooperation():
    for sheet in sheets("cooperation", 5):
        ruled, changed, claim, equilibria, pact = sheet.exercises
        for lap in (ruled, changed):
            back = by_hand.pots_back(*figures(lap.prompt)[1:3])
            assert figures(lap.working[0].words) == back
            assert figures(lap.answer) == [back.count(1)]
        assert figures(changed.answer) < figures(ruled.answer)
        _, by_rule, _, by_change = figures(claim.working[0].words)
        assert by_change > by_rule
        first, second = cells(equilibria.table)
        *preferred, all_win = figures(equilibria.answer)
        assert [(first, second)[int(place) - 1][seat] for seat, place in enumerate(preferred)] == list(
            map(max, first, second)
        )
        assert all(map(Fraction.__ne__, first, second))
        assert all_win == sum(first) - 200
        assert figures(pact.answer) == figures(sheet.rules)[1:2]
