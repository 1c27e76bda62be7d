"""A plan's homework, which fills in the form that sets it."""

import json
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from flask import url_for

from engine.core.fields import Field, FieldKind, InputError
from engine.core.messages import listed, say
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.homework import TaskKind
from engine.teaching.plan_file import question_record
from engine.teaching.plan_parts import refuse_unknown
from engine.teaching.plan_text import read_title, read_words
from engine.teaching.plans import PlanHomework
from server.classroom.activities.lesson_step import lesson_step
from server.storage.classrooms import Classroom
from server.web.languages import shown

KIND = Field(
    "kind",
    say("What to set"),
    kind=FieldKind.CHOICE,
    choices=tuple(kind.value for kind in TaskKind),
    labels=tuple(kind.label for kind in TaskKind),
)


def homework_url(classroom: Classroom, homework: PlanHomework) -> str:
    fields = {**homework.form, "title": shown(homework.title)}
    if homework.asks:
        questions = [question_record(question, shown) for question in homework.asks]
        fields["questions"] = json.dumps(questions, ensure_ascii=False)
    return f"{url_for('homework.new', key=classroom.key)}?{urlencode(fields)}"


def game_of(homework: PlanHomework) -> str:
    return homework.form.get("setup", "").partition("?")[0]


def check_homework(homework: PlanHomework) -> None:
    """Raises InputError. The form that sets it has the last word on lengths and times."""
    refuse_unknown(homework.form, ["kind", "setup", "count", "steps", "tier", "answers", "marking"])
    if KIND.read(homework.form.get("kind", "")) == TaskKind.QUESTIONS:
        return
    game, _, rules = homework.form.get("setup", "").partition("?")
    if game not in GAMES:
        raise InputError("game", say("The game must be {games}.", games=listed(GAMES, "or")))
    Setup.read(GAMES[game], dict(parse_qsl(rules)))
    for slug in filter(None, homework.form.get("steps", "").split(",")):
        lesson_step(game, slug)


def read_homework(typed: Mapping[str, str], before: PlanHomework | None) -> PlanHomework:
    """Its rules, steps and questions are kept for as long as its kind and game are. Raises InputError."""
    title = read_title(typed.get("title", ""))
    notes = read_words("notes", typed.get("notes", ""))
    kind = KIND.read(typed.get("kind", ""))
    game = read_words("game", typed.get("game", ""))
    if before and before.form.get("kind") == kind and (game_of(before) == game or kind == TaskKind.QUESTIONS):
        return PlanHomework(title, notes, before.form, before.asks)
    homework = PlanHomework(title, notes, {"kind": kind} | ({} if kind == TaskKind.QUESTIONS else {"setup": game}))
    check_homework(homework)
    return homework
