"""Runs: skill decides them, luck does not, and what follows a picked deal is fair."""

import hashlib
import hmac
import json
import math
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.coaching import coach
from engine.coaching.accuracy import SLOPPINESS
from engine.core.deal import SeededDeal
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.attempt import Attempt, Call
from engine.teaching.protocol import Teaching
from engine.teaching.run import Ending, Ruling, Run
from engine.teaching.run_course import Tier
from engine.teaching.run_deals import options_at
from tests.support.runners import PLAYERS, blurred, calls_made, count_the_lap, following, guess, wins

every_game = pytest.mark.parametrize("game", PLAYERS)
every_tier = pytest.mark.parametrize("tier", Tier)
best = blurred(0)


def worst(setup, view, _):
    values = setup.analysis.values(view)
    return min(values, key=values.get)


@cache
def begun(game, tier, index=0):
    return Run.begin(GAMES[game], tier, f"test {index}")


def some_runs(game, tier):
    return [begun(game, tier, index) for index in range(6)]


def steps(run, player):
    random = Random(run.attempt.problem_set.seed)
    while not run.ending:
        attempt = run.attempt
        if attempt.to_move:
            run = run.after(attempt.answer(player(run.stage.setup, attempt.current.view, random)))
        else:
            run = run.after(attempt.go_on())
        yield run


def played(run, player):
    *_, last = steps(run, player)
    return last


def first_position(dealt):
    game = dealt.setup.game
    return game.position(game.view(game.start(SeededDeal(dealt.seed)), 0))


@every_game
@every_tier
@pytest.mark.slow
def test_best_play_wins_with_every_life(game, tier):
    run = played(begun(game, tier), best)
    assert (run.ending, run.lives, run.fatal) == (Ending.WON, 3, None)
    assert all(map(run.cleared, run.stages))
    assert all(wins(other, best) for other in some_runs(game, tier))


@every_game
def test_a_round_lost_to_luck_costs_no_life(game):
    def just_lost(run):
        in_hand = run.attempt.current
        return in_hand.over and in_hand.round.worth(0) == 0

    unlucky = [run for run in steps(begun(game, Tier.PRO), best) if just_lost(run)]
    assert {run.lives for run in unlucky} == {3}


@every_game
@every_tier
@pytest.mark.slow
def test_guessing_almost_never_wins(game, tier):
    def guesser(number):
        random = Random(number)
        return lambda setup, view, _: guess(setup, view, random)

    assert sum(wins(run, guesser(number)) for run in some_runs(game, tier) for number in range(10)) <= 1


@pytest.mark.parametrize(
    ("game", "strategy"),
    [("booth", "never-redraws"), ("booth", "cutoff-1"), ("dice", "bank-1"), ("pot", "minimum"), ("pot", "all-but-one")],
)
def test_one_answer_does_not_get_through_the_easiest_tier(game, strategy):
    assert not any(wins(run, following(strategy)) for run in some_runs(game, Tier.ROOKIE))


@every_tier
def test_counting_the_lap_wins_the_pot(tier):
    assert all(wins(run, count_the_lap) for run in some_runs("pot", tier))


@every_game
def test_each_tier_takes_more_lives_from_the_same_player(game):
    def chance_of_a_bad_call(setup, position, stakes):
        shares = coach.cost_shares(setup.analysis.values(setup.game.view_at(position, 0)), setup.game.scale)
        odds = {action: math.exp(-share / SLOPPINESS) for action, share in shares.items()}
        return sum(odds[action] for action in options_at(setup, position, stakes).bad) / sum(odds.values())

    def lives_taken(tier):
        stakes = GAMES[game].course.stakes[tier]
        calls = [call for run in some_runs(game, tier) for call in calls_made(run, best)]
        return sum(chance_of_a_bad_call(setup, position, stakes) for setup, position, _ in calls)

    assert lives_taken(Tier.ROOKIE) < lives_taken(Tier.PRO) < lives_taken(Tier.LEGEND)


@every_game
def test_simulated_players_meet_what_a_real_one_does(game):
    run = begun(game, Tier.PRO)
    real = played(run, guess)
    calls = [(call.verdict.position, call.verdict.action) for call in real.attempt.calls]
    assert calls == [(position, action) for _, position, action in calls_made(run, guess)][: len(calls)]
    assert real.won == wins(run, guess)


@every_game
def test_the_third_bad_call_ends_the_run_and_names_a_lesson_step(game):
    history = list(steps(begun(game, Tier.ROOKIE), worst))
    run = history[-1]
    assert list(dict.fromkeys(one.lives for one in history)) == [3, 2, 1, 0]
    assert (run.ending, run.won, run.attempt.closed) == (Ending.LOST, False, True)
    assert run.fatal == run.attempt.calls[-1]
    assert not run.cleared(run.stage)
    assert run.lesson_step(run.fatal) in [step.slug for step in GAMES[game].lesson]


@pytest.mark.parametrize(
    ("setup", "position", "action", "step"),
    [
        ("booth?opponents=never-redraws", {"draw": 1, "number": 0.6}, "redraw", "fresh"),
        ("booth?", {"draw": 1, "number": 0.55}, "keep", "winning"),
        ("booth?", {"draw": 1, "number": 0.7}, "redraw", "indifference"),
        ("booth?players=5", {"draw": 1, "number": 0.65}, "keep", "transfer"),
        ("dice?rolls=3", {"roll": 2, "face": 3}, "bank", "one-more"),
        ("dice?rolls=3", {"roll": 1, "face": 4}, "bank", "three"),
        ("dice?", {"roll": 1, "face": 4}, "bank", "five"),
        ("dice?cost=1", {"roll": 1, "face": 4}, "roll", "transfer"),
        ("dice?mode=duel", {"roll": 1, "face": 5}, "bank", "duel"),
        ("pot?", {"pot": 20}, "20", "all-in"),
        ("pot?", {"pot": 70}, "69", "finish"),
        ("pot?", {"pot": 20}, "10", "danger"),
    ],
)
def test_the_lesson_step_fits_the_call(setup, position, action, step):
    setup = Setup.from_key(setup)
    verdict = coach.judge(setup, setup.game.view_at(position, 0), action)
    assert setup.game.course.lesson_step(setup, verdict) == step
    assert step in [one.slug for one in setup.game.lesson]


@pytest.mark.parametrize(
    ("tier", "number", "ruling"),
    [
        (Tier.ROOKIE, 0.51, Ruling.SAFE),
        (Tier.ROOKIE, 0.47, Ruling.FORGIVEN),
        (Tier.ROOKIE, 0.46, Ruling.LIFE_LOST),
        (Tier.PRO, 0.48, Ruling.FORGIVEN),
        (Tier.PRO, 0.47, Ruling.LIFE_LOST),
    ],
)
def test_a_near_miss_is_forgiven(tier, number, ruling):
    """Against Stan, keeping x wins x of the time, and a second draw wins half."""
    run = replace(begun("booth", Tier.ROOKIE), tier=tier)
    setup = run.stage.setup
    verdict = coach.judge(setup, setup.game.view_at({"draw": 1, "number": number}, 0), "keep")
    assert run.ruling(Call(0, 0, setup, verdict)) == ruling


def test_a_bad_call_costs_a_life_even_when_it_wins_the_round():
    def first_round(run):
        return next(one for one in steps(run, worst) if one.attempt.current.over)

    runs = [first_round(run) for run in some_runs("booth", Tier.ROOKIE)]
    assert {run.attempt.current.round.worth(0) for run in runs} == {0, 1}
    assert {run.lives for run in runs} == {2}


def test_a_last_life_lost_to_the_boss_is_no_win():
    run = begun("dice", Tier.ROOKIE)
    last = len(run.acts) - 1
    while not run.ending:
        attempt = run.attempt
        player = worst if run.lives > 1 or len(attempt.work) > last else best
        step = attempt.to_move and player(run.stage.setup, attempt.current.view, Random(0))
        run = run.after(attempt.answer(step) if step else attempt.go_on())
    assert (run.ending, run.fatal.problem, run.stage.is_boss) == (Ending.LOST, last, True)


def test_giving_up_loses():
    run = begun("booth", Tier.ROOKIE)
    run = run.after(run.attempt.go_on().close())
    assert (run.ending, run.lives, run.fatal) == (Ending.LOST, 3, None)


@every_game
def test_a_stored_run_comes_back_with_the_same_lives(game):
    run = next(one for one in steps(begun(game, Tier.PRO), worst) if one.lives == 2)
    attempt, details = json.loads(json.dumps([run.attempt.to_json(), run.details]))
    resumed = Run.resume(Attempt.from_json(attempt), details)
    assert (resumed.lives, resumed.tier, resumed.stages) == (2, Tier.PRO, run.stages)


@every_game
@every_tier
def test_runs_differ_and_every_round_opens_with_a_call_that_matters(game, tier):
    runs = some_runs(game, tier)
    openings = [[first_position(dealt) for dealt in run.attempt.problem_set.problems] for run in runs]
    assert len(set(map(str, openings))) == len(runs)
    for run, positions in zip(runs, openings, strict=True):
        assert 6 <= len(run.stages) <= 8
        assert [stage.number for stage in run.stages if stage.is_boss] == [len(run.stages)]
        for index, position in enumerate(positions):
            assert options_at(run.stage_of(index).setup, position, run.course.stakes[tier]).matter
    assert 18 <= sum(len(calls_made(run, best)) for run in runs) / len(runs) <= 34


@every_game
def test_every_table_can_be_played_by_a_rival_with_a_name(game):
    for act in GAMES[game].course.acts:
        for rules in {rules for tables in act.tables.values() for rules in tables}:
            assert Setup.from_key(f"{game}?{rules}&opponents={act.rival}").character.name != "Dial"


def test_the_pot_starts_at_many_sizes():
    assert len({dealt.setup.game.start_pot for dealt in begun("pot", Tier.PRO).attempt.problem_set.problems}) >= 7


@every_tier
def test_the_sharps_bet_as_their_notes_say(tier):
    for run in some_runs("pot", tier):
        boss = run.stages[-1]
        game = boss.setup.game
        told = {pot: max(1, pot - 1) for pot in range(1, game.target)}
        told |= {int(pot): int(bet) for pot, bet in re.findall(r"(\d+) \(bet (\d+)\)", boss.habit)}
        for first, last, left in re.findall(r"(\d+)–(\d+) \(all but (\d+)\)", boss.habit):
            told |= {pot: pot - int(left) for pot in range(int(first), int(last) + 1)}
        for pot, bet in told.items():
            assert game.choose("equilibrium", game.view_at({"pot": pot}, 1)) == {str(bet): 1}


@every_game
def test_picking_is_blind_to_all_but_the_first_thing_that_the_player_sees(game, monkeypatch):
    picked = begun(game, Tier.PRO).attempt.problem_set
    fair = SeededDeal.draw

    def upside_down(deal, chance):
        seen_first = chance.label in ("seat 1 draw 1", "seat 1 roll 1")
        return fair(deal, chance) if seen_first else 1 - fair(deal, chance)

    monkeypatch.setattr(SeededDeal, "draw", upside_down)
    assert Run.begin(GAMES[game], Tier.PRO, picked.seed).attempt.problem_set == picked


@every_game
def test_every_draw_can_be_checked_by_the_published_method(game):
    run = played(begun(game, Tier.ROOKIE), guess)
    seeds = [dealt.seed for dealt in run.attempt.problem_set.problems]
    assert len({*seeds, run.attempt.problem_set.seed}) == len(seeds) + 1
    for work, seed in zip(run.attempt.work, seeds, strict=False):
        for chance, drawn in work.round.draws().items():
            digest = hmac.new(seed.encode(), chance.label.encode(), hashlib.sha256).hexdigest()
            assert drawn == int(digest[:13], 16) / 16**13


def test_a_game_without_a_course_has_no_run(monkeypatch):
    monkeypatch.setattr(GAMES["booth"], "course", Teaching.course)
    with pytest.raises(ValueError, match="has no runs"):
        Run.begin(GAMES["booth"], Tier.ROOKIE, "seed")
