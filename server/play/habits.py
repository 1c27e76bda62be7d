"""What the coach says of a player's habits at the table: once when one becomes sure, and once when it is cured."""

from dataclasses import replace

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.teaching.diagnosis import EVIDENCE, Diagnosis, diagnose
from server.play.learner import habits_note
from server.storage.decisions import recent_decisions
from server.storage.notes import read_note, write_note


def look_for_news(connection: Connection, player_id: str, kind: type[AnyGame], token: str) -> None:
    """Notes any new habit or cure as the news of that round. Needs a transaction that locks the player's id."""
    note = read_note(connection, player_id, habits_note(kind), {})
    if note.get("round") == token:
        return
    standing = set(note.get("standing", ()))
    diagnosis = _diagnosis(connection, player_id, kind)
    found = {habit.key for habit in diagnosis.habits[:1]} - standing
    # In hindsight a habit may go by another name, so any cure ends all that were told of.
    cured = standing if diagnosis.cured else set()
    if found or cured:
        news = {"round": token, "found": sorted(found), "cured": bool(cured)}
        write_note(connection, player_id, habits_note(kind), news | {"standing": sorted(standing - cured | found)})


def news_of(connection: Connection, player_id: str, kind: type[AnyGame], token: str) -> Diagnosis | None:
    """The part of today's diagnosis that was the news of that round, if any."""
    note = read_note(connection, player_id, habits_note(kind), {})
    if note.get("round") != token:
        return None
    diagnosis = _diagnosis(connection, player_id, kind)
    habits = [habit for habit in diagnosis.habits[:1] if habit.key in note["found"]]
    praise = diagnosis.praise if note["cured"] else ""
    return replace(diagnosis, habits=habits, praise=praise) if habits or praise else None


def _diagnosis(connection: Connection, player_id: str, kind: type[AnyGame]) -> Diagnosis:
    return diagnose(kind, recent_decisions(connection, player_id, kind.key, EVIDENCE))
