"""Saving the editor's forms, so that two tabs cannot overwrite each other unawares."""

from collections.abc import Callable
from dataclasses import replace

from flask import request

from engine.core.fields import InputError
from engine.core.messages import say
from engine.teaching.plan_draft import Draft, Entry, Item
from engine.teaching.plan_file import plan_record
from engine.teaching.plan_text import read_lines, read_title, read_words
from engine.teaching.plans import LessonPlan
from server.classroom.live import version_of
from server.plans import library

CHANGED = say("This was changed in another tab since you opened it. Look there first, or save again to replace it.")


def with_cover(draft: Draft, ideas: list[tuple[str, str]]) -> Draft:
    typed = request.form
    wrong = {
        read_words("ideas", idea): read_words("ideas", answer) for idea, answer in ideas if (idea + answer).strip()
    }
    read_lines("ideas", wrong)
    changed = replace(
        draft.cover,
        title=read_title(typed.get("title", "")),
        aims=read_lines("aims", typed.get("aims", "").splitlines()),
        topics=read_lines("topics", typed.get("topics", "").splitlines()),
        misconceptions=wrong,
    )
    _refuse_if_stale(cover_version(draft.cover), cover_version(changed))
    return replace(draft, cover=changed)


def save_item(key: str, plan_key: str, entry_id: int, read: Callable[[], Item]) -> InputError | None:
    def put(draft: Draft) -> Draft:
        item = read()
        _refuse_if_stale(item_version(draft.find(entry_id)), item_version(Entry(entry_id, item)))
        return draft.putting(entry_id, item)

    return save(key, plan_key, put)


def save(key: str, plan_key: str, change: Callable[[Draft], Draft]) -> InputError | None:
    try:
        library.edit(key, plan_key, change)
    except InputError as error:
        return error
    return None


def _refuse_if_stale(present: str, wanted: str) -> None:
    """A form may replace only the version that it `was` given. Sent twice, it finds its own work, and that is fine."""
    if present not in (request.form.get("was"), wanted):
        raise InputError("was", CHANGED)


def item_version(entry: Entry | None) -> str:
    return version_of(replace(entry, removed=False).record) if entry else ""


def cover_version(cover: LessonPlan) -> str:
    return version_of(plan_record(cover))
