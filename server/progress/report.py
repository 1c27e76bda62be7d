"""One game's part of the progress page. It reads a bounded stretch of the record, so its size does not matter."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import url_for
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.accuracy import Score
from engine.core.chart import Chart
from engine.core.messages import say, say_count, sentences
from engine.teaching import trends
from engine.teaching.diagnosis import EVIDENCE, Diagnosis, choices_chart, diagnose
from engine.teaching.drill_state import Drill, Form
from engine.teaching.mastery import Mastery, mastery
from server.drill.records import all_drills
from server.learn.place import lesson_progress
from server.play.learner import still_to_discover
from server.progress.honours import honours
from server.run.records import Standing, standing_of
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
    """`tests` has the setups in which a test was finished. A `newcomer` is not shown the best rule."""

    kind: type[AnyGame]
    score: Score
    played: bool
    steps_done: int
    lesson_steps: int
    mastery: Mastery
    diagnosis: Diagnosis
    charts: list[Chart]
    tests: list[Drill]
    newcomer: bool
    runs: Standing

    @property
    def honours(self) -> str:
        return honours(self.runs)

    @property
    def accuracy_basis(self) -> str:
        """How sure the accuracy is, and what it rests on."""
        decisions = self.score.decisions
        counted = say_count("{count} decision without a hint", "{count} decisions without a hint", decisions)
        return (
            say("likely {range}, from {decisions}", range=self.score.range, decisions=counted) if decisions else counted
        )

    @property
    def begun(self) -> bool:
        return self.played or self.steps_done > 0

    @property
    def standing(self) -> str:
        """The level and the score, in a few words."""
        if not self.mastery.calls:
            return self.mastery.name
        return say("{level} · {score}", level=self.mastery.name, score=self.mastery.score)

    @property
    def urgency(self) -> tuple[float, ...]:
        """Sorts the game that most needs work last: one with a habit to mend, else the one with most slips lately."""
        mastery = self.mastery
        slip_rate = 1 - mastery.best / mastery.calls if mastery.calls else 0
        return self.begun, bool(self.diagnosis.habits), slip_rate, mastery.level < mastery.top, self.played

    @property
    def next_step(self) -> NextStep:
        """The one thing that this player should do next."""
        kind = self.kind
        lesson_over = self.steps_done == self.lesson_steps
        if not self.played and (lesson_over or not self.steps_done):
            why = say("Try what the lesson taught you.") if self.steps_done else kind.tagline
            return NextStep(why, say("Play a round"), url_for("play.table", kind=kind))
        drill = url_for("drill.drill", kind=kind)
        if self.diagnosis.habits:
            habit = self.diagnosis.habits[0]
            why = habit.bare if self.newcomer else sentences(habit.bare, habit.tip)
            return NextStep(why, say("Drill this habit"), f"{drill}?{urlencode(habit.drill)}")
        if 0 < self.runs.tiers_won < self.runs.open_tier:
            why = say("{tier} is open: tougher tables and closer calls.", tier=self.runs.open_tier.label)
            label = say("Back to the run") if self.runs.under_way else say("Go on a run")
            return NextStep(why, label, url_for("run.page", kind=kind))
        if self.mastery.level == self.mastery.top:
            why = say("You have this one. See what happens when the rules change.")
            return NextStep(why, say("Open the lab"), url_for("lab.solution", kind=kind))
        if lesson_over:
            return NextStep(self.mastery.goal, say("Do a drill"), drill)
        label = say("Go on with the lesson") if self.steps_done else say("Take the lesson")
        return NextStep(say("The lesson shows why the best move is best."), label, url_for("learn.lesson", kind=kind))


def report(connection: Connection, player_id: str, kind: type[AnyGame]) -> Report:
    """What one player has done in one game."""
    score = score_of(connection, player_id, kind.key)
    decisions = recent_decisions(connection, player_id, kind.key, RECENT)
    evidence = decisions[-EVIDENCE:]
    rounds = past_rounds(connection, player_id, kind.key, RECENT)
    steps_done, lesson_steps = lesson_progress(connection, player_id, kind)
    newcomer = still_to_discover(connection, player_id, kind)
    charts = [trends.accuracy_chart(decisions, score.decisions), None if newcomer else choices_chart(kind, evidence)]
    # Dollars and wins do not add up, so each gets its own picture.
    for scale in {past.setup.game.scale.cash: past.setup.game.scale for past in rounds}.values():
        ledgers = [past.ledger for past in reversed(rounds) if past.setup.game.scale.cash == scale.cash]
        charts.append(trends.luck_chart(ledgers, scale))
    return Report(
        kind=kind,
        score=score,
        played=bool(decisions or rounds),
        steps_done=steps_done,
        lesson_steps=lesson_steps,
        mastery=mastery(kind, evidence),
        diagnosis=diagnose(kind, evidence),
        charts=[chart for chart in charts if chart],
        tests=[test for test in all_drills(connection, player_id, kind, Form.TEST) if test.marks],
        newcomer=newcomer,
        runs=standing_of(connection, player_id, kind),
    )
