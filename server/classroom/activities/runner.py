"""What runs one type of activity. Its pages are the macros of templates/class/activities/<template>.html."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import Connection

from engine.core.fields import Field
from engine.core.messages import say, say_count
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching.plans import ActivityType
from server.classroom.audience import Audience
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.students import Student

Form = Mapping[str, str]
Cells = Mapping[str, object]


class Command(StrEnum):
    """A button of the teacher's."""

    PAUSE = "pause"
    RESUME = "resume"
    SHOW_VOTES = "votes"
    VOTE_AGAIN = "again"
    REVEAL = "reveal"
    END = "end"
    REOPEN = "reopen"


PHASE_AFTER = {
    Command.PAUSE: Phase.PAUSED,
    Command.RESUME: Phase.OPEN,
    Command.SHOW_VOTES: Phase.VOTES,
    Command.VOTE_AGAIN: Phase.OPEN,
    Command.REVEAL: Phase.REVEALED,
    Command.END: Phase.ENDED,
    Command.REOPEN: Phase.OPEN,
}
_LABELS = {
    Command.PAUSE: say("Pause"),
    Command.RESUME: say("Resume"),
    Command.VOTE_AGAIN: say("Vote again"),
    Command.END: say("End activity"),
    Command.REOPEN: say("Reopen"),
}


@dataclass(frozen=True)
class Participant:
    """One student at one activity, within one transaction."""

    connection: Connection
    classroom: Classroom
    activity: Activity
    student: Student


@dataclass(frozen=True)
class PollResult:
    """`shared_state` is whatever other people can change on a student's page.

    Whoever changes it signals the student. Time alone may change it, but not within `good_for` seconds.
    """

    shared_state: object = None
    work_is_overdue: bool = False
    good_for: float = math.inf


@dataclass(frozen=True)
class Status:
    """How far a student has got. `stuck` overrules the usual test, which is a long silence."""

    words: str
    done: bool = False
    stuck: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Part:
    """What every student's part in an open activity tells the route. Each type adds what its macro shows.

    It may have what a `poll` would now find, to save looking again.
    """

    refused: bool = False
    notice: str = ""
    waiting: bool = False
    poll: PollResult | None = None


@dataclass(frozen=True, kw_only=True)
class Board:
    """What every board has. `slides` are those that the teacher can put on the projector, with their labels.

    One that is `pending` only says that its results are being worked out.
    """

    audience: Audience
    slides: Sequence[tuple[str, str]] = ()
    pending: bool = False

    @property
    def for_teacher(self) -> bool:
        return self.audience == Audience.TEACHER

    @property
    def for_projector(self) -> bool:
        return self.audience == Audience.PROJECTOR

    @property
    def for_phone(self) -> bool:
        return self.audience == Audience.PHONE


class HandsForm(NamedTuple):
    """How a show of hands is typed in: a count for each of the `choices`, which have labels, or else as a list.

    `example` shows how such a list is written.
    """

    choices: Mapping[str, str]
    example: str = ""


class Runner(ABC):
    activity_type: ClassVar[ActivityType]
    title: ClassVar[str]
    blurb: ClassVar[str]
    template: ClassVar[str]
    not_begun: ClassVar[Status]
    reveal_label: ClassVar[str] = say("Reveal the results")
    show_label: ClassVar[str] = say("Show our choices")
    has_opponents: ClassVar[bool] = True
    has_answers: ClassVar[bool] = True

    # Starting

    def usual_setup(self, kind: type[AnySolver]) -> Setup:
        return Setup(kind.from_rules({}))

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        """Each with its usual value."""
        return {}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        """Raises InputError."""
        fields = self.option_fields(setup.game).items()
        return {field.name: field.read(typed[field.name]) if field.name in typed else usual for field, usual in fields}

    def begin(self, connection: Connection, activity: Activity, students: Sequence[Student]) -> None:
        return None

    # Running

    def commands(self, activity: Activity) -> list[Command]:
        """What the teacher can do now, the likeliest first."""
        match activity.phase:
            case Phase.OPEN:
                return [Command.REVEAL, Command.PAUSE, Command.END]
            case Phase.PAUSED:
                return [Command.RESUME, Command.REVEAL, Command.END]
            case Phase.ENDED:
                return [Command.REVEAL, Command.REOPEN]
        return [Command.END, Command.REOPEN]

    def label(self, activity: Activity, command: Command) -> str:
        if command == Command.SHOW_VOTES:
            return self.show_label
        if command != Command.REVEAL:
            return _LABELS[command]
        return say("Show again") if activity.phase == Phase.ENDED and activity.answered else self.reveal_label

    def ballot_after(self, connection: Connection, activity: Activity, command: Command) -> int:
        return activity.ballot

    def phase_changed(self, connection: Connection, activity: Activity) -> None:
        return

    def is_pending(self, connection: Connection, activity: Activity) -> bool:
        """Whether its results have yet to be worked out. Drawing its board begins that, and the end is signalled."""
        return False

    def holds_answers(self, activity: Activity) -> bool:
        """Whether students must be kept from anything that tells what was best."""
        return not activity.answer_is_out

    # A show of hands

    def hands_form(self, activity: Activity) -> HandsForm | None:
        """None if it takes no show of hands."""
        return None

    def read_hand(self, activity: Activity, typed: str) -> str:
        """One answer in a list of hands, as it is to be stored. Raises InputError."""
        return typed

    # One student

    def poll(self, participant: Participant) -> PollResult:
        """Every poll asks, while the activity is open. It writes nothing."""
        return PollResult()

    def do_overdue_work(self, participant: Participant) -> None:
        """Writes what a poll has found to be overdue."""
        return

    @abstractmethod
    def take_part(self, participant: Participant, form: Form | None) -> Part:
        """While it is open: carry out the form, if there is one, and return the `take_part` macro's view model."""

    def look(self, participant: Participant, poll: PollResult) -> Part:
        """Their part with no form, straight after that poll, so that what it has read need not be read again."""
        return self.take_part(participant, None)

    @abstractmethod
    def recap(self, participant: Participant) -> object | None:
        """Once it has closed: the `recap` macro's view model, or None if this student has nothing to look back on."""

    # The whole class

    def heading(self, activity: Activity) -> str:
        return self.heading_for(activity.setup.game) if activity.has_game else self.title

    def heading_for(self, game: AnySolver) -> str:
        return say("{activity}: {game!l}", activity=self.title, game=game.title)

    def rules_line(self, activity: Activity) -> str:
        return activity.setup.rules_in_brief if activity.has_game else ""

    def subject(self, activity: Activity) -> str:
        """A sentence that tells it from others of its type, for the teacher."""
        return ""

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Cells]:
        """By student, their cells in the columns of students.csv that only this type fills."""
        return {}

    @abstractmethod
    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        """Such as "3 of 7 voted"."""

    @abstractmethod
    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        """By student, for those who have begun."""

    @abstractmethod
    def board(self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience) -> Board:
        """The `board` macro's view model. It must hold nothing that is being kept back from that audience."""


def with_hands(turnout: str, students: int, hands: int) -> str:
    """The turnout of so many students with phones, and then the hands."""
    if not hands:
        return turnout
    if not students:
        return say_count("<b>{count}</b> hand counted", "<b>{count}</b> hands counted", hands)
    return say_count("{turnout}, and {count} hand", "{turnout}, and {count} hands", hands, turnout=turnout)
