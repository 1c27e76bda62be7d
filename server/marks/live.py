"""One student's live activities, as their teacher's page and their own page list them."""

from dataclasses import dataclass

from server.classroom.overview import ActivityView
from server.marks.attendance import Presence, Register
from server.storage.homework import Work
from server.storage.students import Student


@dataclass(frozen=True)
class LiveLine:
    view: ActivityView
    presence: Presence
    make_up: Work | None

    @property
    def revealed(self) -> bool:
        """Whether the student has work of their own there, and may now see the verdicts on it."""
        activity = self.view.activity
        is_out = not activity.in_play and not self.view.runner.holds_answers(activity)
        return self.presence == Presence.TOOK_PART and is_out

    @property
    def held(self) -> bool:
        return self.presence == Presence.TOOK_PART and not self.revealed


def live_lines(register: Register, student: Student) -> list[LiveLine]:
    """The newest first."""
    return [
        LiveLine(ActivityView(activity), register.presence(activity, student), register.make_up(activity, student))
        for activity in reversed(register.activities)
    ]
