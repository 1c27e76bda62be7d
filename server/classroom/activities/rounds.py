"""What the two activities that play whole rounds share."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from sqlalchemy import Connection

from engine.core.fields import Field, FieldKind
from engine.core.scale import plural
from engine.core.solver import AnySolver
from server.classroom.activities.runner import Context, Participant, Runner, Status
from server.classroom.results import accuracy_ranking, class_results
from server.play.coaching import Coaching
from server.storage import totals
from server.storage.activities import Activity, Phase, seal_rounds
from server.storage.classrooms import Classroom
from server.storage.rounds import rounds_at, unseal

ROUNDS = Field("rounds", "Rounds", 1, 50)
COACH = Field("coach", "The coach", kind=FieldKind.CHOICE, choices=("on", "held"))


class RoundsRunner(Runner):
    template = "rounds"
    not_begun = Status("not started")
    done_word = "finished"
    face_to_face: ClassVar[bool] = False
    """Then the board leaves out rounds in play, where a listed mistake would show a rival's hidden number."""
    labels: ClassVar = {
        "on": "On every move",
        "held": "Held until the reveal",
        "own": "Each their own",
        "same": "The same for all",
    }

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        return {ROUNDS: 5, COACH: "on"}

    @abstractmethod
    def seat_of(self, participant: Participant) -> tuple[str, int]:
        """The student's table key and seat."""

    def table_terms(self, activity: Activity) -> dict[str, Any]:
        held, same_deals = _held(activity), _same_deals(activity)
        return {
            "owner": activity.id,
            "coaching": Coaching.HELD if held else Coaching.EVERY_MOVE,
            "source": self.key,
            "deals": activity.id if same_deals else "",
            "sealed": held or same_deals,
            "rounds": activity.options["rounds"],
        }

    def entered(self, connection: Connection, activity: Activity) -> None:
        if _released(activity):
            unseal(connection, activity.id)
        elif activity.phase == Phase.OPEN and self.table_terms(activity)["sealed"]:
            seal_rounds(connection, activity.id)

    def recap(self, participant: Participant) -> Context:
        key, seat = self.seat_of(participant)
        stored = rounds_at(participant.connection, key)
        verdicts = [verdict for one in stored for verdict in one.round.verdicts(seat)]
        return {
            "setup": stored[0].round.setup_for(seat) if stored else None,
            "verdicts": sorted(verdicts, key=lambda verdict: -verdict.cost),
            "score": class_results(participant.connection, participant.classroom, participant.activity).scores.get(
                participant.student.id
            ),
            "tally": stored[-1].tally if stored else None,
            "replays": [one.token for one in stored if one.round.over and _released(participant.activity)],
        }

    def subject(self, activity: Activity) -> str:
        return f"{plural(activity.options['rounds'], 'round')}."

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        most = activity.options["rounds"]
        finished = totals.ledgers_by_player(connection, activity.id)
        return {player: Status(f"{count} of {most} rounds", count >= most) for player, (count, _) in finished.items()}

    def board(self, connection: Connection, classroom: Classroom, activity: Activity) -> Context:
        if _held(activity) and activity.in_play:
            return {"results": None, "ranking": None}
        results = class_results(connection, classroom, activity, finished_only=activity.in_play and self.face_to_face)
        ranking = accuracy_ranking(connection, classroom, results) if classroom.leaderboard else None
        return {"results": results, "ranking": ranking}


def _held(activity: Activity) -> bool:
    return bool(activity.options["coach"] == "held")


def _same_deals(activity: Activity) -> bool:
    return activity.options.get("deals") == "same"


def _released(activity: Activity) -> bool:
    """Whether seeds and replays may be seen."""
    return activity.phase == Phase.ENDED or (activity.phase == Phase.REVEALED and not _same_deals(activity))
