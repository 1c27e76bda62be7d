"""What a kind of activity must provide. Its pages are the macros of templates/class/activities/<template>.html."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from sqlalchemy import Connection

from engine.core.fields import Field
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom, Student

Form = Mapping[str, str]
Context = dict[str, Any]


@dataclass(frozen=True)
class Participant:
    """One student at one activity, within one transaction."""

    connection: Connection
    classroom: Classroom
    activity: Activity
    student: Student


@dataclass(frozen=True)
class PollResult:
    """`news` is whatever others can change on a student's page. `due` says that there is something to `tend`."""

    shared_state: object = None
    work_is_overdue: bool = False


@dataclass(frozen=True)
class Status:
    """How far a student has got. `stuck` overrules the usual test, which is a long silence."""

    words: str
    done: bool = False
    stuck: bool | None = None


@dataclass(frozen=True)
class Command:
    """A button of the teacher's, and the phase that it leads to."""

    label: str
    phase: Phase
    next_ballot: bool = False


class Runner(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    template: ClassVar[str]
    not_begun: ClassVar[Status]
    done_word: ClassVar[str]
    labels: ClassVar[Mapping[str, str]] = {}
    """The words for its options' choices."""
    reveal_label: ClassVar[str] = "Reveal the results"
    has_opponents: ClassVar[bool] = True
    slow_reveal: ClassVar[bool] = False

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

    def commands(self, activity: Activity) -> dict[str, Command]:
        """What the teacher can do now, the likeliest first."""
        end = {"end": Command("End activity", Phase.ENDED)}
        reopen = {"reopen": Command("Reopen", Phase.OPEN)}
        reveal = {"reveal": Command(self.reveal_label, Phase.REVEALED)}
        if activity.phase == Phase.ENDED:
            return ({"reveal": Command("Show again", Phase.REVEALED)} if activity.answered else reveal) | reopen
        if not activity.in_play:
            return end | reopen
        if activity.phase == Phase.OPEN:
            return reveal | {"pause": Command("Pause", Phase.PAUSED)} | end
        return {"resume": Command("Resume", Phase.OPEN)} | reveal | end

    def outcome(self, connection: Connection, activity: Activity) -> Any:
        """For a `slow_reveal`: what to work out once and store, as JSON. No lock is held meanwhile."""
        return None

    def entered(self, connection: Connection, activity: Activity) -> None:
        """Called when the activity has just changed phase."""
        return

    # One student

    def poll(self, participant: Participant) -> PollResult:
        """Every poll asks, while the activity is open."""
        return PollResult()

    def do_overdue_work(self, participant: Participant) -> None:
        """Writes what a glance has found to be due."""
        return

    @abstractmethod
    def take_part(self, participant: Participant, form: Form | None) -> Context:
        """While it is open: carry out the form, if there is one, and return what the `take_part` macro needs."""

    @abstractmethod
    def recap(self, participant: Participant) -> Context:
        """Once it has closed: the student's own part, for the `recap` macro."""

    # The room

    def subject(self, activity: Activity) -> str:
        """A sentence that tells it from others of its kind, for the teacher."""
        return ""

    def done_words(self, connection: Connection, activity: Activity) -> str:
        """What follows "3 of 7"."""
        return self.done_word

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[str, object]]:
        """By student, their cells in the columns of students.csv that only this kind fills."""
        return {}

    @abstractmethod
    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        """By student, for those who have begun."""

    @abstractmethod
    def board(self, connection: Connection, classroom: Classroom, activity: Activity) -> Context:
        """For the `board` macro. Anyone may see it, so it must hold nothing that is being kept back."""
