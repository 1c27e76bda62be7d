"""What the teacher's pages show."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import Field, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.games import GAMES
from server.classroom.activities import GAME_RUNNERS
from server.classroom.activities.runner import Form, Runner
from server.classroom.audience import Audience
from server.classroom.overview import ActivityView, Overview, overview
from server.classroom.plan import PlanView, find_plan
from server.classroom.roster import RosterLine, roster
from server.storage.activities import Activity, Phase, activities_of
from server.storage.classrooms import Classroom


@dataclass(frozen=True)
class ControlPage:
    """`history` has the latest first. A new activity follows the one numbered `after`.

    A student's record is at `record_url` followed by their id: building a URL for each of 1,000 students is slow.
    """

    overview: Overview
    history: Sequence[ActivityView]
    after: int
    plan: PlanView | None
    runners: Sequence[Runner]
    class_size: int
    roster: Sequence[RosterLine]
    record_url: str

    @property
    def stuck(self) -> int:
        return sum(line.stuck for line in self.roster)

    @property
    def busy(self) -> bool:
        """Whether an activity is on, so that the rest of the page makes way for it."""
        return self.overview.report is not None and not self.overview.report.ended


@dataclass(frozen=True)
class StartForm:
    """`options` has each field with its value. `replaces` says that starting will end another activity."""

    runner: Runner
    setup: Setup
    heading: str
    rules: str
    options: Sequence[tuple[Field, object]]
    rules_label: str
    rules_are_wrong: bool
    complaint: str
    after: int
    replaces: bool


def games_with_plans() -> list[type[AnyGame]]:
    return [kind for kind in GAMES.values() if kind.from_rules({}).lesson_plan()]


def control_page_of(connection: Connection, classroom: Classroom) -> ControlPage:
    shown = overview(connection, classroom, Audience.TEACHER)
    any_id = "-" * 8
    return ControlPage(
        overview=shown,
        history=[ActivityView(activity) for activity in reversed(activities_of(connection, classroom.id))],
        after=shown.report.activity.number if shown.report else 0,
        plan=find_plan(connection, classroom.plan, classroom.plan_step),
        runners=list(GAME_RUNNERS.values()),
        class_size=len(shown.students),
        roster=roster(connection, shown),
        record_url=url_for("student_record.page", key=classroom.key, student_id=any_id).removesuffix(any_id),
    )


def start_form(
    runner: Runner, setup: Setup, present: Activity | None, typed: Form, error: InputError | None
) -> StartForm:
    fields = runner.option_fields(setup.game)
    has_opponents = runner.has_opponents and setup.game.contested
    return StartForm(
        runner=runner,
        setup=setup,
        heading=runner.heading_for(setup.game),
        rules=setup.game.describe(),
        options=[(field, typed.get(field.name, usual)) for field, usual in fields.items()],
        rules_label=say("Change the rules or the opponents") if has_opponents else say("Change the rules"),
        rules_are_wrong=error is not None and all(field.name != error.field for field in fields),
        complaint=error.message if error and not error.field else "",
        after=present.number if present else 0,
        replaces=present is not None and present.phase != Phase.ENDED,
    )
