"""A plan as it is printed."""

from dataclasses import dataclass

from engine.core.messages import listed, say, sentences
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.plans import ActivityType, PlanStep
from server.classroom.activities import GAME_RUNNERS
from server.classroom.activities.lesson_step import lesson_step
from server.classroom.plan import PlanView
from server.plans.starting import launch_of


@dataclass(frozen=True)
class Paper:
    view: PlanView

    @property
    def rules(self) -> str:
        """Those by which the class first plays its main game, if it has one."""
        plan = self.view.plan
        if not plan.game:
            return ""
        played = (step for step in plan.steps if step.activity in GAME_RUNNERS and step.game == plan.game)
        form = next((step.form for step in played), {})
        return Setup.read(GAMES[plan.game], form).game.describe()

    def setting(self, step: PlanStep) -> str:
        """What the step is about, where its type and the main game do not tell."""
        if step.activity == ActivityType.LESSON:
            return say("“{quotation}”", quotation=lesson_step(step.game, step.page).title)
        runner, setup, options = launch_of(step)
        if setup is None or step.activity not in GAME_RUNNERS:
            return ""
        chosen = [
            say("{rule}: {value}", rule=field.label, value=field.show(options[field.name]))
            for field in runner.option_fields(setup.game)
            if field.name in step.form
        ]
        named = [setup.game.title] if step.game != self.view.plan.game else []
        brief = listed([*named, *chosen], " · ")
        rules = setup.game.describe()
        other_rules = rules if rules != self.rules and not named else ""
        return sentences(brief and say("{changes}.", changes=brief), setup.changes, other_rules)
