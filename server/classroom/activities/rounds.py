"""What the two activities that play whole rounds share."""

import json
from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import Connection

from engine.core.fields import Field, FieldKind
from engine.core.messages import say, say_count
from engine.core.positions import Position
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from server.classroom.activities.choices import class_choices
from server.classroom.activities.rounds_views import RoundsBoard, RoundsRecap, count_of_rounds, mistake_line, recap_of
from server.classroom.activities.runner import Command, Form, Participant, Runner, Status
from server.classroom.audience import Audience
from server.classroom.results import SLIDE_LABELS, CoachMode, class_results, leaderboard
from server.play.coaching import Coaching
from server.storage import totals
from server.storage.activities import Activity, Phase, change_activity, seal_rounds
from server.storage.classrooms import Classroom
from server.storage.rounds import rounds_at, unseal


class Deals(StrEnum):
    OWN = "own"
    SAME = "same"


CHOICES_ONLY = "choices"
"""The coach is held, and the answer is kept for later. It is stored as a held coach, with this option set."""
CHOICES_SHOWN = json.dumps("choices shown")
"""The `outcome` once the class has seen its choices. From then on, only a reveal lets the answer out."""
ROUNDS = Field("rounds", say("Rounds"), 1, 50)
COACH = Field(
    "coach",
    say("The coach"),
    kind=FieldKind.CHOICE,
    choices=(*CoachMode, CHOICES_ONLY),
    labels=(say("On every move"), say("Held until the reveal"), say("Held, and show only our choices")),
)


class RoundsRunner(Runner):
    template = "rounds"
    not_begun = Status(say("not started"))
    face_to_face: ClassVar[bool] = False
    """Then the board leaves out rounds in play, where a listed mistake would show a rival's hidden number."""
    caveat: ClassVar[str] = ""

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        return {ROUNDS: 5, COACH: CoachMode.ON}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        options = super().read_options(setup, typed)
        return options | {"coach": CoachMode.HELD, CHOICES_ONLY: True} if options["coach"] == CHOICES_ONLY else options

    def commands(self, activity: Activity) -> list[Command]:
        """An answer that is kept for later can be revealed only once the activity has ended."""
        usual = super().commands(activity)
        if activity.phase == Phase.ENDED:
            return [Command.SHOW_VOTES, *usual] if _answer_is_kept(activity) else usual
        if activity.phase == Phase.REVEALED:
            return usual
        offered = [Command.REVEAL, *usual] if activity.phase == Phase.VOTES else usual
        if activity.in_play:
            offered.insert(offered.index(Command.REVEAL) + (not _held(activity)), Command.SHOW_VOTES)
        if CHOICES_ONLY in activity.options:
            offered.remove(Command.REVEAL)
        return offered

    @abstractmethod
    def seat_of(self, participant: Participant) -> tuple[str, int]:
        """The student's table key and seat."""

    def came_to_table(self, participant: Participant) -> bool:
        return True

    def first_round(self, participant: Participant) -> int:
        """From which round of their table the seat was this student's."""
        return 1

    def table_terms(self, activity: Activity) -> dict[str, Any]:
        held = _held(activity)
        same_deals = _same_deals(activity)
        return {
            "owner": activity.id,
            "coaching": Coaching.HELD if held else Coaching.EVERY_MOVE,
            "source": self.activity_type,
            "deals": activity.id if same_deals else "",
            "sealed": held or same_deals,
            "rounds": activity.options["rounds"],
        }

    def phase_changed(self, connection: Connection, activity: Activity) -> None:
        if activity.phase == Phase.VOTES and _held(activity):
            change_activity(connection, activity, outcome=CHOICES_SHOWN)
        if _released(activity):
            unseal(connection, activity.id)
        elif activity.phase == Phase.OPEN and self.table_terms(activity)["sealed"]:
            seal_rounds(connection, activity.id)

    def holds_answers(self, activity: Activity) -> bool:
        return _held(activity) if activity.in_play else _answer_is_kept(activity)

    def recap(self, participant: Participant) -> RoundsRecap | None:
        key, seat = self.seat_of(participant)
        stored = rounds_at(participant.connection, key)
        stored = stored[self.first_round(participant) - 1 :]
        if not stored or self.holds_answers(participant.activity):
            return None
        activity = participant.activity
        score = totals.own_score(participant.connection, activity.id, participant.student.id, activity.setup.game.key)
        return recap_of(stored, seat, score, self.came_to_table(participant), _released(activity))

    def subject(self, activity: Activity) -> str:
        return count_of_rounds(activity.options["rounds"])

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        return say_count("<b>{count}</b> of {total} finished", "<b>{count}</b> of {total} finished", done, total=total)

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        most = activity.options["rounds"]
        finished = totals.ledgers_by_player(connection, activity.id)
        return {player: Status(rounds_played(count, most), count >= most) for player, (count, _) in finished.items()}

    def board(
        self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience
    ) -> RoundsBoard:
        setup = activity.setup
        if _held(activity) and activity.in_play:
            return RoundsBoard(setup, held=True, audience=audience)
        if self.holds_answers(activity):
            choices = class_choices(connection, activity, finished_only=self.face_to_face)
            return RoundsBoard(setup, choices=choices, audience=audience)
        results = class_results(connection, classroom, activity, finished_only=activity.in_play and self.face_to_face)
        if not results.score.decisions:
            return RoundsBoard(setup, audience=audience)
        charts = list(results.charts.values())
        if audience == Audience.PROJECTOR:
            charts = [chart for slide, chart in results.charts.items() if slide == classroom.slide] or charts[:1]
        can_ask = audience == Audience.TEACHER and not classroom.ended
        mistakes = [
            mistake_line(setup, mistake, self._question_form(activity, mistake.position) if can_ask else {})
            for mistake in results.mistakes
        ]
        can_choose_slide = len(results.charts) > 1 and activity.phase != Phase.ENDED
        return RoundsBoard(
            setup,
            score=results.score,
            caveat=self.caveat,
            charts=charts,
            mistakes=mistakes,
            leaderboard=leaderboard(connection, classroom, results, audience) if classroom.leaderboard else None,
            audience=audience,
            slides=[(slide, SLIDE_LABELS[slide]) for slide in results.charts] if can_choose_slide else (),
        )

    def _question_form(self, activity: Activity, position: Position) -> dict[str, object]:
        """It asks about the position against the opponents by which the mistake was graded."""
        form: dict[str, object] = {"after": activity.number, **activity.setup.query, **position}
        if self.face_to_face:
            form.pop("opponents", None)
        return form


def rounds_played(played: int, most: int) -> str:
    return say_count("{played} of {count} round", "{played} of {count} rounds", most, played=played)


def _held(activity: Activity) -> bool:
    return bool(activity.options["coach"] == CoachMode.HELD)


def _same_deals(activity: Activity) -> bool:
    return activity.options.get("deals") == Deals.SAME


def _answer_is_kept(activity: Activity) -> bool:
    """Of one that has closed: whether it shows the class's choices and nothing more."""
    if activity.answer_is_out:
        return False
    return activity.phase == Phase.VOTES or CHOICES_ONLY in activity.options or activity.outcome == CHOICES_SHOWN


def _released(activity: Activity) -> bool:
    """Whether seeds and replays may be seen."""
    if _answer_is_kept(activity):
        return False
    return activity.phase == Phase.ENDED or (activity.phase == Phase.REVEALED and not _same_deals(activity))
