"""The diagnosis of people: rough habits, honest ranges and cures. benchmarks/diagnosis.py measures the rates."""

import re
from random import Random

import numpy as np
import pytest

from engine.booth.game import Booth
from engine.core.messages import Writer
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.games import GAMES
from engine.pot.game import Pot
from engine.teaching.diagnosis import diagnose
from engine.teaching.inference import GUESSING_PRIOR, beliefs
from engine.teaching.tutor import Tutor
from tests.support.learners import decided
from tests.support.people import MOODY, TUNING, steady
from tests.support.pseudo import pseudo_language, untranslated

SEEDS = range(12)


def diagnosed(*spells, seed=0):
    """Each spell is a person and a number of rounds."""
    decisions = [one for index, (who, rounds) in enumerate(spells) for one in who.plays(rounds, seed + 100 * index)]
    return diagnose(type(decisions[0].setup.game), decisions)


@pytest.mark.parametrize("name", ["booth, about 0.4", "dice, mostly 4 up", "dice, only ever 6", "pot, about half"])
@pytest.mark.slow
def test_a_rough_habit_is_named_from_thirty_rounds_and_its_price_is_in_the_range(name):
    person = MOODY[name]
    found = [habit for seed in SEEDS for habit in diagnosed((person, 30), seed=seed).habits[:1]]
    ranges = [habit.loss_range for habit in found if habit.key in person.habits]
    assert len(ranges) >= 0.75 * len(SEEDS)
    assert sum(low <= person.loss <= high for low, high in ranges) >= 0.7 * len(ranges)


@pytest.mark.slow
def test_sound_players_are_seldom_accused():
    sound = [person for person in (*MOODY.values(), *TUNING.values()) if not person.habits]
    accused = [bool(diagnosed((person, 30), seed=seed).habits) for person in sound for seed in SEEDS]
    assert sum(accused) < 0.02 * len(accused)


def test_a_high_cutoff_is_named_as_a_range_that_holds_it():
    labels = [diagnosed((steady(0.8), 40), seed=seed).label for seed in SEEDS]
    ranges = [ends for label in labels for ends in re.findall(r"(\d\.\d\d)–(\d\.\d\d)", label)]
    assert sum(float(low) <= 0.8 <= float(high) for low, high in ranges) >= 10


def test_a_cutoff_that_was_mended_is_no_longer_charged():
    found = [diagnosed((steady(0.5), 40), (steady(0.618), 30), seed=seed) for seed in SEEDS]
    assert sum(bool(diagnosis.habits) for diagnosis in found) <= 2
    assert sum(bool(diagnosis.cured) for diagnosis in found) >= 7


@pytest.mark.parametrize(("game", "habit"), [("booth", "about 0.4"), ("dice", "about 4 up"), ("pot", "about half")])
@pytest.mark.slow
def test_a_cure_is_praised_and_a_lasting_habit_is_not(game, habit):
    person = TUNING[f"{game}, {habit}"]
    rounds = 15 if game == "pot" else 30  # A sound pot player lasts so long that 30 rounds fill all that is read.
    cured = diagnosed((person, 30), (TUNING[f"{game}, sound"], rounds))
    assert cured.habits == ()
    assert cured.cured[0].key in person.habits
    assert cured.praise.startswith("Well done")
    assert untranslated(Writer(pseudo_language()).write(cured.praise)) == set()
    assert not diagnosed((person, 60)).praise


def test_a_change_for_the_worse_is_named_and_not_praised():
    diagnosis = diagnosed((steady(0.45), 50), (steady(0.9), 30))
    assert ([habit.key for habit in diagnosis.habits], diagnosis.praise) == (["greedy"], "")


def test_a_few_right_choices_are_not_yet_a_cure():
    kept = [decided("booth?", "keep", draw=1, number=0.45)] * 20
    redrawn = [decided("booth?", "redraw", draw=1, number=0.45)]
    assert not diagnose(Booth, kept + redrawn * 10).cured
    assert diagnose(Booth, kept + redrawn * 20).cured


def test_leaving_the_rules_under_which_a_habit_showed_cures_nothing():
    erring = [decided("dice?sides=8", "bank", roll=1, face=face) for face in (5, 6)] * 8
    assert not diagnose(Dice, erring + TUNING["dice, sound"].plays(25, 0)).cured


def test_a_bank_rule_that_is_not_on_the_list_is_quoted_as_it_is_played():
    spots = [(roll, face, bar) for roll, bar in enumerate((6, 5, 4, 4, 4), 1) for face in (3, 4, 5, 6)]
    played = [decided("dice?", "bank" if face >= bar else "roll", roll=roll, face=face) for roll, face, bar in spots]
    assert "“bank from 6 on roll 1, 5 on roll 2 and 4 on rolls 3–5” fits 80 of" in diagnose(Dice, played * 4).summary


def test_the_bare_words_keep_the_best_rule_back():
    booth = diagnosed((steady(0.4), 60))
    assert "0.618" in booth.summary
    assert "0.618" not in booth.bare
    assert diagnosed((TUNING["dice, about 4 up"], 30)).bare == "You bank 4s too early."


def test_the_telling_number_lies_between_the_cutoffs_that_are_left():
    past = [decided("booth?", action, draw=1, number=x) for action, x in (("redraw", 0.7), ("keep", 0.9))] * 5
    low, between, high = (
        Booth.tutor().telling(Setup(Booth()), past, {"draw": 1, "number": number}) for number in (0.3, 0.8, 0.97)
    )
    assert between > max(low, high)


def test_the_telling_face_is_on_a_roll_that_has_not_been_seen():
    past = [decided("dice?", "roll", roll=roll, face=5) for roll in (2, 3)] * 4
    seen, unseen = (Dice.tutor().telling(Setup(Dice()), past, {"roll": roll, "face": 5}) for roll in (2, 5))
    assert unseen > seen


def test_nothing_is_telling_without_a_past_or_without_styles():
    past = [decided("pot?", "10", pot=20)]
    assert Pot.tutor().telling(Setup(Pot()), past, {"pot": 40}) > 0
    assert Pot.tutor().telling(Setup(Pot()), [], {"pot": 40}) == Tutor().telling(Setup(Pot()), past, {"pot": 40}) == 0


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_style_gives_every_action_a_chance(kind):
    tutor = kind.tutor()
    styles = tutor.styles(TUNING[f"{kind.key}, sound"].plays(2, 0))
    assert styles.priors.sum() == pytest.approx(1 - GUESSING_PRIOR)
    for rules in ({}, *tutor.variations):
        setup = Setup(kind.from_rules(rules))
        for position in tutor.positions(setup, Random(0))[:5]:
            chances = styles.chances(setup, position)
            assert chances.min() > 0
            assert chances.sum(axis=0) == pytest.approx(np.ones(len(styles.priors)))


def test_a_plain_list_of_rules_is_weighed_by_bayes_theorem():
    odds = np.array([0.5 * 0.1, 0.4 * 0.9, 0.1 * 0.5])
    assert beliefs(np.array([[-1.0], [1.0]]), [(0.001, 0.1)]) == pytest.approx(odds[:2] / odds.sum())
