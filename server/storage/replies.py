"""Students' answers to a teacher's own question."""

import hashlib
import time
from dataclasses import dataclass, fields

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from server.storage.prepared import Prepared
from server.storage.schema import replies


@dataclass(frozen=True)
class Reply:
    """`sent_at` is when it was first sent. `approved_at` is 0 unless the teacher has let this text be projected."""

    activity_id: str
    student_id: str
    ballot: int
    text: str
    sent_at: float
    approved_at: float = 0.0

    @property
    def mark(self) -> str:
        """The teacher's buttons carry it, so that they apply only to the words that the teacher read."""
        return hashlib.blake2s(f"{self.student_id} {self.ballot} {self.text}".encode(), digest_size=8).hexdigest()


_REPLIES = select(*(replies.c[field.name] for field in fields(Reply))).order_by(replies.c.ballot, replies.c.sent_at)
_OWN = Prepared(
    _REPLIES.where(replies.c.activity_id == bindparam("activity"), replies.c.student_id == bindparam("student"))
)


def replies_to(connection: Connection, activity_id: str) -> list[Reply]:
    """In order of arrival. Those of removed students too."""
    return [Reply(*row) for row in connection.execute(_REPLIES.where(replies.c.activity_id == activity_id))]


def own_replies(connection: Connection, activity_id: str, student_id: str) -> dict[int, Reply]:
    """By ballot."""
    own = (Reply(*row) for row in _OWN.run(connection, {"activity": activity_id, "student": student_id}))
    return {reply.ballot: reply for reply in own}


def save_reply(connection: Connection, activity_id: str, student_id: str, ballot: int, text: str) -> None:
    """Changed words lose their approval. It needs the student's lock."""
    earlier = own_replies(connection, activity_id, student_id).get(ballot)
    if earlier is None:
        connection.execute(insert(replies), vars(Reply(activity_id, student_id, ballot, text, time.time())))
    elif earlier.text != text:
        connection.execute(update(replies).where(_row_of(earlier)).values(text=text, approved_at=0.0))


def set_approval(connection: Connection, reply: Reply, approved: bool) -> None:
    connection.execute(update(replies).where(_row_of(reply)).values(approved_at=time.time() if approved else 0.0))


def _row_of(reply: Reply) -> ColumnElement[bool]:
    own = (replies.c.activity_id == reply.activity_id) & (replies.c.student_id == reply.student_id)
    return own & (replies.c.ballot == reply.ballot)
