"""How an address names a try: `/daily?day=2027-01-31`, or `/daily?practice=2027-01-31`."""

from datetime import date

from flask import request, url_for

from engine.core.messages import say
from server.daily.diary import Diary, Try
from server.web.errors import RefusalError

FIRST_DAY = date(2020, 1, 1)


def url_of(taken: Try) -> str:
    day = taken.day.isoformat()
    return url_for("daily.page", practice=day) if taken.practice else url_for("daily.page", day=day)


def requested_try(diary: Diary) -> Try:
    """With no day in the address, the one that is due."""
    typed = request.args.get("practice") or request.args.get("day")
    if not typed:
        return diary.due
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        day = date.min
    home = url_for("daily.page")
    if day < FIRST_DAY:
        advice = say("Days are written like 2026-01-31, and go back to 2020. <a>Play today’s five</a>.", href=home)
        raise RefusalError(404, say("There is no five for that day"), advice)
    if not diary.has_come(day):
        advice = say("Each five opens at your own midnight. <a>Play today’s five</a>.", href=home)
        raise RefusalError(404, say("That day has not come yet"), advice)
    return Try(day, practice=bool(request.args.get("practice")))
