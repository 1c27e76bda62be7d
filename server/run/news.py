"""The line above the table: what the last call did to the run."""

from enum import StrEnum
from typing import NamedTuple

from engine.coaching.rounds import Round
from engine.core.messages import say, say_count
from engine.core.scale import TIE
from engine.teaching.attempt import Call, Played
from engine.teaching.run import Ruling, Run, Stage


class Event(StrEnum):
    NONE = "none"
    LIFE_LOST = "life-lost"
    FORGIVEN = "forgiven"
    BAD_LUCK = "bad-luck"
    CLEARED = "cleared"


class News(NamedTuple):
    """If it `tells_outcome`, it must wait until the stage has shown how the round went."""

    event: Event
    words: str
    tells_outcome: bool = False


def news_of(run: Run) -> News:
    """Of the round in hand. With nothing to tell, it says which round that is."""
    work = run.attempt.current
    problem = len(run.attempt.work) - 1
    calls = [call for call in run.attempt.calls if call.problem == problem]
    rulings = [run.ruling(call) for call in calls]
    if rulings[-1:] == [Ruling.LIFE_LOST]:
        return _life_lost(run.lives, won=isinstance(work, Played) and _won(work.round))
    if rulings[-1:] == [Ruling.FORGIVEN]:
        return News(Event.FORGIVEN, _forgiven(run, calls[-1]))
    unlucky = isinstance(work, Played) and set(rulings) == {Ruling.SAFE} and _ended_unluckily(work.round)
    stage = run.stage
    if run.cleared(stage):
        return News(Event.CLEARED, _cleared(stage, unlucky), tells_outcome=True)
    if unlucky:
        return News(Event.BAD_LUCK, say("Just bad luck. That never costs a life."), tells_outcome=True)
    place = {"round": stage.problems.index(problem) + 1, "rounds": len(stage.problems)}
    return News(Event.NONE, say("{title}: round {round} of {rounds}", title=stage.act.title, **place))


def _life_lost(lives: int, won: bool) -> News:
    if not lives:
        return News(Event.LIFE_LOST, say("That bad call took your last life."))
    if won:
        words = say_count(
            "Lucky win, but a bad call. {count} life left.", "Lucky win, but a bad call. {count} lives left.", lives
        )
        return News(Event.LIFE_LOST, words, tells_outcome=True)
    return News(Event.LIFE_LOST, say_count("A bad call! {count} life left.", "A bad call! {count} lives left.", lives))


def _cleared(stage: Stage, unlucky: bool) -> str:
    if unlucky:
        return say("Just bad luck. You still clear the stage!")
    return say("Boss beaten!") if stage.is_boss else say("Stage cleared!")


def _forgiven(run: Run, call: Call) -> str:
    """A bigger miss is forgiven too, where the lesson's method could not have shown it."""
    if call.verdict.cost / call.setup.game.scale.span < run.course.stakes[run.tier].forgiven:
        return say("A near miss, forgiven. No life lost.")
    return say("Too hard to see coming. No life lost.")


def _won(played: Round) -> bool:
    """Whether it ended in a win over the rivals. A round for cash has no winner."""
    return played.over and played.game.contested and played.game.payoffs(played.state)[played.setup.seat] > 0


def _ended_unluckily(played: Round) -> bool:
    """Whether it is over, and went worse than could be expected once it was dealt."""
    return played.over and sum(move.luck[0] for move in played.moves) < -TIE
