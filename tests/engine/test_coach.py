import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.coaching import accuracy, coach
from engine.coaching.accuracy import Score
from engine.coaching.ledger import Ledger
from engine.core.scale import Scale
from engine.core.setup import Setup

sampled = settings(max_examples=60)
shares = st.floats(1e-6, 1)


def judge(key, position, action):
    setup = Setup.from_key(key)
    return coach.judge(setup, setup.game.view_at(position, setup.seat), action)


@pytest.mark.parametrize(
    ("share", "grade"),
    [
        *((0, "best"), (1e-9, "best"), (1.01e-9, "close"), (0.00999, "close"), (0.01, "inaccuracy")),
        *((0.03999, "inaccuracy"), (0.04, "mistake"), (0.14999, "mistake"), (0.15, "blunder"), (2, "blunder")),
    ],
)
def test_grade_boundaries(share, grade):
    assert coach.grade(share) == grade


def test_cash_is_graded_against_the_range_of_faces():
    verdict = judge("dice?", {"roll": 5, "face": 3}, "bank")
    assert (verdict.cost, verdict.grade, verdict.best) == (0.5, "mistake", ("roll",))
    assert judge("dice?sides=100", {"roll": 5, "face": 50}, "bank").grade == "close"


def test_a_cost_exactly_on_a_boundary_is_not_at_the_mercy_of_rounding():
    for number, grade in [(0.49, "inaccuracy"), (0.46, "mistake"), (0.35, "blunder")]:
        assert judge("booth?opponents=never-redraws", {"draw": 1, "number": number}, "keep").grade == grade
        assert judge("booth?opponents=never-redraws", {"draw": 1, "number": 1 - number}, "redraw").grade == grade


@pytest.mark.parametrize("action", ["bank", "roll"])
def test_a_dead_heat_is_forced(action):
    verdict = judge("dice?sides=5&rolls=2", {"roll": 1, "face": 3}, action)
    assert (verdict.grade, verdict.best, verdict.score, verdict.praised) == ("forced", ("bank", "roll"), Score(), False)


def test_only_a_hard_right_choice_is_praised():
    assert judge("booth?", {"draw": 1, "number": 0.6}, "redraw").praised
    assert not judge("booth?", {"draw": 1, "number": 0.6}, "keep").praised
    assert not judge("booth?", {"draw": 1, "number": 0.99}, "keep").praised


def test_a_hint_nudges_before_it_reveals():
    setup = Setup.from_key("booth?")
    view = setup.game.view_at({"draw": 1, "number": 0.55}, 0)
    assert "0.618" not in coach.hint(setup, view, 1)
    assert coach.hint(setup, view, 2).startswith("Draw again. Out of 100 games, keeping 0.550 wins 34")


def test_the_aside_sets_exploiting_against_being_unexploitable():
    assert judge("booth?", {"draw": 1, "number": 0.6}, "keep").aside == ""
    assert judge("booth?opponents=average-chaser", {"draw": 1, "number": 0.6}, "keep").aside == (
        "Graded against Avery’s play. To exploit it, keep. To be unexploitable, draw again."
    )


@pytest.mark.parametrize("players", [2, 3])
def test_a_pot_equilibrium_is_never_called_unexploitable(players):
    asides = {
        judge(f"pot?players={players}&opponents=finish-from-51", {"pot": pot}, "1").aside for pot in range(2, 100)
    }
    assert any("If they played perfectly, it would be right to bet" in aside for aside in asides)
    assert not any("unexploitable" in aside for aside in asides)


def score(*choices):
    """Of two-way choices, each given as what the wrong action costs and whether it was taken."""
    total = Score()
    for share, missed in choices:
        cost = share * missed
        total += Score.of(accuracy.weight(accuracy.difficulty([0, share]), cost), accuracy.credit(cost))
    return total


@sampled
@given(st.lists(st.tuples(shares, st.booleans()), min_size=1, max_size=20))
@pytest.mark.slow
def test_accuracy_lies_in_its_interval_in_any_order(choices):
    total = score(*choices)
    low, high = total.interval
    assert 0 <= low <= total.accuracy + 1e-12 <= high + 2e-12 <= 1 + 2e-12
    assert score(*reversed(choices)).accuracy == pytest.approx(total.accuracy)
    assert score(*choices, (0.05, False)).accuracy >= total.accuracy - 1e-12
    assert (str(total) == "100%") == (not any(missed for _, missed in choices))


def test_easy_choices_cannot_hide_a_mistake():
    assert score((0.05, True), *[(0.5, False)] * 100).accuracy < score((0.05, True)).accuracy + 0.02


def test_a_missed_easy_choice_weighs_heavily():
    assert score((0.5, True), (0.02, False)).accuracy < 0.5


def test_more_decisions_narrow_the_interval():
    few, many = (score(*[(0.03, True), (0.03, False)] * count).interval for count in (2, 50))
    assert few[0] < many[0] < many[1] < few[1]


def test_no_decisions_give_no_score():
    assert (Score().accuracy, str(Score()), Score().interval) == (None, "–", (0, 1))


@sampled
@given(st.floats(0, 1), st.floats(0, 2), st.sampled_from([0, 0.5, 1]), st.booleans())
def test_the_ledger_adds_up_as_printed(start, cost, result, cash):
    figures = Ledger(start, result - start + cost, cost, result).figures(Scale(cash=cash))
    *parts, total = (float(figure.replace("−", "-").replace("$", "")) for figure in figures)
    assert sum(parts) == pytest.approx(total, abs=1e-9)


@pytest.mark.parametrize(
    ("start", "cost", "result", "words"),
    [
        (0.5, 0, 0, "just bad luck"),
        (0.5, 0, 1, "luck was on your side"),
        (0.5, 0, 0.5, "Par for the game"),
        (0.5, 0.004, 0, "mostly bad luck"),
        (0.5, 0.2, 1, "only by luck: your choices gave away 20.0 wins in 100"),
        (0.5, 0.2, 0, "Luck was against you"),
        (0.5, 0.6, 0, "Luck was not to blame"),
        (0.7, 1.4, 0, "more than a whole win"),
    ],
)
def test_the_moral_tells_skill_from_luck(start, cost, result, words):
    assert words in Ledger(start, result - start + cost, cost, result).moral(Scale())


def test_a_tally_rounds_luck_as_the_ledger_does():
    ledger = Ledger(start=4.944, luck=-0.148, cost=0.796, result=4)
    assert ledger.figures(Scale(cash=True)) == ("$4.94", "−$0.14", "−$0.80", "$4.00")
    assert ledger.skill_and_luck(Scale(cash=True)) == ("−$0.80", "−$0.14")
    assert Ledger(0.5, 0.542, 0.042, 1).skill_and_luck(Scale()) == ("−0.04", "+0.54")
