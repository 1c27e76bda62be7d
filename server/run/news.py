"""The line above the table: what the last call did to the run."""

from enum import StrEnum
from typing import NamedTuple

from engine.coaching.rounds import Round
from engine.core.messages import say, say_count
from engine.core.scale import TIE
from engine.teaching.attempt import Call, Played
from engine.teaching.run import Ruling, Run


class Event(StrEnum):
    NONE = "none"
    LIFE_LOST = "life-lost"
    FORGIVEN = "forgiven"
    BAD_LUCK = "bad-luck"
    CLEARED = "cleared"


class News(NamedTuple):
    event: Event
    words: str

    @property
    def tells_outcome(self) -> bool:
        """Whether it must wait until the stage has shown how the round went."""
        return self.event in (Event.BAD_LUCK, Event.CLEARED)


def news_of(run: Run) -> News:
    """Of the round in hand. With nothing to tell, it says which round that is."""
    work = run.attempt.current
    problem = len(run.attempt.work) - 1
    calls = [call for call in run.attempt.calls if call.problem == problem]
    rulings = [run.ruling(call) for call in calls]
    if rulings[-1:] == [Ruling.LIFE_LOST]:
        return News(Event.LIFE_LOST, _life_lost(run.lives))
    if rulings[-1:] == [Ruling.FORGIVEN]:
        return News(Event.FORGIVEN, _forgiven(run, calls[-1]))
    if isinstance(work, Played) and set(rulings) == {Ruling.SAFE} and _ended_unluckily(work.round):
        return News(Event.BAD_LUCK, say("Just bad luck. That never costs a life."))
    stage = run.stage
    if run.cleared(stage):
        return News(Event.CLEARED, say("Boss beaten!") if stage.is_boss else say("Stage cleared!"))
    place = {"round": stage.problems.index(problem) + 1, "rounds": len(stage.problems)}
    return News(Event.NONE, say("{title}: round {round} of {rounds}", title=stage.act.title, **place))


def _life_lost(lives: int) -> str:
    if not lives:
        return say("That bad call took your last life.")
    return say_count("A bad call! {count} life left.", "A bad call! {count} lives left.", lives)


def _forgiven(run: Run, call: Call) -> str:
    """A bigger miss is forgiven too, where the lesson's method could not have shown it."""
    if call.verdict.cost / call.setup.game.scale.span < run.course.stakes[run.tier].forgiven:
        return say("A near miss, forgiven. No life lost.")
    return say("Too hard to see coming. No life lost.")


def _ended_unluckily(played: Round) -> bool:
    """Whether it is over, and went worse than could be expected once it was dealt."""
    return played.over and sum(move.luck[0] for move in played.moves) < -TIE
