"""The player's own date and time. `daily.js` puts their clock's lead on UTC into a cookie."""

import re
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone

from flask import request

COOKIE = "oddsmith-clock"
LEAST_LEAD = -12 * 60
MOST_LEAD = 14 * 60
"""In minutes: no time zone is further from UTC."""


@dataclass(frozen=True)
class Clock:
    now: datetime

    @staticmethod
    def of_player() -> "Clock":
        """Without the cookie, or with a time that it is nowhere on Earth, the server's own."""
        now = datetime.fromtimestamp(time.time(), UTC)
        lead = request.cookies.get(COOKIE, "")
        known = re.fullmatch(r"-?[0-9]{1,3}", lead) and LEAST_LEAD <= int(lead) <= MOST_LEAD
        return Clock(now.astimezone(timezone(timedelta(minutes=int(lead))) if known else None))

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def hours_left(self) -> int:
        """Whole hours until midnight."""
        return 23 - self.now.hour

    @property
    def for_script(self) -> dict[str, object]:
        """What the script needs to tell whether this is the browser's date too."""
        return {
            "data-now": int(self.now.timestamp()),
            "data-today": self.today.isoformat(),
            "data-cookie": COOKIE,
            "data-path": request.script_root or "/",
            "data-least": LEAST_LEAD,
            "data-most": MOST_LEAD,
        }
