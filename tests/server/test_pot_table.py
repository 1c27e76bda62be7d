"""What the pot's table offers while a player chooses."""

import pytest

PLAN = "What the others would bet"


def test_no_bet_is_offered_and_an_empty_one_gets_a_kind_word(visitor):
    page = visitor.reach_decision("/play/pot")
    assert page.form().fields["action"] == ""
    assert "Tails ? Heads ?" in page.text
    page = visitor.submit()
    assert "Choose a bet first, from 1 to 20." in page.text
    assert page.grades == []


def test_a_pot_of_one_is_a_single_button(visitor):
    form = visitor.reach_decision("/play/pot?start=1").form()
    assert form.buttons == [("action", "1")]
    assert "action" not in form.fields
    assert visitor.move().grades[-1] == "forced"


@pytest.mark.parametrize(
    ("opponents", "plan"),
    [
        ("all-but-one", "1 1 2 1 3 2 4 3"),
        ("table-1-1_2-1_2_3-1_2_3_4", "1 1 2 any 3 any 4 any"),
        ("table-1-1-1x0.25_2x0.75-4", "1 1 2 1 3 2 (75%) or 1 (25%) 4 4"),
    ],
)
def test_the_rivals_plan_is_open_while_choosing(visitor, opponents, plan):
    url = f"/play/pot?target=5&start=3&opponents={opponents}"
    assert PLAN not in visitor.get(url).text
    assert f"reaches them. {plan}" in visitor.reach_decision(url).words


def test_a_hint_beside_an_impossible_bet_is_no_refusal(visitor):
    visitor.reach_decision("/play/pot")
    page = visitor.submit(hint="1", action="50")
    assert (page.status, page.attributes("aria-invalid")) == (200, [])
    assert "Say you bet 10, and hand over 10 or 30. You may get back 1, 17 or 21." in page.text
    assert "There are no pots to show for that bet." in page.text
