"""A plan as JSON that a person can read. What is read may come from anyone, so its text is only ever plain text."""

import json
from collections.abc import Callable
from typing import Any

from ..core.fields import InputError
from ..core.messages import listed, say
from .own_question import OwnQuestion
from .plan_parts import Parts, Record
from .plan_text import MINUTES, read_title
from .plans import ActivityType, LessonPlan, PlanHomework, PlanStep

FORMAT = "oddsmith-plan"
VERSION = 1
LARGEST_FILE = 256 * 1024
TOO_LARGE = say("A plan can take up to {size} KB, and this is larger.", size=LARGEST_FILE // 1024)
NOT_A_PLAN = say("It is not a plan that was saved by Oddsmith.")

Write = Callable[[str], str]


def write_file(plan: LessonPlan, write: Write = str) -> bytes:
    """`write` puts a ready plan's messages into a language."""
    return (json.dumps(plan_record(plan, write), ensure_ascii=False, indent=2) + "\n").encode()


def read_file(content: bytes) -> LessonPlan:
    """Raises InputError, which says what is wrong and where. Games and their rules are not looked into."""
    if len(content) > LARGEST_FILE:
        raise InputError("file", TOO_LARGE)
    try:
        record = json.loads(content)
    except json.JSONDecodeError as error:
        cause = say("It is not JSON: see line {line}, column {column}.", line=error.lineno, column=error.colno)
        raise InputError("file", cause) from None
    except UnicodeDecodeError:
        raise InputError("file", say("It is not UTF-8 text. If you edited it, save it again as UTF-8.")) from None
    except (ValueError, RecursionError):
        raise InputError("file", NOT_A_PLAN) from None
    return read_plan(record)


def plan_record(plan: LessonPlan, write: Write = str) -> Record:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": write(plan.title),
        "game": plan.game,
        "topics": list(map(write, plan.topics)),
        "aims": list(map(write, plan.aims)),
        "steps": [step_record(step, write) for step in plan.steps],
        "wrong_ideas": [{"idea": write(idea), "answer": write(answer)} for idea, answer in plan.misconceptions.items()],
        "homework": [homework_record(homework, write) for homework in plan.homework],
    }


def step_record(step: PlanStep, write: Write = str) -> Record:
    """What is empty is left out."""
    optional = {
        "game": step.game,
        "page": step.page,
        "settings": {name: str(text) for name, text in step.form.items()},
        "question": step.asks and question_record(step.asks, write),
        "say": write(step.notes),
        "ask": write(step.question),
    }
    return {"type": str(step.activity), "title": write(step.title), "minutes": step.minutes} | _filled(optional)


def homework_record(homework: PlanHomework, write: Write = str) -> Record:
    optional = {
        "notes": write(homework.notes),
        "settings": {name: str(text) for name, text in homework.form.items()},
        "questions": [question_record(question, write) for question in homework.asks],
    }
    return {"title": write(homework.title)} | _filled(optional)


def read_plan(record: Any) -> LessonPlan:
    if not isinstance(record, dict) or record.get("format") != FORMAT or not isinstance(record.get("version"), int):
        raise InputError("file", NOT_A_PLAN)
    if record["version"] > VERSION:
        raise InputError("file", say("It was saved by a newer Oddsmith. Update this one to load it."))
    parts = Parts(record, "format version title game topics aims steps wrong_ideas homework")
    return LessonPlan(
        title=read_title(parts.text("title")),
        aims=parts.lines("aims"),
        steps=parts.each("steps", read_step, step_place),
        misconceptions=dict(parts.each("wrong_ideas", _read_wrong_idea)),
        game=parts.text("game"),
        topics=parts.lines("topics"),
        homework=parts.each("homework", read_homework, homework_place),
    )


def read_step(record: Any) -> PlanStep:
    parts = Parts(record, "type title minutes game page settings question say ask")
    if parts.text("type") not in tuple(ActivityType):
        raise InputError("type", say("Its type must be {types}.", types=listed(ActivityType, "or")))
    activity = ActivityType(parts.text("type"))
    return PlanStep(
        minutes=MINUTES.read(parts.text("minutes") or "0"),
        title=read_title(parts.text("title")),
        activity=activity,
        notes=parts.text("say"),
        question=parts.text("ask"),
        form=parts.settings(),
        game=parts.text("game"),
        page=parts.text("page"),
        asks=_read_question(record.get("question", {})) if activity == ActivityType.QUESTION else None,
    )


def read_homework(record: Any) -> PlanHomework:
    parts = Parts(record, "title notes settings questions")
    title = read_title(parts.text("title"))
    return PlanHomework(title, parts.text("notes"), parts.settings(), parts.each("questions", _read_question))


def step_place(number: int) -> str:
    return say("Step {number}", number=number)


def homework_place(number: int) -> str:
    return say("Homework {number}", number=number)


def _read_wrong_idea(record: Any) -> tuple[str, str]:
    parts = Parts(record, "idea answer")
    return parts.text("idea"), parts.text("answer")


def _read_question(record: Any) -> OwnQuestion:
    texts = ("kind", "prompt", "answer", "tolerance", "explanation")
    parts = Parts(record, " ".join([*texts, "choices"]))
    return OwnQuestion.from_json({name: parts.text(name) for name in texts} | {"choices": list(parts.lines("choices"))})


def question_record(question: OwnQuestion, write: Write) -> Record:
    """An answer stays in English notation, which is read the same in every language."""
    words = {
        "prompt": write(question.prompt),
        "choices": list(map(write, question.choices)),
        "explanation": write(question.explanation),
    }
    return _filled(question.to_json() | words)


def _filled(record: Record) -> Record:
    return {name: value for name, value in record.items() if value}
