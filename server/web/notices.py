"""A sentence for the next whole page that this browser loads. It is in the signed cookie, so no link can fake it."""

from flask import session

from engine.core.messages import pack, unpack


def announce(sentence: str) -> None:
    """It is kept in no language, since the next page may be asked for in another."""
    session["notice"] = pack(sentence)


def take_notice() -> str:
    """Each is shown once."""
    notice: str = unpack(session.pop("notice", ""))
    return notice
