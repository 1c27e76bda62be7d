"""From a posted form to the next screen, for any table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from engine.core.fields import InputError
from server.play.entry import Entry
from server.play.screen import Screen, screen_of
from server.play.table import StaleFormError, Table, turn_mark
from server.storage.decisions import score_of
from server.storage.rounds import StoredRound

STALE = "That step had already been played, so nothing changed. This is where the game stands."


def show(connection: Connection, table: Table, stored: StoredRound | None, seat: int, asked: bool = False) -> Screen:
    return screen_of(table, stored, seat, score_of(connection, table.players[seat], table.setup.game.key), asked)


def take_step(
    connection: Connection, table: Table, stored: StoredRound | None, seat: int, form: Mapping[str, str]
) -> Screen:
    """`stored` is the table's latest round.

    Two kinds of form change nothing: `ask` has a quiet coach speak, and `draft` previews a move without JavaScript.
    """
    if "ask" in form:
        return show(connection, table, stored, seat, asked=True)
    try:
        stored = table.submit(connection, stored, seat, form)
    except StaleFormError:
        return replace(show(connection, table, stored, seat), note=STALE)
    except InputError:
        return _with_entry(show(connection, table, stored, seat), form)
    screen = show(connection, table, stored, seat)
    if "draft" in form:
        return _with_entry(screen, form)
    if "hint" in form and "action" in form:
        return _with_unjudged_entry(screen, form)
    return replace(screen, fresh="hint" not in form)


def unsaved(screen: Screen, form: Mapping[str, str]) -> dict[str, str]:
    """What the reply to a form shows that is not stored. It rides in the address, so that Back and Reload work."""
    extras = {name: text for name, text in (("ask", form.get("ask")), ("draft", screen.entry.text)) if text}
    return {"turn": screen.turn, **extras} if extras else {}


def show_as_left(
    connection: Connection, table: Table, stored: StoredRound | None, seat: int, address: Mapping[str, str]
) -> Screen:
    """The table with what was `unsaved`, unless the game has moved on since."""
    if address.get("turn") != turn_mark(stored, seat):
        return show(connection, table, stored, seat)
    return _with_unjudged_entry(show(connection, table, stored, seat, asked="ask" in address), address)


def _with_unjudged_entry(screen: Screen, form: Mapping[str, str]) -> Screen:
    return replace(screen, entry=Entry(_with_entry(screen, form).entry.text))


def _with_entry(screen: Screen, form: Mapping[str, str]) -> Screen:
    if not screen.to_move:
        return screen
    return replace(screen, entry=Entry.read(form, partial(screen.setup.game.read_action, screen.view)))
