"""From a posted form to the next screen, for any table."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from engine.fields import LONGEST_NUMBER, InputError
from server.play.screen import Entry, Screen, screen_of
from server.play.table import StaleFormError, Table
from server.storage.decisions import score_of
from server.storage.rounds import StoredRound

STALE = "That step had already been played, so nothing changed. This is where the game stands."


def present_screen(connection: Connection, table: Table, seat: int, people: Mapping[int, str] | None = None) -> Screen:
    return _screen(connection, table, table.latest(connection), seat, people)


def take_step(
    connection: Connection, table: Table, seat: int, form: Mapping[str, str], people: Mapping[int, str] | None = None
) -> Screen:
    """A form with `draft` only tries a move on for size, which is how a bet is previewed without JavaScript."""
    if "draft" in form:
        screen = present_screen(connection, table, seat, people)
        if form.get("turn") != screen.turn or not screen.to_move:
            return replace(screen, note=STALE)
        return replace(screen, entry=read_entry(screen, form["draft"] or form.get("action", "")))
    try:
        stored = table.submit(connection, seat, form)
    except StaleFormError:
        return replace(present_screen(connection, table, seat, people), note=STALE)
    except InputError:
        screen = present_screen(connection, table, seat, people)
        return replace(screen, entry=read_entry(screen, form.get("action", "")))
    screen = _screen(connection, table, stored, seat, people)
    if "hint" in form:
        return replace(screen, entry=read_entry(screen, form["action"])) if form.get("action") else screen
    return replace(screen, fresh=True)


def read_entry(screen: Screen, typed: str) -> Entry:
    try:
        return Entry(screen.setup.game.read_action(screen.view, typed))
    except InputError as error:
        return Entry(typed[:LONGEST_NUMBER], error.message)


def _screen(
    connection: Connection, table: Table, stored: StoredRound | None, seat: int, people: Mapping[int, str] | None
) -> Screen:
    return screen_of(table, stored, seat, score_of(connection, table.players[seat], table.setup.game.key), people)
