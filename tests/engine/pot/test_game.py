import pytest

from engine.coaching import coach
from engine.core.setup import Setup
from engine.pot.game import Pot

# Each seat's chance from 20, the chance that all win, and the gap.
RULES_OF_THUMB = {
    "all-but-one": ((0.776346, 0.607239, 0.748198), 0.131783, 0.08017),
    "finish-from-51": ((0.840405, 0.608292, 0.751303), 0.2, 0.121456),
    "finish-from-67": ((0.842648, 0.582941, 0.76821), 0.193798, 0.121793),
    "leave-two": ((0.735229, 0.735229, 0.668003), 0.138462, 0.03684),
    "minimum": ((0.733333, 0.733333, 0.733333), 0.2, 0.198921),
}


@pytest.mark.parametrize("name", RULES_OF_THUMB)
def test_rules_of_thumb_by_name(name):
    chances, everyone_wins, gap = RULES_OF_THUMB[name]
    worths = Pot().worths((name,) * 3)
    assert worths == pytest.approx(chances, abs=1e-6)
    assert sum(worths) - 2 == pytest.approx(everyone_wins, abs=1e-6)
    assert Pot().gap(name) == pytest.approx(gap, abs=1e-6)


def test_the_two_equilibria():
    assert Pot().solve().values == pytest.approx((0.729629832, 0.7807034528, 0.6799267234), abs=1e-9)
    assert Pot().worths(("logit",) * 3) == pytest.approx((0.7603066, 0.7755132, 0.6622115), abs=1e-7)
    assert Pot().choose("logit", Pot().view_at({"pot": 20}, 0)) == {"15": 1}


def test_all_but_one_costs_alice_little_against_the_equilibrium():
    worth = Pot().worths(("all-but-one", "equilibrium", "equilibrium"))[0]
    assert Pot().analyse().start_worth - worth == pytest.approx(0.016, abs=5e-4)


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.slow
def test_tied_bets_are_all_best_in_every_seat(seat):
    setup, tied = Setup(Pot(), seat=seat), 0
    for pot in range(1, 100):
        view = Pot().view_at({"pot": pot}, seat)
        best = coach.advise(setup, view).best
        assert set(Pot().choose("equilibrium", view)) <= set(best)
        assert {coach.judge(setup, view, bet).cost for bet in best} == {0}
        tied += len(best) > 1
    assert tied == 25


@pytest.mark.parametrize(("target", "start"), [(5, 1), (15, 3), (20, 4), (21, 20), (100, 20)])
def test_a_low_target_lowers_the_usual_start(target, start):
    assert Pot.read({"target": str(target)}).rules == {"players": 3, "start": start, "target": target}


@pytest.mark.parametrize(
    ("bets", "name"),
    [
        ("11", "bet 11"),
        ("3 4", "bet 3 or 4"),
        ("3 4 5", "bet anything from 3 to 5"),
        ("3 4 9", "bet 3, 4 or 9"),
        ("1 3 5 7 9", "bet 1, 3 or one of 3 others"),
    ],
)
def test_naming_bets(bets, name):
    assert Pot().name_actions(bets.split()) == name
