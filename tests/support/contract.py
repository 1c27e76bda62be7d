"""What every game must satisfy, as plain functions of a game. Each tries every opponent on the roster."""

import json
import math
import random
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np
import pytest

from engine.coaching import coach
from engine.coaching.accuracy import Score
from engine.coaching.rounds import Round
from engine.core.deal import SeededDeal, WatchedDeal, pick
from engine.core.scale import TIE
from engine.core.setup import Setup
from engine.core.strategies import EQUILIBRIUM

MOST_STEPS = 5000
STANDARD_ERRORS = 4


def setups(game):
    return [Setup(game, opponents, seat) for opponents in game.roster() for seat in {0, game.seats - 1}]


def random_play(setup, seed, people=None, absent=0.0):
    """The round as dealt and after each person's move. A person is away for a move with chance `absent`."""
    rng, played = random.Random(seed), Round.begin(setup, str(seed), people)
    for _ in range(MOST_STEPS):
        yield played
        if played.over:
            return
        seat = rng.choice(played.to_move)
        if rng.random() < absent:
            played = played.stand_in(seat)
        else:
            played = played.decide(seat, rng.choice(setup.game.actions(played.view(seat))), hinted=rng.random() < 0.2)
    raise AssertionError(f"Round {seed} of {setup} did not end.")


def finished(setup, seed, people=None, absent=0.0):
    *_, last = random_play(setup, seed, people, absent)
    return last


def decisions(setup, seeds):
    """The views in which the setup's seat had to move."""
    return [played.view(setup.seat) for seed in seeds for played in random_play(setup, seed) if not played.over]


def assert_mean(samples, exact):
    error = np.std(samples, ddof=1) / math.sqrt(len(samples))
    # A sample may hold too few of a rare outcome, and then its own spread is too small.
    assert abs(np.mean(samples) - exact) <= STANDARD_ERRORS * (error + 1 / len(samples))


def check_legal_play_ends(game):
    for setup in setups(game):
        for seed in range(3):
            for played in random_play(setup, seed, tuple(range(game.seats))):
                for seat in range(game.seats):
                    view = played.view(seat)
                    actions = game.actions(view)
                    assert bool(actions) == (seat in played.to_move)
                    if actions:
                        chances = game.choose(setup.opponents, view)
                        assert set(chances) <= set(actions) == set(played.setup_for(seat).analysis.values(view))
                        assert min(chances.values()) > 0
                        assert sum(chances.values()) == pytest.approx(1)
                        assert game.read_action(view, f" {actions[-1].upper()} ") == actions[-1]
            payoffs = game.payoffs(played.state)
            assert len(payoffs) == game.seats
            assert not game.zero_sum or sum(payoffs) == pytest.approx(sum(game.worths((EQUILIBRIUM,) * game.seats)))


def check_moves_out_of_turn_are_refused(game):
    setup = Setup(game)
    with pytest.raises(ValueError, match="cannot play"):
        Round.begin(setup, "seed").decide(0, "cheat")
    with pytest.raises(ValueError, match="cannot move"):
        finished(setup, 0).stand_in(0)


def check_the_ledger_balances(game):
    everyone = tuple(range(game.seats))
    for setup in setups(game):
        for seed, (people, absent) in enumerate([(None, 0), (None, 0.4), (everyone, 0), (everyone[-2:], 0.4)] * 2):
            played = finished(setup, seed, people, absent)
            for seat in played.people:
                ledger = played.ledger(seat)
                slack = TIE * game.scale.span * (1 + played.step(seat))
                assert ledger.start + ledger.luck - ledger.cost == pytest.approx(ledger.result, abs=slack)
                assert ledger.result == game.payoffs(played.state)[seat]
                assert ledger.cost >= 0


def check_rounds_survive_json(game):
    for seed, setup in enumerate(setups(game)):
        for people in (None, tuple(range(game.seats))):
            for played in list(random_play(setup, seed, people, absent=0.2))[-4:]:
                assert Round.from_json(setup, played.seed, json.loads(json.dumps(played.to_json()))) == played


@dataclass
class QuickDeal:
    rng: random.Random

    def draw(self, chance):
        return self.rng.random()


def plain_rounds(game, choose, moves, rng):
    """The payoffs of rounds played by the rules alone, until about that many moves are made."""
    deal = QuickDeal(rng)
    while moves > 0:
        state = game.start(deal)
        moves -= 1
        while seats := game.to_move(state):
            state = game.play(state, seats[0], choose(seats[0], game.view(state, seats[0])), deal)
            moves -= 1
        yield game.payoffs(state)


def lineups(game):
    return [(strategy, *[EQUILIBRIUM] * (game.seats - 1)) for strategy in game.roster()]


def check_simulation_agrees_with_worths(game, moves=24_000):
    """For each lineup, and for all together, where a standard game is held to about 2.5 wins in 100."""
    rng = random.Random(1)

    def surprises(lineup):
        def choose(seat, view):
            return pick(game.choose(lineup[seat], view), rng.random())

        return np.array(list(plain_rounds(game, choose, moves // len(game.roster()), rng))) - game.worths(lineup)

    each = [surprises(lineup) for lineup in lineups(game)]
    for rounds in (*each, np.concatenate(each)):
        for of_one_seat in rounds.T:
            assert_mean(of_one_seat, 0)


def check_the_simulator_agrees_with_worths(game):
    """Where a game has a fast simulator, each worth is held to well under 1 win in 100."""
    for lineup in lineups(game):
        simulator = game.simulator(lineup)
        rounds = min(150_000, int(1_000_000 / simulator.moves_per_round))
        for samples, exact in zip(simulator.play(rounds, np.random.default_rng(1)), game.worths(lineup), strict=True):
            assert_mean(samples, exact)


def check_luck_averages_zero(game, moves=4000):
    """Luck is the result, less the worth at the start, plus what each decision cost."""
    rng = random.Random(2)
    for setup in (Setup(game), setups(game)[-1]):
        assert_mean(list(_luck_of_random_play(setup, moves, rng)), 0)


def _luck_of_random_play(setup, moves, rng):
    costs = []

    def choose(seat, view):
        if seat != setup.seat:
            return pick(setup.game.choose(setup.opponents, view), rng.random())
        values = setup.analysis.values(view)
        action = rng.choice(list(values))
        costs.append(max(values.values()) - values[action])
        return action

    for payoffs in plain_rounds(setup.game, choose, moves, rng):
        yield payoffs[setup.seat] - setup.analysis.start_worth + sum(costs)
        costs.clear()


def check_the_coach_plays_a_best_reply(game):
    assert game.gap(EQUILIBRIUM) <= TIE
    for setup in setups(game):
        for strategy in game.roster():
            lineup = tuple(strategy if seat == setup.seat else setup.opponents for seat in range(game.seats))
            gain = setup.analysis.start_worth - game.worths(lineup)[setup.seat]
            assert gain >= -TIE
            if strategy == setup.opponents:
                assert gain <= game.gap(strategy) + TIE


def check_positions_stand_for_views(game):
    for setup in setups(game):
        for view in decisions(setup, range(2)):
            position = game.position(view)
            assert game.read_position({name: repr(value) for name, value in position.items()}) == position
            staged = game.view(game.start_at(position, setup.seat, SeededDeal("seed")), setup.seat)
            for same in (game.view_at(position, setup.seat), staged):
                assert setup.analysis.values(same) == setup.analysis.values(view)


def check_ties_are_best_and_forced_moves_count_nowhere(game):
    for setup in setups(game):
        for view in decisions(setup, range(2))[:6]:
            values = setup.analysis.values(view)
            top = max(values.values())
            tied = tuple(action for action in values if top - values[action] <= TIE * game.scale.span)
            for action in {*tied[:3], tied[-1], min(values, key=values.get)}:
                verdict = coach.judge(setup, view, action)
                assert verdict.best == tied
                assert verdict.cost == (0 if action in tied else pytest.approx(top - values[action]))
                assert (verdict.grade == "forced") == (len(tied) == len(values)) == (verdict.score == Score())
                assert (verdict.grade in ("best", "forced")) == (action in tied)
                assert coach.judge(setup, view, action, hinted=True).score == Score()


def check_draws_depend_on_no_decision(game):
    """However a seed is played, a label always means the same draw, and no round uses a label twice."""
    drawn = {}
    for style in range(12):
        rng, deal = random.Random(style), WatchedDeal(SeededDeal("one seed"))
        with patch.object(WatchedDeal, "draw", autospec=True, side_effect=WatchedDeal.draw) as draw:
            state = game.start(deal)
            while seats := game.to_move(state):
                seat = rng.choice(seats)
                state = game.play(state, seat, rng.choice(game.actions(game.view(state, seat))), deal)
        assert draw.call_count == len(deal.draws)
        for seat in range(game.seats):
            own = [(chance, value) for chance, value in deal.draws.items() if _owner(chance.label)[0] == seat]
            for index, event in enumerate(own):
                assert drawn.setdefault((seat, index), event) == event
    assert drawn


def _owner(label):
    """The seat, from 0, and the turn, from 1, in a label such as "seat 2 roll 3"."""
    _, seat, _, turn = label.split()
    return int(seat) - 1, int(turn)


def own_draws_only(seat, step, owner, turn):
    """Whether `seat`, having made `step` moves, may know what `owner` drew on `turn`."""
    return owner == seat and turn <= step + 1


def _redealt(seat, step, may_know):
    """Inside this, every draw that the seat may not know comes from another seed."""

    class Redealt(SeededDeal):
        def draw(self, chance):
            owner, turn = _owner(chance.label)
            own_choice = " choice " in chance.label and owner == seat
            known = own_choice or may_know(seat, step, owner, turn)
            return SeededDeal(self.seed if known else f"not {self.seed}").draw(chance)

    return patch("engine.coaching.rounds.SeededDeal", Redealt)


def _all_that_shows(played, seat):
    setup, view = played.setup, played.view(seat)
    action = setup.game.actions(view)[-1]
    hints = [coach.hint(setup, view, level) for level in (1, 2)]
    choices = [setup.game.choose(strategy, view) for strategy in setup.game.roster()]
    return view, coach.judge(setup, view, action), hints, setup.analysis.pictures(view, action), choices


def check_nobody_peeks(game, may_know=own_draws_only):
    """Change every draw that a seat may not know, and its view, coaching and computer's moves stay the same."""
    for seed, setup in enumerate(setups(game) * 2):
        seat = setup.seat
        for step, played in enumerate(list(random_play(setup, seed))[:-1][:3]):
            with _redealt(seat, step, may_know):
                twin = Round.begin(setup, played.seed)
                for verdict in played.verdicts(seat):
                    twin = twin.decide(seat, verdict.action)
                twins_move = _computers_move(twin, seat)
            assert _all_that_shows(twin, seat) == _all_that_shows(played, seat)
            assert twins_move == _computers_move(played, seat)


def _computers_move(played, seat):
    return played.stand_in(seat).moves[len(played.moves)].action


CHECKS = (
    check_legal_play_ends,
    check_moves_out_of_turn_are_refused,
    check_the_ledger_balances,
    check_rounds_survive_json,
    check_simulation_agrees_with_worths,
    check_the_simulator_agrees_with_worths,
    check_luck_averages_zero,
    check_the_coach_plays_a_best_reply,
    check_positions_stand_for_views,
    check_ties_are_best_and_forced_moves_count_nowhere,
    check_draws_depend_on_no_decision,
)
"""All but `check_nobody_peeks`, which must be told what a seat may know if that is more than its own draws."""
