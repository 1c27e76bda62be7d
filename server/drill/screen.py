"""What the drill page shows of a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.coaching.record import Decision
from engine.core.messages import say, sentences
from engine.core.rules import Action
from engine.core.setup import Setup
from engine.core.strategies import Character
from engine.games import GAMES
from engine.teaching.diagnosis import Diagnosis, diagnose
from engine.teaching.drill import Question, can_drill
from engine.teaching.drill_run import Answer, Form, Run
from engine.teaching.mastery import Mastery, mastery
from engine.teaching.protocol import Teaching
from server.drill import words
from server.web.cast import Sitter, cast_of
from server.web.commentary import Commentary


@dataclass(frozen=True)
class Status:
    """The line above the stage: which rules hold, and how the run stands."""

    rules: str
    tally: str
    changed: bool


@dataclass(frozen=True)
class Scene:
    """The stage and its rules. Before the drill begins it has no `view` and no `status`."""

    setup: Setup
    view: Any
    cast: Sequence[Sitter]
    status: Status | None
    rules: str
    rival: Character | None


@dataclass(frozen=True)
class Offer:
    """The answers to choose among, each with its name. `complete` if no legal action is left out."""

    names: dict[Action, str]
    complete: bool

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self.names)


@dataclass(frozen=True)
class Standing:
    diagnosis: Diagnosis
    mastery: Mastery


@dataclass(frozen=True)
class DrillScreen:
    """A part that is empty or None is not shown.

    `last` is the answer that the coach speaks of. Without one, the coach says `speech`.
    A finished test has a `mark`, and its answers are in `marked`, newest first.
    """

    title: str
    drillable: bool
    last: Commentary | None
    speech: str
    mark: str
    scene: Scene | None
    offer: Offer | None
    start_label: str
    marked: Sequence[Commentary]
    look_alikes: Sequence[str]
    standing: Standing | None


def drill_screen(run: Run, past: Sequence[Decision], focused: bool) -> DrillScreen:
    """From a run and the player's recent decisions. `focused` if the drill works on one habit."""
    kind = GAMES[run.setup.game.key]
    testing = run.form == Form.TEST
    last = run.shown[-1] if run.shown and not testing else None
    marked = run.shown[::-1] if testing else ()
    # After a miss, the stage stays on that position until the player moves on.
    staged = run.question or (last.question if last else None)
    return DrillScreen(
        title=words.title(run),
        drillable=can_drill(run.setup),
        last=_commentary(last) if last else None,
        speech=words.speech(run, focused),
        mark=words.mark(run.marks[-1]) if marked else "",
        scene=None if marked else _scene(run, staged),
        offer=_offer(run.question) if run.question else None,
        start_label=words.start_label(run),
        marked=[_commentary(answer) for answer in marked],
        look_alikes=_look_alikes(last) if last else (),
        standing=None if testing and run.question else Standing(diagnose(kind, past), mastery(kind, past)),
    )


def _scene(run: Run, staged: Question | None) -> Scene:
    setup = staged.setup if staged else run.setup
    return Scene(
        setup=setup,
        view=staged.view if staged else None,
        cast=cast_of(setup),
        status=_status(run, setup) if staged else None,
        rules=setup.game.describe(),
        rival=setup.character if setup.game.contested else None,
    )


def _status(run: Run, setup: Setup) -> Status:
    changed = setup != run.setup
    setting = setup.game_as(Teaching).tutor().setting(setup)
    if not run.question:
        rules: str = say("You missed this {setting}", setting=setting)
    elif changed:
        rules = sentences(say("<b>New rules!</b>"), say("Play {setting}", setting=setting))
    else:
        rules = say("Your move {setting}", setting=setting)
    return Status(rules, words.tally(run), changed)


def _offer(question: Question) -> Offer:
    game = question.setup.game
    names: dict[Action, str] = {
        action: say("{action!c}", action=game.name_actions([action])) for action in question.choices
    }
    return Offer(names, complete=len(names) == len(game.actions(question.view)))


def _look_alikes(last: Answer) -> list[str]:
    """The best moves at this position and at the one before it, if it was chosen to look like that one."""
    twin = last.question.twin
    if twin is None:
        return []
    setup = last.question.setup
    earlier = Commentary.advice(setup, setup.game.view_at(twin, setup.seat))
    return [earlier.answer, _commentary(last).answer]


def _commentary(answer: Answer) -> Commentary:
    return Commentary(answer.question.setup, answer.verdict)
