"""A sentence for the next whole page that this browser loads. It is in the signed cookie, so no link can fake it."""

from flask import session


def announce(sentence: str) -> None:
    session["notice"] = sentence


def take_notice() -> str:
    """Each is shown once."""
    return str(session.pop("notice", ""))
