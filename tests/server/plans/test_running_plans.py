"""A plan's steps, one click each, on the teacher's page, the projector and the phones."""

import pytest

from engine.games import GAMES
from engine.unit import UNIT
from tests.support.plans import LESSON_STEP


def test_what_to_say_is_for_the_teacher_alone(planner):
    (ann,) = planner.enrol("Ann")
    form = planner.with_every_type().look().form("plan_step")
    for _ in range(2):
        assert "Wait for quiet." in planner.submit(form).text
    assert "past-2" not in planner.page.html
    for page in (planner.screen(), ann.look()):
        assert "What is a fair price?" in page.text
        assert "Wait for quiet." not in page.html
    planner.do("end")
    assert "What is a fair price?" not in planner.screen().text
    assert [row["kind"] for row in planner.export("students")] == [""]


def test_a_lesson_step_is_done_on_the_phones_and_explained_at_the_reveal(planner):
    puzzle = LESSON_STEP.pose(GAMES["dice"].from_rules({}))
    ann, ben = planner.enrol("Ann", "Ben")
    planner.with_every_type().next_step()
    planner.next_step()
    for student, answers in ((ann, [puzzle.question.answer]), (ben, ["junk", "1", puzzle.question.answer])):
        student.look()
        statuses = [student.submit(answer=answer).status for answer in answers]
        assert "Right" in student.page.text
    assert statuses == [422, 200, 200]
    screen = planner.screen().text
    assert "2 of 2 solved it" in screen
    assert puzzle.insight.moral not in screen
    planner.do("reveal")
    assert puzzle.insight.moral in planner.screen().text
    assert "1 of 2 had it at the first try" in ann.look().text
    planner.do("end")
    planner.enrol("Cy")
    planner.get(planner.page.link("/activity/"))
    page = planner.submit(planner.page.form("zone"))
    assert "1 student can now make it up" in page.text
    assert "Lesson steps" in page.text


def test_a_lab_view_is_this_servers_whatever_host_was_pasted(planner):
    planner.with_every_type()
    for _ in range(3):
        planner.next_step()
    assert planner.screen().attributes("src")[-1].startswith("/lab/dice/simulate?rolls=3&rounds=1000#")


@pytest.mark.slow
@pytest.mark.parametrize("key", UNIT)
def test_a_unit_plan_runs_to_its_homework(planner, key):
    plan = UNIT[key]()
    planner.get(f"/teach/plan/{key}")
    planner.url = planner.press("plan", key).response.request.path
    planner.screen_url = planner.page.link("/screen/")
    planner.code = planner.page.attributes("data-join-code")[0]
    (ann,) = planner.enrol("Ann")
    for step in plan.steps:
        assert step.notes in planner.next_step().text
        assert planner.screen().status == ann.look().status == 200
    form = planner.get(planner.page.link("/homework/new")).form("title")
    assert form.fields["title"] == plan.homework[0].title


def test_a_step_of_a_plan_that_is_no_longer_in_use_starts_nothing(planner):
    stale = planner.use_plan("dice").form("plan_step")
    planner.use_plan("booth")
    assert planner.submit(stale).status == 409


def test_the_released_fields_still_choose_a_plan_and_mark_its_step(planner):
    planner.submit(planner.look().form("locked"), plan="dice")
    assert "Start at the end." in planner.start("ask", "dice", plan_step="2").text
    assert "All steps" not in planner.submit(planner.page.form("locked"), plan="none").text
