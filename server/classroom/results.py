"""A class's results in an activity of whole rounds. Removed students have no part in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from engine.coaching.accuracy import Score
from engine.coaching.record import Decision
from engine.core.chart import Chart
from engine.core.messages import say
from engine.games import GAMES
from engine.teaching import crowd
from engine.teaching.diagnosis import choices_chart
from server.classroom.audience import Audience
from server.classroom.ranking import cut_for
from server.runtime.memory import Memory
from server.storage import totals
from server.storage.activities import Activity, activities_of
from server.storage.classrooms import Classroom, Slide
from server.storage.students import students_of

DECISIONS_DRAWN = 3000
MISTAKES_SHOWN = 3
LEADERS_SHOWN = 5
FEWEST_TO_LEAD = 3
SLIDE_LABELS = {Slide.CHOICES: say("Choices"), Slide.LUCK: say("Luck and skill"), Slide.CHANGE: say("Before and after")}
_results: Memory[object, "Results"] = Memory(16)


class CoachMode(StrEnum):
    ON = "on"
    HELD = "held"


@dataclass(frozen=True)
class Results:
    scores: Mapping[str, Score]
    score: Score
    mistakes: Sequence[crowd.CommonMistake]
    charts: Mapping[Slide, Chart]


@dataclass(frozen=True)
class Leader:
    place: int
    name: str
    accuracy: str


@dataclass(frozen=True)
class Leaderboard:
    leaders: Sequence[Leader]
    tied_beyond: str


def class_results(
    connection: Connection, classroom: Classroom, activity: Activity, finished_only: bool = False
) -> Results:
    """Worked out once for each change, however many screens ask."""
    removed = totals.removed_players(connection, activity.id)
    # An earlier activity, which these may be compared with, can only change once the teacher has used the controls.
    version = totals.record_counts(connection, activity.id), frozenset(removed), classroom.used_at, finished_only
    return _results.recall((activity.id, version), lambda: _work_out(connection, activity, removed, finished_only))


def leaderboard(
    connection: Connection, classroom: Classroom, results: Results, audience: Audience
) -> Leaderboard | None:
    """By accuracy alone. Ties share a place."""
    entrants = [
        (round(score.accuracy or 0, 9), student, score)
        for student in students_of(connection, classroom.id)
        if (score := results.scores.get(student.id)) and score.decisions >= FEWEST_TO_LEAD
    ]
    entrants.sort(key=lambda entrant: (-entrant[0], -entrant[2].weight))
    places: dict[float, int] = {}
    leaders = [
        Leader(places.setdefault(accuracy, place), audience.name_of(student, classroom), score.text)
        for place, (accuracy, student, score) in enumerate(entrants, 1)
    ]
    cut = cut_for(audience, [leader.place for leader in leaders], LEADERS_SHOWN)
    return Leaderboard(leaders[: cut.shown], cut.tied_beyond) if leaders else None


def _work_out(connection: Connection, activity: Activity, removed: set[str], finished_only: bool) -> Results:
    game = activity.setup.game
    everyone = totals.scores_by_player(connection, activity.id, finished_only)
    scores = {player: score for player, score in everyone.items() if player not in removed}
    score = sum(scores.values(), Score())
    decisions = totals.latest_decisions(connection, activity.id, DECISIONS_DRAWN, finished_only)
    finished = totals.ledgers_by_player(connection, activity.id)
    ledgers = [ledger for player, (_, ledger) in finished.items() if player not in removed]
    stretches = _before_and_after(connection, activity, decisions, score) or _halves(
        connection, activity, finished_only
    )
    charts = {
        Slide.CHOICES: choices_chart(GAMES[game.key], decisions),
        Slide.LUCK: crowd.luck_and_skill_chart(ledgers, game.scale),
        Slide.CHANGE: crowd.change_chart(stretches),
    }
    mistakes = sorted(crowd.common_mistakes(game, decisions, MISTAKES_SHOWN), key=lambda mistake: -mistake.cost)
    return Results(scores, score, mistakes, {slide: chart for slide, chart in charts.items() if chart})


def _before_and_after(
    connection: Connection, activity: Activity, decisions: Sequence[Decision], score: Score
) -> dict[str, Score]:
    """Against the class's first rounds that were graded by the same rules and opponents, if there were any."""
    for earlier in activities_of(connection, activity.classroom_id)[: activity.number - 1]:
        if "rounds" in earlier.options and _graded_alike(decisions, totals.latest_decisions(connection, earlier.id, 1)):
            before = sum(totals.scores_by_round(connection, earlier.id).values(), Score())
            coached_since = earlier.options["coach"] == CoachMode.HELD and activity.options["coach"] == CoachMode.ON
            name = say("Before coaching") if coached_since else say("Activity {number}", number=earlier.number)
            return {name: before, say("Now"): score}
    return {}


def _graded_alike(these: Sequence[Decision], those: Sequence[Decision]) -> bool:
    return bool(these and those) and these[0].setup.for_seat(0) == those[0].setup.for_seat(0)


def _halves(connection: Connection, activity: Activity, finished_only: bool) -> dict[str, Score]:
    scores = totals.scores_by_round(connection, activity.id, finished_only)
    middle = activity.options["rounds"] // 2
    first = sum((score for number, score in scores.items() if number <= middle), Score())
    second = sum((score for number, score in scores.items() if number > middle), Score())
    return {say("First half"): first, say("Second half"): second}
