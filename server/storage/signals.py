"""When each subject of a live page last changed, such as a class or a table. Every worker reads them in one query.

A stamp is in milliseconds since 1970, and rises at every signal. Subjects are stored and sent as digests.
"""

import hashlib
import time
from collections.abc import Iterable

from sqlalchemy import BigInteger, Connection, bindparam, delete, select, text

from server.storage.prepared import Prepared
from server.storage.schema import signals

KEPT_SECONDS = 3600

_SIGNAL = Prepared(
    text(
        "INSERT INTO signals (subject, stamp) VALUES (:subject, :stamp) ON CONFLICT (subject) DO UPDATE "
        "SET stamp = CASE WHEN signals.stamp < excluded.stamp THEN excluded.stamp ELSE signals.stamp + 1 END"
    ).bindparams(bindparam("subject", ""), bindparam("stamp", 0, BigInteger))
)
_STAMP = Prepared(select(signals.c.stamp).where(signals.c.subject == bindparam("subject")))
_SINCE = Prepared(select(signals.c.subject, signals.c.stamp).where(signals.c.stamp > bindparam("since")))


def signal(connection: Connection, subject: str) -> None:
    """Within `write`: once it commits, the pages that watch this subject poll."""
    _SIGNAL.run(connection, {"subject": _digest(subject), "stamp": _stamp_at(time.time())})


def stamps_of(connection: Connection, subjects: Iterable[str]) -> dict[str, int]:
    """By digest. One that has had no signal lately has 0."""
    return {digest: (_STAMP.first(connection, subject=digest) or [0])[0] for digest in map(_digest, subjects)}


def signals_since(connection: Connection, moment: float) -> dict[str, int]:
    return dict(_SINCE.run(connection, {"since": _stamp_at(moment)}).fetchall())


def forget_old_signals(connection: Connection) -> None:
    connection.execute(delete(signals).where(signals.c.stamp < _stamp_at(time.time() - KEPT_SECONDS)))


def _stamp_at(moment: float) -> int:
    return int(1000 * moment)


def _digest(subject: str) -> str:
    return hashlib.blake2s(subject.encode(), digest_size=8).hexdigest()
