"""The kinds of step and of homework that the six plans share."""

from collections.abc import Sequence

from ...core.messages import say, sentences
from ...teaching.homework import TaskKind
from ...teaching.own_question import LETTERS, OwnQuestion, QuestionKind
from ...teaching.plans import ActivityType, PlanHomework, PlanStep

PREDICT = say("Predict")
CHOICES_ONLY = {"coach": "choices"}
HOLD_BACK = say("Show what the class chose, and ask two who disagree for their reasons. Give no answer yet.")


def ask_number(minutes: int, title: str, prompt: str, notes: str, answer: str = "", within: str = "") -> PlanStep:
    return _asking(minutes, title, notes, OwnQuestion(QuestionKind.NUMBER, prompt, answer=answer, tolerance=within))


def ask_choice(minutes: int, title: str, prompt: str, choices: Sequence[str], notes: str, right: str = "") -> PlanStep:
    """`right` is one of the `choices`. A prediction has none, so that nothing can give it away."""
    letter = LETTERS[choices.index(right)] if right else ""
    return _asking(minutes, title, notes, OwnQuestion(QuestionKind.CHOICE, prompt, tuple(choices), letter))


def ask_why(minutes: int, title: str, prompt: str, notes: str) -> PlanStep:
    return _asking(minutes, title, notes, OwnQuestion(QuestionKind.WHY, prompt))


def matrix_form(strategies: Sequence[str], marked: bool) -> dict[str, str]:
    """The query of the lab's payoff matrix."""
    named = {letter.lower(): strategy for letter, strategy in zip(LETTERS, strategies, strict=False)}
    return named if marked else named | {"marks": "hidden"}


def on_paper(minutes: int, watch_for: str) -> PlanStep:
    notes = sentences(say("Hand out version A. Version B is for a neighbour, or for home."), watch_for)
    return PlanStep(
        minutes, say("On your own"), ActivityType.NOTE, notes, say("Begin the worksheet. Show your working.")
    )


def lesson_homework(title: str, game: str, *slugs: str) -> PlanHomework:
    notes = say("Guided steps, with a reply to every answer.")
    return PlanHomework(title, notes, {"kind": TaskKind.LESSON, "setup": game, "steps": ",".join(slugs)})


def positions_homework(title: str, setup: str, count: int = 8) -> PlanHomework:
    notes = say("The same positions for everyone, marked for you.")
    return PlanHomework(title, notes, {"kind": TaskKind.TEST, "setup": setup, "count": str(count)})


def _asking(minutes: int, title: str, notes: str, question: OwnQuestion) -> PlanStep:
    return PlanStep(minutes, title, ActivityType.QUESTION, notes, "", asks=question)
