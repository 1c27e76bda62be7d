"""What a run's page shows. Templates get this and never the run, so they cannot leak a deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.core.deal import fingerprint
from engine.core.messages import say
from engine.teaching.attempt import Mark
from engine.teaching.lesson import Step
from engine.teaching.problem_set import Dealt
from engine.teaching.run import LIVES, Ending, Run, Stage
from engine.teaching.run_course import Tier
from server.run.news import Event, News, news_of
from server.run.records import StoredRun
from server.run.steps import Runner, turn_at
from server.sets.screen import Offer, ProblemScreen, ShownCall, problem_screen, shown_calls
from server.sets.steps import Reply
from server.web.cast import billed_cast
from server.web.commentary import Commentary

MOST_BUTTONS = 4


class Scene(StrEnum):
    OPENING = "opening"
    ROUND = "round"
    WON = "won"
    LOST = "lost"
    GIVEN_UP = "given-up"


class Stop(NamedTuple):
    """A stage on the path."""

    stage: Stage
    cleared: bool
    current: bool


class Heart(StrEnum):
    FULL = "full"
    SPARED = "spared"
    BREAKING = "breaking"
    GONE = "gone"


class Checkable(NamedTuple):
    """A round that was played, and the token of its Fair? page."""

    stage: Stage
    number: int
    token: str


@dataclass(frozen=True)
class RunScreen:
    """`aside` is a verdict given while another decision is open. `coming` is the next round's fingerprint.

    `bad_calls` are newest first. They, the `lesson` and the `rounds` are there only at the ending.
    """

    scene: Scene
    problem: ProblemScreen
    tier: Tier
    open_tier: Tier
    stage: Stage
    path: Sequence[Stop]
    lives: int
    news: News
    go_on: str
    mark: Mark
    stage_mark: Mark
    begun: bool
    beaten: bool
    coming: str
    aside: Commentary | None = None
    ending: Ending | None = None
    farewell: str = ""
    other_run: bool = False
    bad_calls: Sequence[ShownCall] = ()
    lesson: Step | None = None
    rounds: Sequence[Checkable] = ()
    homework_url: str = ""
    """Where a run that a teacher set leads back to. Such a run cannot be given up, or tried again."""

    @property
    def hearts(self) -> list[Heart]:
        hearts = [Heart.FULL] * self.lives + [Heart.GONE] * (LIVES - self.lives)
        if self.news.event is Event.LIFE_LOST:
            hearts[self.lives] = Heart.BREAKING
        elif self.news.event in (Event.FORGIVEN, Event.BAD_LUCK):
            hearts[self.lives - 1] = Heart.SPARED
        return hearts

    @property
    def next_tier(self) -> Tier:
        """The one that the ending's button leads to."""
        return Tier(min(self.tier + 1, max(Tier))) if self.scene is Scene.WON else self.tier

    @property
    def may_give_up(self) -> bool:
        return self.begun and not (self.ending or self.homework_url) and not (self.beaten and self.stage.is_boss)


def run_screen(runner: Runner, reply: Reply) -> RunScreen:
    current = StoredRun(reply.stored)
    run = current.run
    scene = _scene(current)
    stage = run.stages[current.met - 1] if scene in (Scene.OPENING, Scene.GIVEN_UP) else run.stage
    upcoming = run.attempt.upcoming
    problem = problem_screen(runner.connection, runner.player_id, reply)
    offer = _warm_up_offer(problem, stage)
    screen = RunScreen(
        scene=scene,
        problem=replace(problem, turn=turn_at(current), cast=billed_cast(problem.setup), offer=offer),
        tier=run.tier,
        open_tier=runner.standing.open_tier,
        stage=stage,
        path=[Stop(one, run.cleared(one), one.number == stage.number) for one in run.stages],
        lives=run.lives,
        news=_news(scene, run, stage),
        go_on=_go_on(current),
        mark=run.attempt.mark,
        stage_mark=run.mark_at(stage),
        begun=current.begun,
        beaten=run.cleared(stage),
        coming=fingerprint(upcoming.seed) if isinstance(upcoming, Dealt) else "",
    )
    if run.ending:
        return _with_ending(screen, runner, current)
    return _without_help(screen) if screen.problem.to_move else screen


def _warm_up_offer(problem: ProblemScreen, stage: Stage) -> Offer | None:
    """In the first stage, a few moves get a button each. An entry that was refused needs its box back."""
    if stage.number > 1 or not problem.to_move or problem.entry.error:
        return None
    game = problem.setup.game
    actions = game.actions(problem.view)
    if not 1 < len(actions) <= MOST_BUTTONS:
        return None
    return Offer({action: say("{action!c}", action=game.name_actions([action])) for action in actions}, complete=True)


def _scene(current: StoredRun) -> Scene:
    run = current.run
    if not run.ending:
        return Scene.OPENING if current.at_opening else Scene.ROUND
    if run.ending is Ending.WON:
        return Scene.WON
    return Scene.LOST if run.fatal else Scene.GIVEN_UP


def _news(scene: Scene, run: Run, stage: Stage) -> News:
    if scene in (Scene.ROUND, Scene.LOST):
        return news_of(run)
    if scene is Scene.OPENING and stage.number == 1:
        return News(Event.NONE, say("Bad calls cost lives. Bad luck never does."))
    if scene is Scene.WON:
        return News(Event.CLEARED, say("You won the run!"), tells_outcome=True)
    place = {"tier": run.tier.label, "number": stage.number, "stages": len(run.stages)}
    return News(Event.NONE, say("{tier} run: stage {number} of {stages}", **place))


def _go_on(current: StoredRun) -> str:
    run = current.run
    if run.won:
        return say("Claim your trophy")
    if current.rival_waits:
        return say("Face the boss") if run.stages[run.stage.number].is_boss else say("Next stage")
    return say("Next round")


def _without_help(screen: RunScreen) -> RunScreen:
    """A verdict's rule, picture and questions could answer the open decision, so they wait for the round's end."""
    calls = screen.problem.calls
    aside = replace(calls[0].commentary, withheld=True) if calls else None
    return replace(screen, problem=replace(screen.problem, calls=()), aside=aside)


def _with_ending(screen: RunScreen, runner: Runner, current: StoredRun) -> RunScreen:
    run = current.run
    slug = run.lesson_step(run.fatal) if run.fatal else None
    return replace(
        screen,
        ending=run.ending,
        farewell=run.farewell,
        other_run=runner.standing.under_way,
        bad_calls=shown_calls(runner.connection, runner.player_id, current.stored, run.bad_calls[::-1]),
        lesson=next((step for step in runner.kind.lesson if step.slug == slug), None),
        rounds=[
            Checkable(stage, number, current.stored.round_token(problem))
            for stage in run.stages
            for number, problem in enumerate(stage.problems, 1)
            if problem < len(run.attempt.work)
        ],
    )
