"""From a request to the next screen, for any table: the engine takes the step, and the table stores it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from engine.coaching.step import hint_level, make_move
from engine.core.fields import InputError
from engine.core.messages import say
from server.play.coaching import Coaching
from server.play.entry import Entry
from server.play.request import Intent, StepRequest
from server.play.screen import Screen, screen_of
from server.play.standing import standing_of
from server.play.table import Table, turn_mark
from server.storage.rounds import StoredRound

STALE = say("That step had already been played, so nothing changed. This is where the game stands.")


def show(
    connection: Connection,
    table: Table,
    stored: StoredRound | None,
    seat: int,
    asked: bool = False,
    fresh: bool = False,
) -> Screen:
    """What `seat` sees of that round. If it has `asked`, a quiet coach speaks."""
    standing = standing_of(connection, table.players[seat], table.setup.game.key)
    return screen_of(table, stored, seat, standing, asked, fresh)


def take_step(
    connection: Connection, table: Table, stored: StoredRound | None, seat: int, request: StepRequest
) -> Screen:
    """Carries out a request on `stored`, the table's latest round. A stale or refused one changes nothing."""
    screen_for = partial(show, connection, table, seat=seat)
    if request.intent is Intent.ASK:
        return screen_for(stored, asked=True)
    if not table.awaits(stored, seat, request.turn):
        return replace(screen_for(stored), note=STALE)
    if stored is None or stored.round.over:
        return screen_for(table.start(connection, stored), fresh=True)
    if request.intent is Intent.PREVIEW:
        return _with_entry(screen_for(stored), request.typed)
    if request.intent is Intent.HINT:
        screen = screen_for(_hinted(connection, table, stored, seat, request.hint_level))
        return _with_draft(screen, request.typed)
    try:
        outcome = make_move(stored.round, seat, request.typed, hinted=seat in stored.hints)
    except InputError:
        return _with_entry(screen_for(stored), request.typed)
    return screen_for(table.record(connection, stored, outcome), fresh=True)


def unsaved(screen: Screen, request: StepRequest) -> dict[str, str]:
    """What the reply to a request shows that is not stored. It goes in the address, so that Back and Reload work."""
    extras = {"ask": "1"} if request.intent is Intent.ASK else {}
    if screen.entry.text:
        extras["draft"] = screen.entry.text
    return {"turn": screen.turn, **extras} if extras else {}


def show_as_left(
    connection: Connection, table: Table, stored: StoredRound | None, seat: int, address: Mapping[str, str]
) -> Screen:
    """The table with what was `unsaved`, unless the game has moved on since."""
    left = StepRequest.read(address)
    if left.turn != turn_mark(stored, seat):
        return show(connection, table, stored, seat)
    screen = show(connection, table, stored, seat, asked=left.intent is Intent.ASK)
    return _with_draft(screen, left.typed)


def _hinted(connection: Connection, table: Table, stored: StoredRound, seat: int, asked: int) -> StoredRound:
    given = stored.hints.get(seat, 0)
    level = given if table.coaching is Coaching.HELD else hint_level(given, asked)
    return stored if level == given else table.record_hint(connection, stored, seat, level)


def _with_entry(screen: Screen, typed: str) -> Screen:
    if not screen.to_move:
        return screen
    return replace(screen, entry=Entry.checked(typed, partial(screen.setup.game.read_action, screen.view)))


def _with_draft(screen: Screen, typed: str) -> Screen:
    """With what was left in the box. It was not played, so it is never refused."""
    return replace(screen, entry=_with_entry(screen, typed).entry.unsent()) if typed else screen
