"""Mixes of whole rules, and fields too large to meet in full."""

from collections import Counter
from random import Random

import pytest

import engine
from engine.analysis.mix import read_mix
from engine.analysis.opposition import Opposition
from engine.analysis.tournament import round_robin
from engine.booth import opposition as booth_opposition
from engine.booth.game import Booth
from engine.core.fields import InputError
from engine.dice.game import Dice
from engine.pot import opposition as pot_opposition
from engine.pot.game import Pot


def worths(game, entries):
    return {placed.who: placed.worth for placed in round_robin(game, entries) if not placed.guest}


@pytest.mark.parametrize(
    ("game", "first", "second", "third"),
    [
        (Booth(3, 3), "cutoff-0.2", "cutoff-0.9", "cutoff-0.6"),
        (Dice(mode="duel"), "bank-2", "bank-6", "bank-5"),
        (Pot(3, 5, 12), "minimum", "all-but-one", "leave-two"),
    ],
)
def test_a_mix_scores_the_average_of_a_class_that_plays_its_rules(game, first, second, third):
    mixed = worths(game, {"mix": f"mix:1*{first},2*{second}", "plain": third})
    field = Opposition(game, Counter({first: 1, second: 2, third: 3}))
    assert mixed["mix"] == pytest.approx((field.worth(first) + 2 * field.worth(second)) / 3, abs=1e-12)
    assert mixed["plain"] == pytest.approx(field.worth(third), abs=1e-12)


def test_drawing_a_whole_rule_is_not_choosing_afresh_at_each_roll():
    entries = {"mix": "mix:1*bank-1,1*bank-6", "afresh": "table-1to5x0.5_6-1to5x0.5_6"}
    found = {placed.who: placed.worth for placed in engine.tournament(engine.game("dice", rolls=3), entries)}
    assert found["mix"] == pytest.approx((7 / 2 + 1 + 5 / 6 * (1 + 5 / 6 * 7 / 2)) / 2)
    assert found["afresh"] == pytest.approx(9 / 4 + 5 / 12 * (9 / 4 + 5 / 12 * 7 / 2))
    assert abs(found["mix"] - found["afresh"]) > 0.01


def test_a_pasted_mix_is_tidied():
    assert read_mix(Dice(), ' "MIX: 2*bank-5-5-5-5-5, 0*bank-1, 1*bank-4" ', "text").text == "mix:2*bank-5,1*bank-4"
    assert read_mix(Dice(), "mix:1*bank-4,3*bank-4", "text").text == "bank-4"


@pytest.mark.parametrize(
    "parts",
    ["", "bank-4", "0*bank-4", "-1*bank-4", "x*bank-4", "1*bank-9", "1*mix:1*bank-4", ",".join(["1*bank-4"] * 6)],
)
def test_a_bad_mix_is_refused_at_its_field(parts):
    with pytest.raises(InputError) as refused:
        read_mix(Dice(), f"mix:{parts}", "pasted")
    assert refused.value.field == "pasted"


def bet_table(random):
    return "table-" + "-".join(str(random.randint(1, pot)) for pot in range(1, 12))


@pytest.mark.parametrize(
    ("game", "entry"), [(Pot(3, 5, 12), bet_table), (Booth(3), lambda random: f"cutoff-{random.random():.6f}")]
)
def test_a_large_field_meets_one_panel_whatever_the_order_of_entry(monkeypatch, game, entry):
    monkeypatch.setattr(pot_opposition, "MOST_MATCHES", 200)
    monkeypatch.setattr(booth_opposition, "MOST_PIECES", 200)
    random = Random(1)
    entries = {str(who): entry(random) for who in range(20)}
    entries["twin"] = entries["0"]
    found = worths(game, entries)
    assert found["twin"] == found["0"]
    assert found == worths(game, dict(reversed(entries.items())))
    field = game.opposition(Counter(entries.values()))
    assert len(field.shares) <= field.panel == round_robin(game, entries)[0].panel < 20
    plain = Opposition(game, Counter(field.shares))
    assert found == pytest.approx({who: plain.worth(strategy) for who, strategy in entries.items()}, abs=1e-12)


def test_a_panel_keeps_the_share_of_a_popular_entry():
    field = Opposition(Dice(), Counter({"bank-1": 1, "bank-2": 1, "bank-3": 6}))
    field.draw_panel(4)
    assert field.shares["bank-3"] == 3 / 4


def test_any_class_of_plain_pot_rules_meets_in_full():
    rules = Counter(f"{family}-{chips}" for family in ("leave", "finish-from") for chips in range(1, 101))
    assert Pot().opposition(rules).panel == 0
