"""Making a plan, and changing it from two tabs, by double clicks and while it is in use."""

import re
import time
from unittest.mock import patch

import pytest

from tests.support.plans import Planner


def notes(planner, *titles):
    planner.begin()
    for title in titles:
        planner.add("note", title=title)


def current_and_next(planner):
    card = planner.look().html.partition('id="all-steps"')[0]
    return re.findall(r'<b>\d+\. <bdi class="as-typed">(.*?)</bdi>', card)


@pytest.mark.both_databases
def test_steps_are_added_moved_removed_and_put_back_and_a_double_click_does_it_once(planner):
    notes(planner, "A", "B")
    form = planner.new_step("note")
    for _ in range(2):
        page = planner.submit(form, title="C", minutes="7")
    assert "17 minutes" in page.text
    last_up = [form for form in page.forms if "move" in form.fields][-1]
    for _ in range(2):
        planner.submit(last_up)
    assert planner.titles() == ["A", "C", "B"]
    assert "10 minutes" in planner.remove_step(2).text
    assert planner.titles() == ["A", "B"]
    planner.press("restore", planner.page.form("restore").values("restore")[0])
    assert planner.titles() == ["A", "C", "B"]


def test_two_tabs_lose_nothing(planner):
    notes(planner, "A", "B")
    first, same, other = planner.open_step(1), planner.open_step(1), planner.open_step(2)
    planner.submit(first, title="One")
    planner.submit(other, title="Two")
    page = planner.submit(same, title="Uno", notes="Typed at length")
    assert "changed in another tab" in page.text
    assert planner.titles() == ["One", "Two"]
    planner.submit(planner.filled())
    assert planner.saved()["steps"][0]["say"] == "Typed at length"


def test_the_cover_is_kept_and_printed(planner):
    planner.begin().get(planner.page.link("/cover"))
    form = planner.filled()
    planner.submit(form, title="Dice", aims="Count.\r\n\r\nCompare.", idea="I am due.", answer="No memory.")
    assert "changed in another tab" in planner.submit(form, title="Coins").text
    assert "Aims Count. Compare." in planner.get(planner.editor().link("/paper/")).words
    assert "“I am due.” No memory." in planner.page.text


def test_editing_the_plan_in_use_keeps_its_place(planner):
    notes(planner, "A", "B", "C")
    planner.use_plan(planner.plan_key)
    planner.next_step()
    planner.next_step()
    planner.remove_step(1)
    assert current_and_next(planner) == ["B", "C"]
    planner.remove_step(1)
    assert current_and_next(planner) == ["C"]


def test_copying_the_ready_plan_in_use_goes_on_in_the_copy(planner):
    planner.use_plan("dice")
    planner.next_step()
    planner.begin("dice").submit(planner.open_step(2), title="Mine")
    assert current_and_next(planner) == ["Play on instinct", "Mine"]


def test_a_plan_is_in_all_its_teachers_classes_and_nobody_elses(app, planner):
    notes(planner, "A")
    plan_key = planner.plan_key
    planner.open_class().use_plan(plan_key)
    assert current_and_next(planner) == ["A"]
    stranger = Planner(app).open_class()
    assert stranger.download(plan_key).status_code == 404
    assert stranger.get(f"{stranger.url}/plans/{plan_key}").status == 404
    assert stranger.submit(stranger.tab().form("plan"), plan=plan_key).status == 404


def test_a_removed_plan_can_be_put_back_for_a_month(planner):
    notes(planner, "A")
    planner.use_plan(planner.plan_key)
    planner.editor()
    planner.press("removed", "on")
    assert current_and_next(planner) == []
    planner.tab()
    planner.press("removed", "off")
    assert current_and_next(planner) == ["A"]
    planner.editor()
    planner.press("removed", "on")
    with patch("time.time", return_value=time.time() + 31 * 86_400):
        assert "Put back" not in planner.begin().tab().text


def test_an_activity_keeps_its_rules_and_options_and_another_game_brings_its_own_fields(planner):
    assert "Check this game's settings" in planner.begin().add("tables", title="Duel", game="dice").text
    planner.submit(planner.filled(), rolls="3", rounds="2")
    planner.submit(planner.open_step(1))
    (step,) = planner.saved()["steps"]
    assert (step["title"], step["game"]) == ("Duel", "dice")
    assert step["settings"].items() >= {"mode": "duel", "rolls": "3", "rounds": "2"}.items()


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("play", {"players": "99"}, "must be a whole number from 2"),
        ("note", {"minutes": "soon"}, "Minutes must be"),
        ("note", {"question": "a\0b"}, "U+0000"),
        ("lab", {"address": "https://example.org/"}, "no view of the lab"),
        ("lab", {"address": "/lab/dice/../../teach"}, "no view of the lab"),
        ("lab", {"address": "/lab/dice?rolls=0"}, "must be a whole number"),
        ("choice", {"prompt": "Which?", "choices": "Only"}, "different choices"),
    ],
)
def test_a_bad_step_is_refused_with_its_cause_and_its_words_are_kept(planner, kind, fields, cause):
    page = planner.begin().add(kind, notes="Keep this", **fields)
    assert page.status == 422
    assert cause in page.text
    assert "Keep this" in page.text
    assert planner.titles() == []
