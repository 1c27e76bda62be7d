"""The four kinds of activity, by key."""

from server.classroom.activities.ask import AskTheRoom
from server.classroom.activities.runner import Runner
from server.classroom.activities.solo import PlayTheComputer
from server.classroom.activities.tables import Tables
from server.classroom.activities.tournament import Tournament

RUNNERS: dict[str, Runner] = {
    runner.key: runner for runner in (PlayTheComputer(), AskTheRoom(), Tables(), Tournament())
}
