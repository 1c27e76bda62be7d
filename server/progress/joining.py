"""Two records become one, and nothing in either is lost."""

from dataclasses import replace

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill_state import Drill, Form
from server.drill.records import all_drills, read_drill, write_drill
from server.learn.place import Place, read_place, write_place
from server.play.table import Table
from server.storage import owners
from server.storage.forwards import forward_keys
from server.storage.history import finish_times_of_tests
from server.storage.rounds import StoredRound, Waiting, move_round


def join_records(connection: Connection, old: str, new: str) -> None:
    """Adds the old player's record to the new one's. Needs a transaction that locks both ids."""
    for kind in GAMES.values():
        _join_lessons(connection, old, new, kind)
        for form in Form:
            for drill in all_drills(connection, old, kind, form):
                _join_drills(connection, old, new, drill)
    for key in owners.played_setups(connection, old):
        setup = Setup.from_key(key)
        _join_tables(connection, Table.solo(connection, old, setup), Table.solo(connection, new, setup))
    owners.hand_over(connection, old, new)
    forward_keys(connection, old, to=new)


def _join_lessons(connection: Connection, old: str, new: str, kind: type[AnyGame]) -> None:
    if (place := read_place(connection, old, kind)) != Place():
        write_place(connection, new, kind, read_place(connection, new, kind).joined(place, kind.lesson))


def _join_drills(connection: Connection, old: str, new: str, old_drill: Drill) -> None:
    new_drill = read_drill(connection, new, old_drill)
    old_marks = _dated_marks(connection, old, old_drill)
    new_marks = _dated_marks(connection, new, new_drill)
    marks = [mark for _, mark in sorted(old_marks + new_marks, key=lambda dated: dated[0])]
    # On a tie the later test stays on the page, so that its answers match the last mark.
    later, earlier = (old_drill, new_drill) if old_marks[-1:] > new_marks[-1:] else (new_drill, old_drill)
    write_drill(connection, new, later.joined(earlier, marks) if new_drill.step else old_drill)


def _dated_marks(connection: Connection, player_id: str, drill: Drill) -> list[tuple[float, int]]:
    """Each test's mark with the time at which it ended, or with 0 where that is not known."""
    if not drill.marks:
        return []
    times = [0.0] * len(drill.marks) + list(finish_times_of_tests(connection, player_id, drill.setup))
    return list(zip(times[-len(drill.marks) :], drill.marks, strict=True))


def _join_tables(connection: Connection, old: Table, new: Table) -> None:
    """A table's latest round carries its tally, so the earlier ones can stay where they are."""
    if old_round := old.latest(connection):
        new_round = new.latest(connection)
        move_round(connection, _latest_of_both(old_round, new_round) if new_round else old_round, new.key)


def _latest_of_both(*latest: StoredRound) -> StoredRound:
    """A round in play comes first, and of two the one last moved in. The other then waits.

    The number is new to both tables, so their open forms are stale and no seed is dealt twice.
    """
    behind, ahead = sorted(latest, key=lambda stored: (not stored.round.over, stored.moved_at))
    set_aside = () if behind.round.over else (Waiting(behind.token, behind.round.seed),)
    return replace(
        ahead,
        number=ahead.number + behind.number,
        earlier=ahead.earlier + behind.tally,
        waiting=(*set_aside, *ahead.waiting, *behind.waiting),
    )
