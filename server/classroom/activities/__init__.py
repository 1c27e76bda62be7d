"""What runs each type of activity."""

from engine.teaching.plans import ActivityType
from server.classroom.activities.ask import AskTheRoom
from server.classroom.activities.lesson_step import LessonStep
from server.classroom.activities.question import AskAQuestion
from server.classroom.activities.runner import Runner
from server.classroom.activities.shown import Lab, Note
from server.classroom.activities.solo import PlayTheComputer
from server.classroom.activities.tables import Tables
from server.classroom.activities.tournament import Tournament

GAME_RUNNERS: dict[ActivityType, Runner] = {
    runner.activity_type: runner for runner in (PlayTheComputer(), AskTheRoom(), Tables(), Tournament())
}
"""Those that are started with a game and its setup."""
RUNNERS = GAME_RUNNERS | {runner.activity_type: runner for runner in (AskAQuestion(), LessonStep(), Lab(), Note())}
