"""A class's results in an activity of whole rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from engine import crowd
from engine.accuracy import Score
from engine.chart import Chart
from engine.diagnosis import choices_chart
from server.memory import Memory
from server.storage import totals
from server.storage.activities import Activity, activities_of
from server.storage.rooms import Room, students_of

DECISIONS_DRAWN = 3000
MISTAKES_SHOWN, LEADERS_SHOWN = 3, 5
FEWEST_TO_LEAD = 3
SLIDES = {"choices": "Choices", "luck": "Luck and skill", "change": "Before and after"}
_results: Memory[str, tuple[object, "Results"]] = Memory(16)


@dataclass(frozen=True)
class Results:
    """`charts` go by the keys of SLIDES."""

    scores: Mapping[str, Score]
    score: Score
    mistakes: Sequence[crowd.CommonMistake]
    charts: Mapping[str, Chart]


def class_results(connection: Connection, activity: Activity, finished_only: bool = False) -> Results:
    """Worked out once for each change, however many screens ask."""
    pulse, known = (totals.pulse(connection, activity.id), finished_only), _results.get(activity.id)
    if known is None or known[0] != pulse:
        known = _results.put(activity.id, (pulse, _work_out(connection, activity, finished_only)))
    return known[1]


def leaders(connection: Connection, room: Room, results: Results) -> list[tuple[int, str, Score]]:
    """By accuracy alone. Ties share a place."""
    entrants = [
        (round(score.accuracy or 0, 9), student.public_name(room), score)
        for student in students_of(connection, room.id)
        if not student.removed and (score := results.scores.get(student.id)) and score.decisions >= FEWEST_TO_LEAD
    ]
    top = sorted(entrants, key=lambda entrant: (-entrant[0], -entrant[2].weight))[:LEADERS_SHOWN]
    return [(1 + sum(other > accuracy for other, _, _ in top), name, score) for accuracy, name, score in top]


def _work_out(connection: Connection, activity: Activity, finished_only: bool) -> Results:
    game, scores = activity.table.game, totals.scores_by_player(connection, activity.id, finished_only)
    decisions, score = (
        totals.latest_decisions(connection, activity.id, DECISIONS_DRAWN, finished_only),
        sum(scores.values(), Score()),
    )
    ledgers = [ledger for _, ledger in totals.ledgers_by_player(connection, activity.id).values()]
    charts = {
        "choices": choices_chart(type(game), decisions),
        "luck": crowd.luck_and_skill_chart(ledgers, game.scale),
        "change": crowd.change_chart(_before_and_after(connection, activity, score, finished_only)),
    }
    mistakes = crowd.common_mistakes(game, decisions, MISTAKES_SHOWN)
    return Results(scores, score, mistakes, {slide: chart for slide, chart in charts.items() if chart})


def _before_and_after(
    connection: Connection, activity: Activity, score: Score, finished_only: bool
) -> dict[str, Score]:
    """Against the class's first rounds of this game, or, if these are the first, one half against the other."""
    for earlier in activities_of(connection, activity.room_id)[: activity.number - 1]:
        if "rounds" in earlier.chosen and earlier.table.game.key == activity.table.game.key:
            before = sum(totals.scores_by_player(connection, earlier.id).values(), Score())
            if before.decisions:
                return {
                    "Before coaching" if earlier.chosen["coach"] == "held" else f"Activity {earlier.number}": before,
                    "Now": score,
                }
    half = activity.chosen["rounds"] // 2
    early = sum(
        (
            part
            for number, part in totals.scores_by_round(connection, activity.id, finished_only).items()
            if number <= half
        ),
        Score(),
    )
    return {"First half": early, "Second half": score - early if score.decisions > early.decisions else Score()}
