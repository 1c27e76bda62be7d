"""A change of rules or of tab keeps what still applies, and says what it adjusted."""

import re
from html import unescape

import pytest


def change(visitor, **rules):
    return visitor.submit(visitor.page.form("was"), **rules)


def follow(visitor, label):
    return visitor.get(unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', visitor.page.html)[1]))


def adjusted(page):
    return unescape("".join(re.findall(r'id="adjusted"[^>]*>(.*?)</p>', page.html)))


@pytest.mark.parametrize("page", ["/play/{}", "/drill/{}", "/lab/{}", "/lab/{}/try", "/lab/{}/demo"])
@pytest.mark.parametrize(
    ("game", "query", "rules", "note"),
    [
        ("dice", "cost=1", {"mode": "duel"}, "Cost per extra roll went from $1 to $0"),
        ("dice", "rolls=50", {"mode": "duel"}, "Rolls went from 50 to 6"),
        ("pot", "", {"target": "15"}, "Starting pot went from 20 to 3"),
        ("pot", "seat=3", {"players": "2"}, "Your seat went from 3 to 1"),
        ("pot", "opponents=logit", {"players": "4"}, "logit did not fit the new rules, so it became equilibrium"),
        ("dice", "opponents=bank-6-5-5-5-4", {"sides": "5", "rolls": "4"}, "so it became bank-5."),
    ],
)
def test_what_was_left_alone_gives_way(visitor, page, game, query, rules, note):
    visitor.get(f"{page.format(game)}?{query}")
    changed = change(visitor, **rules)
    assert changed.status == 200
    assert note in adjusted(changed)
    assert rules.items() <= changed.form("was").fields.items()


@pytest.mark.parametrize("page", ["/play/dice", "/lab/dice"])
def test_the_duel_tab_drops_a_fee_and_keeps_the_rest(visitor, page):
    visitor.get(f"{page}?cost=1&sides=8&opponents=bank-7")
    duel = follow(visitor, "Duel")
    assert adjusted(duel) == "Cost per extra roll went from $1 to $0, to suit the new rules."
    assert {"mode": "duel", "sides": "8", "opponents": "bank-7"}.items() <= duel.form("was").fields.items()


def test_what_was_typed_is_refused_and_nothing_is_lost_in_mending_it(visitor):
    visitor.get("/lab/pot/simulate?seat1=leave-3&rounds=500&seed=9")
    assert change(visitor, start="50", target="30").status == 422
    page = change(visitor, target="60")
    assert {"seat1": "leave-3", "rounds": "500", "seed": "9", "start": "50"}.items() <= page.form("was").fields.items()
    assert adjusted(page) == ""


def test_the_drill_stays_on_its_tab(visitor):
    visitor.get("/drill/dice?drill=test")
    assert "Start the test" in change(visitor, sides="8").text
    assert "Start the test" in follow(visitor, "Back to the standard rules").text


def test_each_tab_is_found_as_it_was_left(visitor):
    visitor.get("/lab/booth/simulate?seat1=cutoff-0.7&rounds=500&seed=9")
    follow(visitor, "Demonstrate")
    visitor.get(visitor.page.link("draw_by=hand"))
    visitor.submit(action="0.31")
    follow(visitor, "What to keep")
    visitor.submit(yours="0.9")
    follow(visitor, "Solution")
    change(visitor, draws="3")
    assert follow(visitor, "Try a strategy").form().fields["seat1-draw2"] == "0.7"
    assert {"rounds": "500", "seed": "9"}.items() <= follow(visitor, "Simulate").form().fields.items()
    assert follow(visitor, "What to keep").form().fields["yours"] == "0.9"
    assert "The class, draw 1: 0.31." in follow(visitor, "Demonstrate").text


def test_a_strategy_is_stretched_to_more_draws(visitor):
    visitor.get("/lab/booth/try?draws=3&seat1=cutoff-0.7-0.6")
    page = change(visitor, draws="4")
    assert page.form().fields["seat1"] == "cutoff-0.7-0.6-0.6"
    assert "so it became cutoff-0.7-0.6-0.6" in adjusted(page)


def test_a_waiting_tab_is_adjusted_when_it_is_opened(visitor):
    visitor.get("/lab/pot/map?pot=80&bet=5")
    follow(visitor, "Solution")
    change(visitor, target="50")
    page = follow(visitor, "Every bet")
    assert (page.status, page.form().fields["bet"]) == (200, "5")
    assert "Pot went from 80 to 20" in adjusted(page)


@pytest.mark.parametrize(
    ("rules", "steps", "note"),
    [({"cost": "1"}, "_2,_3,roll,_6", ""), ({"sides": "4"}, "_2,_3,roll", "step 3 of 4")],
)
def test_a_demonstration_keeps_the_steps_that_still_stand(visitor, rules, steps, note):
    visitor.get("/lab/dice/demo?seed=5&draw_by=hand&steps=_2,_3,roll,_6")
    page = change(visitor, **rules)
    assert {"seed": "5", "draw_by": "hand", "steps": steps}.items() <= page.form().fields.items()
    assert note in adjusted(page) if note else not adjusted(page)


def test_a_position_that_is_gone_becomes_a_fresh_deal(visitor):
    visitor.get("/lab/pot/demo?pot=80&steps=5")
    page = change(visitor, target="50")
    assert "fresh deal" in adjusted(page)
    assert "Alice has a pot of 20" in page.text


@pytest.mark.parametrize("path", ["/play/dice", "/lab/dice", "/lab/dice/try", "/lab/dice/demo", "/lab/dice/spread"])
@pytest.mark.parametrize(
    "query",
    ["was=%00%3D%26", "was=sides%3D0&sides=0&kind=x&self=y", "was=&seat1=<b>&seed=1&steps=_9,<b>&compare=<b>&a.b=<b>"],
)
def test_a_mangled_change_of_rules_gets_a_page_and_stays_text(visitor, path, query):
    page = visitor.get(f"{path}?{query}")
    assert page.status in (200, 422)
    assert "<b>" not in "".join(re.findall(r'id="adjusted".*?</p>|<input[^>]*>', page.html))
