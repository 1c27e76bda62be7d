"""The small tables on which a drill warms a player up for the standard one."""

from collections.abc import Sequence

from ..coaching.record import Decision
from ..core.setup import Setup
from .calls import TRICKY
from .protocol import Teaching

IN_A_ROW = 3
"""So many best moves running pass a table."""


def warm_ups(setup: Setup) -> list[Setup]:
    """Those that lead up to `setup`, the smallest first. Rules that the player chose have none."""
    ladder = () if setup.query else setup.game_as(Teaching).tutor().ladder
    return [Setup.read(type(setup.game), table) for table in ladder]


def table_reached(setup: Setup, past: Sequence[Decision]) -> Setup:
    """The one after the largest table that has been passed, up to `setup` itself."""
    tables = [*warm_ups(setup), setup]
    counted = _telling(setup, past)
    passed = [index for index, table in enumerate(tables) if _passed(table, counted)]
    return tables[min(passed[-1] + 1, len(tables) - 1)] if passed else tables[0]


def passed_lately(standard: Setup, past: Sequence[Decision]) -> bool:
    """Whether the very latest decisions pass the table at which they were made."""
    return bool(past) and _passed(past[-1].setup, _telling(standard, past)[-IN_A_ROW:])


def _telling(standard: Setup, past: Sequence[Decision]) -> list[Decision]:
    """Decisions at the standard table come from play too, where many are too easy to show anything."""
    return [one for one in past if one.setup != standard or one.share or one.weight >= TRICKY]


def _passed(table: Setup, past: Sequence[Decision]) -> bool:
    missed = [one.share > 0 for one in past if one.setup == table]
    return any(not any(missed[end - IN_A_ROW : end]) for end in range(IN_A_ROW, len(missed) + 1))
