"""Lesson steps, as homework. The student's summary is their place."""

from collections.abc import Mapping

from flask import abort, request

from engine.core.setup import Setup
from engine.teaching.homework import FirstAnswer
from server.homework.desk import Desk, Scene
from server.homework.items import LessonItem, lesson_items
from server.learn.page import Attempt, StepPage
from server.learn.place import Place


def work_at(desk: Desk, form: Mapping[str, str] | None) -> Scene:
    items = lesson_items(desk.task)
    slugs = [item.step.slug for item in items]
    done = _place(desk, items).done
    slug = request.args.get("step") or next((slug for slug in slugs if slug not in done), slugs[0])
    index = slugs.index(slug) if slug in slugs else abort(404)
    step, puzzle = items[index]
    attempt = Attempt() if form is None else Attempt.read(puzzle.question, form)
    if attempt.reply:
        answers = desk.work.answers
        answers[index] = _after(answers.get(index), attempt, items[index].is_opinion)
        desk.record(answers, sum(answer.settled for answer in answers.values()) == len(items))
    page = StepPage(
        lesson=[item.step for item in items],
        step=step,
        puzzle=puzzle,
        place=_place(desk, items),
        attempt=attempt,
        url_of=lambda step: desk.url(step=step.slug),
        homework_url=desk.list_url,
    )
    context = {"page": page, "setup": Setup.from_key(desk.task.setup)}
    return Scene("homework/lesson.html", "learn/work.html", context, bool(attempt.error), stays=True)


def _after(first: FirstAnswer | None, attempt: Attempt, is_opinion: bool) -> FirstAnswer:
    """Later tries change only whether the step is settled, and whether it took "Show me"."""
    if first is None:
        right = None if is_opinion else attempt.settled and not attempt.shown
        first = FirstAnswer("" if attempt.shown else attempt.text.strip(), right, settled=False)
    return first if first.settled else first._replace(shown=attempt.shown, settled=attempt.settled)


def _place(desk: Desk, items: list[LessonItem]) -> Place:
    answers = desk.work.answers
    done = frozenset(items[index].step.slug for index, answer in answers.items() if answer.settled)
    guesses = (items[index].guess_in(answer.text) for index, answer in answers.items())
    return Place(done, guess=next((guess for guess in guesses if guess is not None), None))
