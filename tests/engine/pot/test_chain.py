import itertools

import numpy as np
import pytest

from engine.pot import chain

RULES = {
    "all-but-one": lambda pot: max(pot - 1, 1),
    "finish-from-51": lambda pot: 100 - pot if pot >= 51 else max(pot - 1, 1),
    "finish-from-67": lambda pot: 100 - pot if pot >= 67 else max(pot - 1, 1),
    "leave-two": lambda pot: max(pot - 2, 1),
    "minimum": lambda pot: 1,
}


def rule(name, target=100):
    return chain.pure_policy([RULES[name](pot) for pot in range(1, target)])


def random_policies(players, target, seed):
    policies = np.tril(np.random.default_rng(seed).random((players, target, target)) ** 3)
    policies[:, :, 0] = 0
    policies[:, 1:] /= policies[:, 1:].sum(axis=2, keepdims=True)
    return list(policies)


def play_out(policies, mover, pot):
    """Each seat's chance of losing, and of all winning, by pushing every game forward a toss at a time."""
    players, target = len(policies), len(policies[0])
    live, loses, all_win = {pot: 1.0}, [0.0] * players, 0.0
    while sum(live.values()) > 1e-14:
        following = dict.fromkeys(range(1, target), 0.0)
        for chips, chance in live.items():
            for bet, sign in itertools.product(range(1, chips + 1), (1, -1)):
                share, after = chance * policies[mover][chips, bet] / 2, chips + sign * bet
                if after == 0:
                    loses[mover] += share
                elif after >= target:
                    all_win += share
                else:
                    following[after] += share
        live, mover = following, (mover + 1) % players
    return loses, all_win


def every_pure_policy(target):
    return [chain.pure_policy(bets) for bets in itertools.product(*(range(1, pot + 1) for pot in range(1, target)))]


def everyone_wins(policies):
    """At most one seat loses, so this is what the seats' chances of losing leave."""
    return 1 - sum(1 - chain.win_chances(policies, seat) for seat in range(len(policies)))


@pytest.mark.parametrize(("players", "target"), [(2, 5), (3, 7), (4, 6)])
def test_chances_match_playing_every_game_out(players, target):
    policies = random_policies(players, target, seed=players)
    wins = np.array([chain.win_chances(policies, seat) for seat in range(players)])
    together = everyone_wins(policies)
    for mover, pot in itertools.product(range(players), range(1, target)):
        loses, all_win = play_out(policies, mover, pot)
        assert 1 - wins[:, mover, pot] == pytest.approx(loses, abs=1e-12)
        assert together[mover, pot] == pytest.approx(all_win, abs=1e-12)


def test_the_end_columns_say_who_won():
    policies = random_policies(3, 6, seed=0)
    for wins in (chain.win_chances(policies, 2), chain.best_reply(policies, 2).wins):
        assert wins.shape == (3, 7)
        assert wins[:, 0].tolist() == [0, 1, 1]
        assert wins[:, 6].tolist() == [1, 1, 1]
    assert everyone_wins(policies)[:, [0, 6]].tolist() == [[0, 1]] * 3


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (3, 1), (5, 4)])
def test_best_reply_matches_trying_every_pure_policy(players, seat):
    policies = random_policies(players, 6, seed=seat)

    def wins_with(own):
        return chain.win_chances([*policies[:seat], own, *policies[seat + 1 :]], seat)

    reply = chain.best_reply(policies, seat)
    assert reply.wins == pytest.approx(np.max([wins_with(own) for own in every_pure_policy(6)], axis=0), abs=1e-12)
    assert reply.wins == pytest.approx(wins_with(reply.policy), abs=1e-12)


def test_gap_matches_trying_every_pure_policy():
    policy = random_policies(1, 6, seed=5)[0]
    best = np.max([chain.win_chances([own, policy, policy], 0) for own in every_pure_policy(6)], axis=0)
    assert chain.gap(policy, 3) == pytest.approx((best - chain.win_chances([policy] * 3, 0)).max(), abs=1e-12)


@pytest.mark.parametrize(("name", "players"), [("minimum", 6), ("all-but-one", 3), ("leave-two", 2)])
def test_best_reply_makes_the_smallest_of_the_best_bets(name, players):
    reply = chain.best_reply([rule(name)] * players, players - 1)
    for pot in range(1, 100):
        worths = chain.bet_worths(reply.wins[0], pot)
        assert worths.max() == pytest.approx(reply.wins[players - 1, pot], abs=1e-12)
        assert reply.policy[pot, 1 + np.flatnonzero(worths >= worths.max() - 1e-12)[0]] == 1


def test_a_bet_is_worth_the_midpoint_of_its_two_pots():
    handover = np.array([0.0, 0.5, 0.25, 0.75, 0.625, 1.0])
    assert chain.bet_worths(handover, 3).tolist() == [0.4375, 0.75, 0.5]


@pytest.mark.parametrize(
    ("name", "from_20", "all_win", "gap"),
    [
        ("all-but-one", [0.776346, 0.607239, 0.748198], 0.131783, 0.08017),
        ("finish-from-51", [0.840405, 0.608292, 0.751303], 0.2, 0.121456),
        ("finish-from-67", [0.842648, 0.582941, 0.76821], 0.193798, 0.121793),
        ("leave-two", [0.735229, 0.735229, 0.668003], 0.138462, 0.03684),
        ("minimum", [0.733333, 0.733333, 0.733333], 0.2, 0.198921),
    ],
)
def test_rules_of_thumb(name, from_20, all_win, gap):
    policies = [rule(name)] * 3
    assert [chain.win_chances(policies, seat)[0, 20] for seat in range(3)] == pytest.approx(from_20, abs=1e-6)
    assert everyone_wins(policies)[0, 20] == pytest.approx(all_win, abs=1e-6)
    assert chain.gap(policies[0], 3) == pytest.approx(gap, abs=1e-6)


def test_another_bet_beats_the_67_rule_at_55_pots():
    wins = chain.win_chances([rule("finish-from-67")] * 3, 0)
    assert sum(chain.bet_worths(wins[1], pot).max() > wins[0, pot] + 1e-9 for pot in range(1, 100)) == 55


@pytest.mark.parametrize(
    ("name", "pot", "numerators", "denominator"),
    [
        ("all-but-one", 1, [11, 27, 24], 31),
        ("all-but-one", 2, [23, 17, 22], 31),
        ("all-but-one", 20, [23, 17, 22], 31),
        ("leave-two", 1, [5, 11, 10], 13),
        ("leave-two", 2, [9, 7, 10], 13),
        ("leave-two", 3, [9, 9, 8], 13),
        ("leave-two", 20, [9, 9, 8], 13),
    ],
)
def test_fractions_of_the_game_with_no_target(name, pot, numerators, denominator):
    """With no target, all large pots are alike. So a game that reaches one goes on as if from a pot of 20."""
    policies = [rule(name, 30)] * 3
    loses = np.array([1 - chain.win_chances(policies, seat)[0, 1:-1] for seat in range(3)]).T
    moves = chain.transitions(policies[0])
    one_move = np.kron(np.roll(np.eye(3), 1, axis=1), moves[1:-1, 1:-1])
    # arrivals[pot − 1, seat]: the chance of reaching the target with that seat next to move.
    exits = np.kron(np.roll(np.eye(3), 1, axis=1), moves[1:-1, -1:])
    arrivals = np.linalg.solve(np.eye(len(one_move)) - one_move, exits)[:29]

    def by_rotation(chances):
        return sum(chance * np.roll(np.eye(3), seat, axis=0) for seat, chance in enumerate(chances))

    from_large = np.linalg.solve(np.eye(3) - by_rotation(arrivals[19]), loses[19])
    wins = 1 - loses[pot - 1] - by_rotation(arrivals[pot - 1]) @ from_large
    assert wins * denominator == pytest.approx(numerators, abs=1e-10)


@pytest.mark.parametrize("bets", [[1, 3, 1], [1, 0, 1], [1, -1, 1]])
def test_an_illegal_bet_is_refused(bets):
    with pytest.raises(ValueError, match="pot of 2 must be from 1 to 2"):
        chain.pure_policy(bets)
