import json
from itertools import groupby, pairwise
from random import Random
from statistics import median

import pytest

from engine.coaching import coach
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.teaching.drill import can_drill, practice_question
from engine.teaching.drill_state import STREAK, TEST, Drill
from engine.teaching.ladder import table_reached
from engine.teaching.mastery import mastery
from tests.support.learners import decided, drilled, guesser, noisy, perfect

KEYS = [
    "booth?",
    "booth?players=10&draws=10",
    "booth?opponents=cutoff-1",
    "dice?",
    "dice?sides=2&rolls=2",
    "dice?sides=100&rolls=100&cost=3",
    "dice?mode=duel&sides=8",
    "pot?",
    "pot?players=2&target=5",
    "pot?players=6&opponents=minimum&seat=4",
]


def best_of(setup, position):
    return set(coach.advise(setup, setup.game.view_at(position, setup.seat)).best)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.slow
def test_every_question_has_a_right_answer_and_only_clearly_wrong_others(key):
    assert can_drill(Setup.from_key(key))
    for question in drilled(key, guesser, 1, 30)[0]:
        costs = [question.judge(action).cost / question.setup.game.scale.span for action in question.choices]
        assert 2 <= len(costs) <= 4
        assert min(costs) == 0
        assert min(cost for cost in costs if cost) >= 0.004


@pytest.mark.parametrize("key", ["dice?rolls=1", "dice?cost=6"])
def test_some_rules_leave_nothing_to_drill(key):
    assert not can_drill(Setup.from_key(key))


@pytest.mark.slow
def test_numbers_lie_near_the_cutoff_on_both_sides():
    margins = [one.position["number"] - 0.618 for one in drilled("booth?seat=2", perfect, 1, 100)[0]]
    assert median(map(abs, margins)) < 0.1
    assert 35 < sum(margin > 0 for margin in margins) < 65


@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
@pytest.mark.slow
def test_a_pair_calls_for_different_moves(game):
    pairs = [(first, second) for first, second in pairwise(drilled(f"{game}?", guesser, 2)[0]) if second.twin]
    assert len(pairs) >= 4
    for first, second in pairs:
        assert (second.setup, second.twin) == (first.setup, first.position)
        assert best_of(first.setup, first.position).isdisjoint(best_of(second.setup, second.position))


@pytest.mark.slow
def test_a_miss_comes_back_after_a_rest():
    def returns(past):
        asked = (practice_question(Setup.from_key("dice?"), past, Random(seed)) for seed in range(100))
        return sum(question.position == {"roll": 2, "face": 4} for question in asked)

    miss, mended = (decided("dice?", action, roll=2, face=4) for action in ("bank", "roll"))
    rest = [decided("dice?", "bank", roll=3, face=6)] * 3
    assert returns([miss]) == 0
    assert returns([miss, *rest]) > 30
    assert returns([miss, *rest, mended, *rest]) < 12


@pytest.mark.slow
def test_a_focus_brings_more_of_what_tempts_that_habit():
    def low(focus):
        return sum(one.position["number"] < 0.618 for one in drilled("booth?seat=2", perfect, 1, 100, focus)[0])

    assert low("settles") > 55 > 45 > low("greedy")


@pytest.mark.slow
def test_rules_change_after_three_best_moves_unless_the_player_chose_them():
    questions = drilled("booth?", perfect, 1, 23)[0]
    stays = [(setup, len(list(asked))) for setup, asked in groupby(question.setup for question in questions)]
    assert [(setup.query, length) for setup, length in stays[:2]] == [({}, 3), ({"players": "3"}, 3)]
    assert len({setup for setup, _ in stays}) == 5
    assert sum(not question.setup.query for question in questions) <= 7
    assert not any(question.setup.query for question in drilled("booth?", noisy(perfect, 1), 1, 12)[0])
    assert not any(question.setup.query for question in drilled("booth?", perfect, 1, 12, "settles")[0])
    assert {one.setup.key for one in drilled("booth?draws=3", perfect, 1, 60)[0]} == {
        Setup.from_key("booth?draws=3").key
    }


def test_a_slip_under_changed_rules_leads_back_to_the_standard_ones_and_then_to_another_try():
    def rules_after(past):
        return practice_question(Setup.from_key("booth?"), past, Random(1)).setup.query

    passed = [decided("booth?", "redraw", draw=1, number=0.55)] * 3
    slip = decided("booth?players=5", "keep", draw=1, number=0.55)
    assert rules_after([*passed, slip]) == {}
    assert rules_after([*passed, slip, *passed]) == {}
    assert rules_after([*passed, slip, *passed * 2]) == {"players": "5"}
    assert rules_after([decided("booth?", "keep", draw=1, number=0.99)] * 3) == {}  # Too easy to show anything.


def test_a_streak_ends_at_a_slip_and_the_best_is_kept():
    random = Random(1)
    drill = Drill(STREAK, Setup.from_key("dice?")).resume([], random)
    for _ in range(3):
        drill = drill.answer(perfect(drill.question, random), [], random)
    drill = drill.answer(
        next(one for one in drill.question.choices if one != perfect(drill.question, random)), [], random
    )
    assert (drill.question, drill.streak, drill.best_streak) == (None, 3, 3)
    drill = drill.resume([], random)
    assert (drill.streak, drill.best_streak) == (0, 3)


def test_a_test_shows_nothing_until_its_tenth_answer_and_survives_json():
    random, setup = Random(1), Setup.from_key("pot?")
    drill = Drill(TEST, setup).resume([], random)
    for _ in range(10):
        assert drill.shown == ()
        drill = drill.answer(perfect(drill.question, random), [], random)
        assert Drill.from_json(TEST, setup, json.loads(json.dumps(drill.to_json()))) == drill
    assert (len({answer.question.position["pot"] for answer in drill.shown}), drill.marks) == (10, (10,))


def targets(questions):
    return [target for target, _ in groupby(question.setup.game.target for question in questions)]


def test_the_pot_grows_to_the_standard_table_as_the_player_gets_it_right():
    questions, decisions = drilled("pot?", perfect, 1, 18)
    assert targets(questions)[:4] == [10, 20, 40, 100]
    assert [question.setup.game.target for question in questions[:3]] == [10] * 3
    assert targets(drilled("pot?", noisy(perfect, 1), 1, 12)[0]) == [10]
    # The warm-ups stay passed when they have dropped out of the recent decisions.
    standard = Setup.from_key("pot?")
    assert table_reached(standard, [decided("pot?", "11", pot=20)] * 3) == standard
    assert table_reached(standard, [decided("pot?", "1", pot=1)] * 3).game.target == 10
    assert table_reached(standard, decisions) == standard


def test_chosen_rules_a_habit_and_a_test_have_no_warm_ups():
    assert targets(drilled("pot?players=4", guesser, 1, 5)[0]) == [100]
    assert targets(drilled("pot?", guesser, 1, 5, "half")[0]) == [100]
    assert targets([Drill(TEST, Setup.from_key("pot?")).resume([], Random(1)).question]) == [100]


@pytest.mark.parametrize(("table", "level"), [("target=12", 3), ("target=40", 3), ("players=4&target=60", 4)])
def test_small_tables_do_not_earn_the_top_level(table, level):
    setup = Setup.from_key(f"pot?{table}")
    assert mastery(type(setup.game), [Decision(setup, {"pot": 5}, "2", 0, 1, 1)] * 30).level == level


def lap_count(setup, pot, bet):
    """Returns + 2 × last chips, by following every coin."""
    policy = setup.game.policy(setup.opponents)

    def after(pot, bet, rivals):
        return sum(handed(pot + change, rivals) for change in (bet, -bet)) / 2

    def handed(pot, rivals):
        if not 0 < pot < setup.game.target:
            return 0
        if not rivals:
            return 3 if pot == 1 else 1
        return sum(chance * after(pot, bet, rivals - 1) for bet, chance in enumerate(policy[pot]) if chance)

    return after(pot, bet, setup.game.players - 1)


@pytest.mark.parametrize("key", ["pot?", "pot?seat=2", "pot?target=30", "pot?players=4&opponents=leave-2"])
@pytest.mark.slow
def test_counting_the_lap_finds_the_best_bet_on_offer(key):
    for question in drilled(key, perfect, 3, 20)[0]:
        pot = question.position["pot"]
        counts = {bet: lap_count(question.setup, pot, int(bet)) for bet in question.choices if int(bet) < pot}
        assert {question.judge(bet).cost for bet, count in counts.items() if count == min(counts.values())} == {0}


def test_a_drill_prefers_what_tells_habits_apart(monkeypatch):
    setup = Setup.from_key("dice?")

    def first_rolls():
        return sum(practice_question(setup, [], Random(seed)).position["roll"] == 1 for seed in range(100))

    monkeypatch.setattr(type(setup.game.tutor()), "telling", lambda *_: 0.0)
    usual = first_rolls()
    monkeypatch.setattr(type(setup.game.tutor()), "telling", lambda _, __, ___, position: position["roll"] == 1)
    assert first_rolls() > 2 * usual > 0


@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
def test_what_a_quiet_drill_asks_next_gives_no_grade_away(game):
    def asked(player):
        drill, past = Drill(STREAK, Setup.from_key(f"{game}?")).resume([], Random(0)), []
        for step in range(8):
            drill = drill.answer_quietly(player(drill.question, Random(0)), past, Random(step))
            past.append(Decision.of(drill.answers[-1].question.setup, drill.answers[-1].verdict))
            assert drill.shown == ()
        return [answer.question for answer in drill.answers]

    assert asked(perfect) == asked(noisy(perfect, 1))


def test_a_drill_stored_before_verdicts_could_be_held_still_opens():
    question = ["pot?players=3&start=20&target=100&opponents=equilibrium&seat=1", {"pot": 20}, ["10", "11"], None]
    stored = {"question": question, "answers": [[question, "11"]], "counts": [2, 1, 1], "marks": []}
    drill = Drill.from_json(STREAK, Setup.from_key("pot?"), stored)
    assert (len(drill.shown), drill.answer("11", [], Random(1)).streak) == (1, 2)
