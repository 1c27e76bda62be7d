"""One game's part of the progress page. It reads a bounded stretch of the record, so its size does not matter."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import url_for
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.accuracy import Score
from engine.core.chart import Chart
from engine.teaching import trends
from engine.teaching.diagnosis import EVIDENCE, Diagnosis, choices_chart, diagnose
from engine.teaching.drill_run import TEST, Run
from engine.teaching.mastery import Mastery, mastery
from server.drill.runs import all_runs
from server.learn.place import lesson_progress
from server.storage.decisions import recent_decisions, score_of
from server.storage.history import past_rounds

RECENT = 1000


@dataclass(frozen=True)
class NextStep:
    why: str
    label: str
    url: str


@dataclass(frozen=True)
class Report:
    kind: type[AnyGame]
    score: Score
    played: bool
    lesson: tuple[int, int]
    mastery: Mastery
    diagnosis: Diagnosis
    charts: list[Chart]
    tests: list[Run]

    @property
    def begun(self) -> bool:
        return self.played or self.lesson[0] > 0

    @property
    def next_step(self) -> NextStep:
        kind, (done, steps) = self.kind, self.lesson
        if not self.played and done in (0, steps):
            why = "Try what the lesson taught you." if done else kind.tagline
            return NextStep(why, "Play a round", url_for("play.table", kind=kind))
        if self.diagnosis.habits and done == steps:
            habit = self.diagnosis.habits[0]
            return NextStep(
                habit.tip, "Drill this habit", f"{url_for('drill.drill', kind=kind)}?{urlencode(habit.drill)}"
            )
        if done < steps and self.mastery.level < self.mastery.top:
            label = "Go on with the lesson" if done else "Take the lesson"
            return NextStep("The lesson shows why the best move is best.", label, url_for("learn.lesson", kind=kind))
        if self.mastery.level < self.mastery.top:
            return NextStep(self.mastery.goal, "Do a drill", url_for("drill.drill", kind=kind))
        return NextStep(
            "You have this one. See what happens when the rules change.",
            "Open the lab",
            url_for("lab.solution", kind=kind),
        )


def report(connection: Connection, player_id: str, kind: type[AnyGame]) -> Report:
    score, decisions = (
        score_of(connection, player_id, kind.key),
        recent_decisions(connection, player_id, kind.key, RECENT),
    )
    rounds, evidence = past_rounds(connection, player_id, kind.key, RECENT), decisions[-EVIDENCE:]
    charts = [trends.accuracy_chart(decisions, score.decisions), choices_chart(kind, evidence)]
    # Dollars and wins do not add up, so each gets its own picture.
    for scale in {past.setup.game.scale.cash: past.setup.game.scale for past in rounds}.values():
        ledgers = [past.ledger for past in reversed(rounds) if past.setup.game.scale.cash == scale.cash]
        charts.append(trends.luck_chart(ledgers, scale))
    return Report(
        kind,
        score,
        bool(decisions or rounds),
        lesson_progress(connection, player_id, kind),
        mastery(kind, evidence),
        diagnose(kind, evidence),
        [chart for chart in charts if chart],
        [run for run in all_runs(connection, player_id, kind, TEST) if run.marks],
    )
