"""What a step starts. A plan is sound if every one of its steps could be started."""

from typing import Any, NamedTuple

from engine.assembly import AnyGame
from engine.core.fields import InputError
from engine.core.messages import listed, pack, say
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.plan_file import LARGEST_FILE, TOO_LARGE, homework_place, step_place, write_file
from engine.teaching.plan_parts import refuse_unknown, within
from engine.teaching.plans import ActivityType, LessonPlan, PlanStep
from server.classroom.activities import RUNNERS
from server.classroom.activities.lesson_step import lesson_step
from server.classroom.activities.runner import Runner
from server.classroom.activities.shown import LabView
from server.plans.homework import check_homework

MOST_STEPS = 40
MOST_HOMEWORK = 10


class Launch(NamedTuple):
    runner: Runner
    setup: Setup | None
    options: dict[str, Any]


def launch_of(step: PlanStep) -> Launch:
    """Raises InputError."""
    runner = RUNNERS[ActivityType(step.activity)]
    shown = {"title": pack(step.title), "words": pack(step.question)}
    if step.asks:
        return Launch(runner, None, {"question": step.asks.pack()})
    if step.activity == ActivityType.NOTE:
        return Launch(runner, None, shown)
    kind = game_named(step.game)
    if step.activity == ActivityType.LAB:
        return Launch(runner, None, shown | {"address": LabView(step.game, step.page, step.form).checked().address})
    if step.activity == ActivityType.LESSON:
        return Launch(runner, Setup.read(kind, {}), {"step": lesson_step(step.game, step.page).slug})
    setup = Setup.read(kind, step.form)
    refuse_unknown(step.form, [*setup.parameters, *(field.name for field in runner.option_fields(setup.game))])
    return Launch(runner, setup, runner.read_options(setup, step.form))


def game_named(key: str) -> type[AnyGame]:
    if key not in GAMES:
        raise InputError("game", say("The game must be {games}.", games=listed(GAMES, "or")))
    return GAMES[key]


def check_size(plan: LessonPlan) -> None:
    """So that whatever can be saved to a file can be loaded again. Raises InputError."""
    if len(plan.steps) > MOST_STEPS or len(plan.homework) > MOST_HOMEWORK:
        message = say(
            "A plan can have up to {steps} steps and {tasks} homework tasks.", steps=MOST_STEPS, tasks=MOST_HOMEWORK
        )
        raise InputError("", message)
    if len(write_file(plan)) > LARGEST_FILE:
        raise InputError("", TOO_LARGE)


def check_plan(plan: LessonPlan) -> None:
    """Raises InputError, which names the step."""
    check_size(plan)
    if plan.game:
        game_named(plan.game)
    for number, step in enumerate(plan.steps, 1):
        with within(step_place(number)):
            launch_of(step)
    for number, homework in enumerate(plan.homework, 1):
        with within(homework_place(number)):
            check_homework(homework)
