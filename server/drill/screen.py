"""What the drill page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.coaching.accuracy import Score
from engine.core.messages import say, sentences
from engine.core.setup import Setup
from engine.core.strategies import Character
from engine.games import GAMES
from engine.teaching import discovery
from engine.teaching.calls import Calls
from engine.teaching.diagnosis import Diagnosis, diagnose
from engine.teaching.drill import Question, can_drill
from engine.teaching.drill_state import Answer, Form
from engine.teaching.ladder import table_reached, warm_ups
from engine.teaching.mastery import Mastery, mastery
from engine.teaching.protocol import Teaching
from server.drill import words
from server.drill.visit import Visit
from server.play.coaching import QUIET, Coaching
from server.play.learner import discovery_of
from server.sets.screen import Offer
from server.web.cast import Sitter, cast_of
from server.web.commentary import Commentary


@dataclass(frozen=True)
class Status:
    """The line above the stage: which rules hold, and how the drill stands."""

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
class Standing:
    """`guess` is what a newcomer is asked, once they have seen enough."""

    diagnosis: Diagnosis
    mastery: Mastery
    guess: discovery.Question | None


@dataclass(frozen=True)
class DrillScreen:
    """A part that is empty or None is not shown.

    `last` is the answer that the coach speaks of. Without one, the coach says `speech`, and `quiet` if it holds
    verdicts back. A finished test or round has a `mark`. The other answers on show are in `earlier`, newest first.
    """

    title: str
    drillable: bool
    turn: str
    coaching: Coaching
    timing: str
    newcomer: bool
    last: Commentary | None
    speech: str
    quiet: str
    may_ask: bool
    mark: str
    scene: Scene | None
    offer: Offer | None
    start_label: str
    earlier: Sequence[Commentary]
    look_alikes: Sequence[str]
    standing: Standing | None


def drill_screen(visit: Visit) -> DrillScreen:
    drill = visit.drill
    at_ease = Calls.of(visit.past).at_ease
    shown = [
        Commentary(answer.question.setup, answer.verdict, withheld=visit.newcomer, at_ease=at_ease)
        for answer in reversed(drill.shown)
    ]
    last = drill.shown[-1] if drill.shown and not drill.marked else None
    # After a miss, the stage stays on that position until the player moves on.
    staged = drill.question or (last.question if last else None)
    return DrillScreen(
        title=words.title(drill),
        drillable=can_drill(drill.setup),
        turn=visit.turn,
        coaching=visit.coaching,
        timing=words.timing(drill),
        newcomer=visit.newcomer,
        last=shown[0] if last else None,
        speech=words.speech(visit),
        quiet=QUIET[visit.coaching] if drill.held else "",
        may_ask=drill.held and not visit.in_rounds,
        mark=words.mark(drill.shown) if drill.marked else "",
        scene=None if drill.marked else _scene(visit, staged),
        offer=Offer.of(drill.question) if drill.question else None,
        start_label=words.start_label(drill),
        earlier=shown[1:] if last else shown,
        look_alikes=_look_alikes(last) if last else (),
        standing=_standing(visit),
    )


def _standing(visit: Visit) -> Standing | None:
    """None while it could give a held verdict away."""
    drill = visit.drill
    silent = visit.coaching is not Coaching.EVERY_MOVE or (drill.form == Form.TEST and drill.question)
    if silent and not drill.shown:
        return None
    kind = GAMES[drill.setup.game.key]
    puzzle = discovery_of(kind) if visit.newcomer else None
    ready = discovery.is_ready(sum((decision.score for decision in visit.past), Score()))
    guess = puzzle.question(drill.setup) if puzzle and ready else None
    return Standing(diagnose(kind, visit.past), mastery(kind, visit.past), guess)


def _scene(visit: Visit, staged: Question | None) -> Scene:
    setup = staged.setup if staged else _first_table(visit)
    return Scene(
        setup=setup,
        view=staged.view if staged else None,
        cast=cast_of(setup),
        status=_status(visit, setup) if staged else None,
        rules=setup.game.describe(),
        rival=setup.character if setup.game.contested else None,
    )


def _first_table(visit: Visit) -> Setup:
    drill = visit.drill
    return drill.setup if drill.form == Form.TEST else table_reached(drill.setup, visit.past)


def _status(visit: Visit, setup: Setup) -> Status:
    drill = visit.drill
    small = warm_ups(drill.setup)
    before = drill.answers[-1].question.setup if drill.answers else setup
    varied = setup != drill.setup and setup not in small
    setting = setup.game_as(Teaching).tutor().setting(setup)
    if not drill.question:
        rules: str = say("You missed this {setting}", setting=setting)
    elif before != setup:
        rules = sentences(say("<b>New rules!</b>"), say("Play {setting}", setting=setting))
    elif varied:
        rules = sentences(say("<b>Changed rules.</b>"), say("Play {setting}", setting=setting))
    else:
        rules = say("Your move {setting}", setting=setting)
    if setup in small:
        warm_up = say("<b>Warm-up {number} of {count}.</b>", number=small.index(setup) + 1, count=len(small))
        rules = sentences(warm_up, rules)
    return Status(rules, words.tally(visit), changed=before != setup or varied)


def _look_alikes(last: Answer) -> list[str]:
    """The best moves at this position and at the one before it, if it was chosen to look like that one."""
    twin = last.question.twin
    if twin is None:
        return []
    setup = last.question.setup
    earlier = Commentary.advice(setup, setup.game.view_at(twin, setup.seat))
    return [earlier.answer, Commentary(setup, last.verdict).answer]
