"""The computers' plan in the pot is open to a student only where it is true, and gives no held answer away."""

import pytest


@pytest.mark.parametrize(
    ("activity", "fields", "shown"),
    [("play", {"coach": "on"}, True), ("play", {"coach": "held"}, False), ("tables", {}, False), ("ask", {}, False)],
)
def test_the_plan_is_shown_only_against_computers_with_nothing_held(teacher, activity, fields, shown):
    ann, _ = teacher.enrol("Ann", "Ben")
    teacher.start(activity, "pot", **fields)
    ann.look()
    if not ann.to_move:
        ann.submit()
    assert ("What the others would bet" in ann.page.text) == shown
