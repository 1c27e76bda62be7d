import re

import pytest

CIRCLE = "/lab/dice/matrix?mode=duel&sides=13&rolls=3&a=bank-10&b=bank-10-9&c=bank-11-9"
BOOTH = "/lab/booth/matrix?a=cutoff-0.5&b=cutoff-0"


def listed(page):
    fields = page.form("a").fields
    return [fields[slot] for slot in "abcde" if slot in fields]


def test_hidden_marks_are_not_on_the_page_until_they_are_revealed(visitor):
    page = visitor.get(f"{BOOTH}&marks=hidden")
    page = visitor.submit(page.form("a"), **{"b-draw1": "0.1"})
    marks = ("★", "◆", "Nash", "dominated", "best reply")
    assert "50.0%" in page.text
    assert not any(mark in page.text for mark in marks)
    page = visitor.get(re.search(r'id="marks"[^>]* href="([^"]*)"', page.html)[1].replace("&amp;", "&"))
    assert all(mark in page.text for mark in marks)
    assert listed(page) == ["cutoff-0.5", "cutoff-0.1"]


def test_the_circle_shows_its_mixed_equilibrium(visitor):
    assert "A (40.3%), B (34.4%) or C (25.2%)" in visitor.get(CIRCLE).text


def test_strategies_are_added_named_pasted_and_removed(visitor):
    visitor.get(BOOTH)
    assert listed(visitor.press("add", "1")) == ["cutoff-0.5", "cutoff-0", "equilibrium"]
    assert listed(visitor.press("b-preset", "never-redraws"))[1] == "never-redraws"
    visitor.submit(visitor.page.form("a"), **{"c-text": "table-0.2to0.3_0.6to1"})
    assert listed(visitor.press("remove", "a")) == ["never-redraws", "table-0.2to0.3_0.6to1"]
    there = visitor.get(visitor.page.link("/simulate"))
    assert listed(visitor.get(there.link("/matrix"))) == ["never-redraws", "table-0.2to0.3_0.6to1"]


def test_a_mix_is_valued_and_its_text_can_be_pasted_back(visitor):
    page = visitor.get(f"{BOOTH}&a-share=4&b-share=1")
    assert "Your mix 47.5% 60.0%" in page.text
    assert "mix:4*cutoff-0.5,1*cutoff-0" in page.attributes("value")
    page = visitor.submit(visitor.get("/lab/booth/matrix").form("a"), **{"b-text": "mix:4*cutoff-0.5,1*cutoff-0"})
    assert "Your mix 47.5% 60.0%" in page.text


def test_strategies_follow_a_change_of_rules(visitor):
    page = visitor.submit(visitor.get(CIRCLE).form("was"), sides="6")
    assert page.response.status_code == 200
    assert "did not fit the new rules" in page.text


@pytest.mark.parametrize(
    "fault", ["c=junk", "a-text=mix:1*junk", "a-text=table-7", "a-draw1=2", "a-share=-1", "marks=junk"]
)
def test_bad_input_is_refused_with_what_is_allowed(visitor, fault):
    page = visitor.get(f"{BOOTH}&{fault}")
    assert page.response.status_code == 422
    assert "must be" in page.text


@pytest.mark.parametrize("query", ["", "rolls=1", "e=bank-2", "a=bank-2&remove=a", "a=bank-2&b=bank-3&remove=b&add=1"])
def test_there_are_always_two_strategies_or_more(visitor, query):
    assert len(listed(visitor.get(f"/lab/dice/matrix?{query}"))) >= 2
