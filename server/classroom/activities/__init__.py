"""The four kinds of activity, by key."""

from server.classroom.activities.ask import AskTheRoom
from server.classroom.activities.kind import Kind
from server.classroom.activities.solo import PlayTheComputer
from server.classroom.activities.tables import Tables
from server.classroom.activities.tournament import Tournament

KINDS: dict[str, Kind] = {kind.key: kind for kind in (PlayTheComputer(), AskTheRoom(), Tables(), Tournament())}
