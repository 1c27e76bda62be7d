import re
from dataclasses import replace
from random import Random

import pytest

from engine.booth.game import Booth
from engine.coaching.ledger import Ledger
from engine.core.messages import Writer
from engine.core.scale import WINS
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.games import GAMES
from engine.pot.game import Pot
from engine.teaching.diagnosis import choices_chart, diagnose
from engine.teaching.mastery import mastery
from engine.teaching.trends import luck_chart
from engine.teaching.tutor import Tutor
from tests.support.learners import PLANTED, cutoff, decided, drilled, guesser, noisy, perfect
from tests.support.pseudo import pseudo_language, untranslated

SEEDS = range(20)


def diagnosed(key, player, seed, count=40):
    return diagnose(GAMES[key.partition("?")[0]], drilled(key, player, seed, count)[1])


def booth_play(key, bar, count=100, seed=1):
    """Numbers as they come in whole rounds, most of them easy."""
    random = Random(seed)
    numbers = [random.random() for _ in range(count)]
    return [decided(key, "keep" if number >= bar else "redraw", draw=1, number=number) for number in numbers]


@pytest.mark.parametrize("slip", [0, 0.1])
@pytest.mark.parametrize("name", PLANTED)
@pytest.mark.slow
def test_a_planted_habit_is_named_in_nine_runs_out_of_ten(name, slip):
    key, player, truths = PLANTED[name]
    found = [diagnosed(key, noisy(player, slip), seed).habits for seed in SEEDS]
    assert sum(bool(habits) and habits[0].key in truths for habits in found) >= 0.9 * len(SEEDS)


def test_every_habit_is_planted():
    planted = {key for *_, truths in PLANTED.values() for key in truths}
    assert planted == {key for kind in GAMES.values() for key in kind.tutor().habit_keys}


@pytest.mark.parametrize("key", ["booth?", "booth?players=4&draws=3", "dice?", "dice?mode=duel&sides=8", "pot?"])
@pytest.mark.slow
def test_a_perfect_player_is_accused_of_nothing(key):
    for seed in range(5):
        diagnosis = diagnosed(key, perfect, seed)
        assert (diagnosis.label, diagnosis.enough, diagnosis.habits) == ("plays soundly", True, ())


@pytest.mark.parametrize("player", [noisy(perfect, 0.1), guesser], ids=["careless", "guessing"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_random_slips_are_seldom_taken_for_a_habit(game, player):
    assert sum(bool(diagnosed(f"{game}?", player, seed).habits) for seed in SEEDS) <= 1


@pytest.mark.parametrize("kind", GAMES.values())
def test_too_little_evidence_is_admitted(kind):
    for count in (0, 2):
        diagnosis = diagnosed(f"{kind.key}?", guesser, 1, count)
        assert not diagnosis.enough
        assert re.search(r"too little evidence.* About \d+ ", diagnosis.summary)


def test_easy_choices_prove_nothing():
    assert not diagnose(Booth, [decided("booth?", "keep", draw=1, number=0.95)] * 100).enough


@pytest.mark.slow
def test_the_cutoffs_interval_holds_the_truth_and_is_narrow():
    found = [diagnosed("booth?", noisy(cutoff(0.5), 0.05), seed).summary for seed in SEEDS]
    intervals = [tuple(map(float, re.search(r"(0\.\d\d)–(0\.\d\d)", words).groups())) for words in found]
    assert sum(low <= 0.5 <= high for low, high in intervals) >= 18
    assert sorted(high - low for low, high in intervals)[10] < 0.13


def test_a_steady_habit_is_priced_closely():
    near = [decided("booth?", action, draw=1, number=x) for action, x in (("redraw", 0.495), ("keep", 0.505))] * 15
    (habit,) = diagnose(Booth, near).habits
    assert habit.loss == pytest.approx(0.0043, abs=1e-4)  # Cutoff 0.5 wins 49.57%.
    assert habit.price == "0.3 to 0.6 wins per 100 games"
    (habit,) = diagnosed("dice?", PLANTED["banks from 4"][1], 0).habits
    assert habit.label == "banks 4s too early"
    assert habit.loss == pytest.approx(1709 / 324 - (5 * 31 / 32 + 3.5 / 32))
    assert habit.loss_range[0] < habit.loss < habit.loss_range[1] < 1.6 * habit.loss
    assert re.fullmatch(r"\$\d\d to \$\d\d per 100 games", habit.price)
    (habit,) = diagnose(Pot, [decided("pot?", str(pot - 1), pot=pot) for pot in range(2, 70)]).habits
    best, _, _ = Pot().worths(("equilibrium",) * 3)
    assert habit.loss == pytest.approx(best - Pot().worths(("all-but-one", "equilibrium", "equilibrium"))[0], abs=1e-6)


def test_the_right_cutoff_for_each_setup_is_no_habit():
    keys = ("booth?", "booth?opponents=never-redraws", "booth?players=6")
    decisions = [one for key in keys for one in booth_play(key, Setup.from_key(key).analysis.plan.cutoffs[0], 33)]
    assert diagnose(Booth, decisions).habits == ()


def test_a_rule_carried_into_other_rules_is_priced_where_it_fails():
    decisions = drilled("booth?seat=2", cutoff(0.618), 1, 25)[1] + drilled("booth?players=8", cutoff(0.618), 1, 25)[1]
    (habit,) = diagnose(Booth, decisions).habits
    assert habit.drill == {"players": "8", "focus": "one-cutoff"}
    assert "with 8 players" in habit.words


def test_a_habit_under_one_set_of_rules_is_not_hidden_by_good_play_under_others():
    erring = drilled("dice?sides=8", PLANTED["banks one face early"][1], 1, 30)[1]
    decisions = drilled("dice?seat=2", perfect, 1, 70)[1] + erring
    assert diagnose(Dice, decisions).habits[0].drill == {"sides": "8", "focus": "banks-early"}


@pytest.mark.slow
def test_a_habit_shows_in_whole_rounds_and_is_forgiven_once_outgrown():
    before = booth_play("booth?", 0.4)
    assert diagnose(Booth, before).habits[0].key == "settles"
    assert diagnose(Booth, drilled("booth?", perfect, 1, 35, past=before)[1]).label == "plays soundly"


def test_several_habits_come_costliest_first():
    decisions = [decided("pot?", str(pot if pot % 2 else pot - 1), pot=pot) for pot in range(5, 50)] * 2
    habits = diagnose(Pot, decisions).habits
    assert [habit.key for habit in habits] == ["all-in", "all-but-one"]
    assert habits[0].loss > habits[1].loss


@pytest.mark.parametrize("kind", GAMES.values())
@pytest.mark.slow
def test_mastery_is_earned_by_good_play_and_last_under_changed_rules(kind):
    decisions = drilled(f"{kind.key}?", perfect, 1, 90)[1]
    assert mastery(kind, []).level == 0
    assert mastery(kind, decisions).level == mastery(kind, decisions).top
    unchanged = mastery(kind, [replace(one, setup=Setup.from_key(f"{kind.key}?")) for one in decisions])
    assert (unchanged.level, "changed rules" in unchanged.goal) == (unchanged.top - 1, True)
    assert mastery(kind, [replace(one, share=n % 2 / 10) for n, one in enumerate(decisions)]).level == 1


@pytest.mark.parametrize("kind", GAMES.values())
@pytest.mark.slow
def test_the_chart_stays_small_and_names_the_setup_that_it_draws(kind):
    decisions = drilled(f"{kind.key}?", guesser, 1, 200)[1]
    other = Setup(kind.from_rules(kind.tutor().variations[0]))
    chart = choices_chart(kind, decisions * 20 + drilled(other.key, guesser, 1, 3)[1])
    assert "commonest setup" in chart.summary
    assert not re.search(r"\b(you|your|class)\b", f"{chart.title} {chart.summary}", re.IGNORECASE)
    assert 0 < sum(len(series.points) for series in chart.series) < 350
    assert choices_chart(kind, []) is None


@pytest.mark.parametrize("key", ["booth?players=3", "dice?mode=duel", "pot?players=3", "pot?opponents=leave-two"])
@pytest.mark.slow
def test_the_chart_pools_the_seats_as_a_position_is_worth_the_same_from_each(key):
    first = Setup.from_key(key)
    decisions = drilled(key, guesser, 1, 30)[1]
    seated = [replace(one, setup=one.setup.for_seat(index % 2)) for index, one in enumerate(decisions)]
    assert choices_chart(type(first.game), seated) == choices_chart(type(first.game), decisions)
    for one in seated:
        there, in_first = (
            setup.analysis.values(setup.game.view_at(one.position, setup.seat))
            for setup in (one.setup, one.setup.for_seat(0))
        )
        assert there == pytest.approx(in_first)


def test_the_booths_chart_shows_where_choices_leave_the_rule():
    slips = choices_chart(Booth, booth_play("booth?", 0.5, 2000)).series[-1].points
    assert slips
    assert all(0.46 < number < 0.62 and kept > 0 for number, kept in slips)


def test_a_game_with_no_tutor_is_still_drilled_and_diagnosed(monkeypatch):
    monkeypatch.setattr(Dice, "tutor", classmethod(lambda _: Tutor()))
    _, decisions = drilled("dice?", guesser, 1, 20)
    assert diagnose(Dice, decisions).label == "slips, with no clear pattern"
    assert choices_chart(Dice, decisions) is None


@pytest.mark.parametrize(("rounds", "opening"), [(1, "Over your last round, "), (2, "Over your last 2 rounds, ")])
def test_the_luck_chart_does_not_count_a_single_round(rounds, opening):
    assert luck_chart([Ledger()] * rounds, WINS).summary.startswith(opening)


@pytest.fixture(scope="module")
def pseudo():
    return pseudo_language()


@pytest.mark.slow
@pytest.mark.parametrize("name", PLANTED)
def test_every_word_about_a_habit_can_be_translated(name, pseudo):
    key, player, _ = PLANTED[name]
    diagnosis = diagnosed(key, player, 0)
    habit = diagnosis.habits[0]
    writer = Writer(pseudo)
    for text in (habit.label, habit.words, habit.bare, habit.tip, habit.rule, habit.price, diagnosis.setting):
        assert untranslated(writer.write(text)) == set()


@pytest.mark.parametrize(
    ("key", "phrase"),
    [
        ("booth?draws=3", "with 2 players and 3 draws"),
        ("dice?cost=0.5", "with 6 sides, 6 rolls and a $0.50 fee"),
        ("dice?mode=duel&seat=2", "in a duel with 6 sides and 6 rolls in seat 2"),
    ],
)
def test_a_setting_names_its_rules(key, phrase):
    setup = Setup.from_key(key)
    assert setup.game.tutor().setting(setup) == phrase


@pytest.mark.parametrize(
    ("key", "player"),
    [
        ("booth?opponents=table-0.2to0.4x0.5_0.7to1", cutoff(0.3)),
        ("dice?mode=duel&rolls=3&opponents=table-6-1_4x0.5_5to6", PLANTED["banks one face early"][1]),
    ],
)
@pytest.mark.slow
def test_a_habit_is_found_against_a_rival_who_has_no_threshold(key, player):
    assert diagnosed(key, perfect, 0).label == "plays soundly"
    habit = diagnosed(key, player, 0).habits[0]
    assert habit.setup == Setup.from_key(key)
    assert habit.loss > 0


def test_the_luck_chart_does_not_magnify_rounding_error():
    axis = luck_chart([Ledger(luck=0.1 + 0.2 - 0.3)], WINS).framed().y
    assert (axis.low, axis.high) == (-1, 1)
