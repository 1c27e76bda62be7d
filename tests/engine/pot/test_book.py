from fractions import Fraction

import numpy as np
import pytest

from engine.pot import book, chain, solver
from tests.support.book import assert_as_shipped

STANDARD_BETS = [
    *(1, 1, 2, 1, 4, 3, 2, 3, 8, 1, 10, 11, 8, 9, 6, 7, 6, 9, 7, 11, 20, 1, 22, 3, 2, 25, 26, 26, 24, 21),
    *(22, 21, 21, 25, 26, 15, 16, 15, 12, 13, 20, 21, 34, 35, 36, 37, 4, 3, 28, 1, 50, 1, 52, 53),
    *range(46, 52),
    *range(40, 55),
    *range(25, 49),
]
FEW_TABLES = [book.BookKey(2, 5), book.BookKey(3, 12), book.BookKey(4, 20), book.BookKey(3, 50)]


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.slow
def test_every_table_is_an_equilibrium(players):
    for target in range(5, 101):
        policy = book.equilibrium(players, target)
        assert policy.shape == (target, target)
        assert policy.min() >= 0, target
        assert np.array_equal(policy[1:, 1:], np.tril(policy)[1:, 1:]), target
        assert policy[1:, 1:].sum(axis=1) == pytest.approx(1, abs=1e-14), target
        assert chain.gap(policy, players) <= 1e-9, target


def test_the_standard_table_is_the_pure_equilibrium():
    assert np.array_equal(book.equilibrium(3, 100), chain.pure_policy(STANDARD_BETS))


def test_the_worth_of_each_opening_bet():
    worths = [
        *(0.7257490845, 0.5989620676, 0.712712624, 0.5989620676, 0.5989620676, 0.6675166167, 0.6663527195),
        *(0.6764044376, 0.6663527195, 0.5983166036, 0.729629832, 0.5807472592, 0.5860937762, 0.6436924146),
        *(0.7246261761, 0.5952268072, 0.6663527195, 0.6831941426, 0.7160297596, 0.3268891879),
    ]
    reply = chain.best_reply([book.equilibrium(3, 100)] * 3, 0)
    assert chain.bet_worths(reply.wins[1], 20) == pytest.approx(worths, abs=1e-9)


def exact_wins(bets):
    """{(mover, pot): seat 0's chance of winning} for three players, by eliminating one position at a time."""
    won, half = "won", Fraction(1, 2)
    equations = {}
    for pot, bet in bets.items():
        for mover in range(3):
            terms = equations[mover, pot] = {won: Fraction(0)}
            for after in (pot + bet, pot - bet):
                if after in bets:
                    terms[(mover + 1) % 3, after] = half
                elif after > 0 or mover != 0:
                    terms[won] += half
    for position in reversed(equations):
        terms = equations[position]
        leaves = 1 - terms.pop(position, 0)
        terms.update({name: share / leaves for name, share in terms.items()})
        for other in equations.values():
            if weight := other.pop(position, 0):
                other.update({name: other.get(name, 0) + weight * share for name, share in terms.items()})
    return {position: terms[won] for position, terms in equations.items()}


def test_the_standard_gap_is_exactly_zero_in_rational_arithmetic():
    """Every game ends, so if no single change of bet gains anything, no change of strategy does."""
    bets = dict(enumerate(book.equilibrium(3, 100)[1:].argmax(axis=1).tolist(), start=1))
    wins = exact_wins(bets)
    handover = [Fraction(0), *(wins[1, pot] for pot in bets), *[Fraction(1)] * 99]
    pots_with_ties = 0
    for pot in bets:
        worths = [(handover[pot + bet] + handover[pot - bet]) / 2 for bet in range(1, pot + 1)]
        assert max(worths) == worths[bets[pot] - 1] == wins[0, pot]
        pots_with_ties += worths.count(max(worths)) > 1
    assert pots_with_ties == 25

    alice, bob, carole = wins[0, 20], wins[2, 20], wins[1, 20]
    assert alice == Fraction(151953605065, 208261228361)
    assert bob == Fraction(162590260075, 208261228361)
    assert carole == Fraction(141602374609, 208261228361)
    assert alice + bob + carole - 2 == Fraction(461, 2423)


def test_the_logit_equilibrium():
    policy = book.logit_equilibrium()
    from_20 = [chain.win_chances([policy] * 3, seat)[0, 20] for seat in range(3)]
    assert from_20 == pytest.approx([0.7603066, 0.7755132, 0.6622115], abs=1e-7)
    assert policy[20, 15] == 1
    assert policy.min() >= 0
    assert policy[1:].sum(axis=1) == pytest.approx(1, abs=1e-14)
    assert chain.gap(policy, 3) <= 1e-9


def test_callers_cannot_change_the_book():
    with pytest.raises(ValueError, match="read-only"):
        book.equilibrium(3, 100)[20, 1] = 1


@pytest.mark.parametrize(("players", "target"), [(1, 50), (7, 50), (3, 4), (3, 101)])
def test_a_table_outside_the_book_names_the_range(players, target):
    assert not book.covers(players, target)
    with pytest.raises(ValueError, match="2 to 6 players and targets from 5 to 100"):
        book.equilibrium(players, target)


def build(path, interrupt_at=None, fresh=False, tables=FEW_TABLES):
    """The counts of finished tables that the build reported."""
    counts = []

    def on_progress(done, total):
        assert total == len(tables)
        counts.append(done)
        if done == interrupt_at:
            raise KeyboardInterrupt

    if interrupt_at is None:
        book.build(path, 2, on_progress, fresh, tables)
    else:
        with pytest.raises(KeyboardInterrupt):
            book.build(path, 2, on_progress, fresh, tables)
    return counts


@pytest.mark.slow
def test_an_interrupted_build_keeps_the_old_book_and_resumes(tmp_path):
    whole, resumed = tmp_path / "whole.jsonl", tmp_path / "resumed.jsonl"
    assert build(whole) == [0, 1, 2, 3, 4]
    resumed.write_text("the old book")
    assert build(resumed, interrupt_at=2) == [0, 1, 2]
    assert resumed.read_text() == "the old book"
    assert build(resumed) == [2, 3, 4]
    assert resumed.read_text() == whole.read_text()
    assert sorted(tmp_path.iterdir()) == [resumed, whole]


@pytest.mark.slow
def test_a_build_reproduces_the_shipped_lines(tmp_path):
    tables = [*FEW_TABLES[:3], book.BookKey(6, 6)]  # The last needs three restarts.
    build(tmp_path / "book.jsonl", tables=tables)
    assert_as_shipped(tmp_path / "book.jsonl", tables)


def test_resuming_trusts_only_whole_certified_lines(tmp_path):
    good = next(line for line in book.PATH.read_text().splitlines() if '"players":3,"target":12,' in line)
    small = '{"players":2,"target":5,"kind":"default","bets":%s}'
    bad = [small % "[1,1,1,1]", small % "[1,1]", small % "[1,9,1,1]", small % "null", "[]", "é", good[:-9]]
    (tmp_path / "book.jsonl.partial").write_text("\n".join([good, *bad]), encoding="utf-8")
    assert build(tmp_path / "book.jsonl", interrupt_at=1) == [1]
    assert (tmp_path / "book.jsonl.partial").read_text() == good + "\n"
    assert build(tmp_path / "book.jsonl", interrupt_at=0, fresh=True) == [0]


def test_an_uncertified_table_never_enters_the_book(monkeypatch):
    unfinished = solver.solve_table(3, 50, 0)
    monkeypatch.setattr(solver, "solve_table", lambda *_, **__: unfinished)
    with pytest.raises(book.BuildError, match="3 players with target 50"):
        book._solve(book.BookKey(3, 50))


def test_a_build_needs_a_worker(tmp_path):
    with pytest.raises(ValueError, match="at least 1 worker"):
        book.build(tmp_path / "book.jsonl", 0, print)
