"""Which days a player has played, and which try at a day's five is theirs to take."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from engine.games import DAILY_GAMES
from engine.teaching.attempt import Attempt
from engine.teaching.daily import DAY, daily_five, streak
from server.daily.clock import Clock
from server.storage.attempts import StoredAttempt, attempt_names, read_attempt

SOURCE = "daily"
_COUNTED = "daily "
_PRACTICE = "daily-practice "


class Try(NamedTuple):
    """A day's five, either for the one try that counts or as practice."""

    day: date
    practice: bool = False

    @property
    def name(self) -> str:
        return (_PRACTICE if self.practice else _COUNTED) + self.day.isoformat()


@dataclass(frozen=True)
class Diary:
    """`counted` and `practised` have the days that were begun, each with whether it was finished."""

    clock: Clock
    counted: Mapping[date, bool]
    practised: Mapping[date, bool]

    @staticmethod
    def read(connection: Connection, player_id: str) -> "Diary":
        return Diary(Clock.of_player(), _days(connection, player_id, _COUNTED), _days(connection, player_id, _PRACTICE))

    @property
    def today(self) -> date:
        return self.clock.today

    @property
    def done_today(self) -> bool:
        return self.is_done(self.today)

    @property
    def under_way(self) -> bool:
        """Whether /daily leads to a five that was begun, and still counts."""
        return self.counted.get(self.due.day) is False

    @property
    def streak(self) -> int:
        return streak({day for day, finished in self.counted.items() if finished}, self.today)

    @property
    def due(self) -> Try:
        """Today's five, unless yesterday's was left unfinished."""
        left_open = self.counted.get(self.today - DAY) is False and self.today not in self.counted
        return self.allowed(Try(self.today - DAY if left_open else self.today))

    def is_done(self, day: date) -> bool:
        return self.counted.get(day, False)

    def has_come(self, day: date) -> bool:
        """A day that was begun further east stays open."""
        return day <= self.today or day in self.counted

    def allowed(self, wanted: Try) -> Try:
        """A five that can still count cannot be practised, and one that was practised can no longer count."""
        day = wanted.day
        if self.is_done(day):
            return wanted
        counts = day >= self.today - DAY if day in self.counted else day == self.today and day not in self.practised
        return Try(day, practice=not counts)

    def blank(self, taken: Try) -> StoredAttempt:
        """Only the first sight of a five goes into the player's record: after that they know the answers."""
        seen = taken.day in self.counted or taken.day in self.practised
        return StoredAttempt(taken.name, Attempt(daily_five(taken.day, DAILY_GAMES)), "" if seen else SOURCE)

    def attempt(self, connection: Connection, player_id: str, taken: Try) -> StoredAttempt:
        return read_attempt(connection, player_id, taken.name) or self.blank(taken)


def _days(connection: Connection, player_id: str, prefix: str) -> dict[date, bool]:
    names = attempt_names(connection, player_id, prefix)
    return {date.fromisoformat(name.removeprefix(prefix)): finished for name, finished in names.items()}
