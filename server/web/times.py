"""Times that a teacher types and a student reads, in the teacher's time zone. They are stored as Unix times."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_skeleton, format_time, get_timezone_name

from engine.core.fields import InputError
from engine.core.messages import say
from server.web.languages import language

_YEARS = range(2000, 2200)
_REGIONS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")

_known_zones = cache(available_timezones)


@cache
def listed_zones() -> list[str]:
    """Those that are named for a place. A browser may name others, which `is_zone` accepts."""
    return [*sorted(zone for zone in _known_zones() if zone.partition("/")[0] in _REGIONS), "UTC"]


def is_zone(name: str) -> bool:
    return name in _known_zones()


def read_time(text: str, zone: str, field: str) -> float:
    """From a datetime-local input. Of a time that a clock change repeats, it takes the second. Raises InputError."""
    typed = None
    with suppress(ValueError):
        typed = datetime.fromisoformat(text.strip())
    if typed is None or typed.tzinfo or typed.year not in _YEARS:
        raise InputError(field, say("Give a date and a time, such as {example}.", example="2030-01-31 16:00"))
    moment = typed.replace(tzinfo=ZoneInfo(zone), fold=1).astimezone(UTC)
    if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != typed:
        raise InputError(field, say("The clocks go forward that night, and skip this time. Choose another."))
    return moment.timestamp()


def typed_time(moment: float, zone: str) -> str:
    """The way back from `read_time`, to the minute."""
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%Y-%m-%dT%H:%M}"


def told_time(moment: float, zone: str) -> str:
    """With its zone, since the reader may be in another. The date is in the request's language, so do not store it."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    locale = language().locale
    this_year = local.year == datetime.now(local.tzinfo).year
    return say(
        "{day}, {time} ({zone})",
        day=format_skeleton("MMMEd" if this_year else "yMMMEd", local, locale=locale),
        time=format_time(local, "short", locale=locale),
        zone=get_timezone_name(local, locale=locale),
    )
