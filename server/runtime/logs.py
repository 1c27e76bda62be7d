"""Keeps secret links out of the logs, whoever writes the line: Flask, its development server, granian or we."""

import logging
import re
import traceback

from flask import Flask

HIDDEN = "[hidden]"
_QUERY = re.compile(r"\?[\w%]+=[^\s'\"]*")
_LONG_WORD = re.compile(r"[A-Za-z0-9_-]{16,}")  # No key, id or proof in a link is shorter.
# snake_case, CONSTANT or CamelCase, which a traceback needs and a random key is not.
_NAME_IN_CODE = re.compile(r"[a-z0-9]*([_-][a-z0-9]*)+|[A-Z_]+|_?([A-Z]{1,5}[a-z]{2,})+|[a-z]+")


def hide_secrets_in_logs(app: Flask) -> None:
    for name in (app.logger.name, "werkzeug", "_granian"):
        logging.getLogger(name).addFilter(_scrub)


def without_secrets(text: str) -> str:
    text = _QUERY.sub(f"?{HIDDEN}", text)
    return _LONG_WORD.sub(lambda word: word[0] if _NAME_IN_CODE.fullmatch(word[0]) else HIDDEN, text)


def _scrub(record: logging.LogRecord) -> bool:
    """The traceback too, since an exception may quote the value that it choked on."""
    text = record.getMessage()
    if record.exc_info and record.exc_info[1]:
        text += "\n" + "".join(traceback.format_exception(record.exc_info[1])).rstrip()
    record.msg, record.args, record.exc_info, record.exc_text = without_secrets(text), (), None, None
    return True
