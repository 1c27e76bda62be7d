"""The choices that a class made in whole rounds, with nothing of what was best."""

from dataclasses import dataclass

from sqlalchemy import Connection

from engine.core.chart import Chart, Grid
from engine.teaching.our_choices import picture_of
from server.classroom.results import DECISIONS_DRAWN
from server.runtime.memory import Memory
from server.storage import totals
from server.storage.activities import Activity


@dataclass(frozen=True)
class ClassChoices:
    """It has a chart or a grid, unless nobody has chosen anything."""

    chart: Chart | None
    grid: Grid | None


_known: Memory[str, tuple[object, ClassChoices]] = Memory(16)


def class_choices(connection: Connection, activity: Activity, finished_only: bool) -> ClassChoices:
    """Worked out once for each change, however many screens ask."""
    version = totals.record_counts(connection, activity.id), totals.removed_players(connection, activity.id)
    known = _known.get(activity.id)
    if known is None or known[0] != version:
        decisions = totals.latest_decisions(connection, activity.id, DECISIONS_DRAWN, finished_only)
        picture = picture_of(activity.setup.game, [(decision.position, decision.action) for decision in decisions])
        choices = ClassChoices(None, picture) if isinstance(picture, Grid) else ClassChoices(picture, None)
        known = _known.put(activity.id, (version, choices))
    return known[1]
