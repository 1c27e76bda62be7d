"""Teachers' own lesson plans. A plan belongs to the teacher, so it serves all their classes and outlasts them."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from server.storage.database import leave_no_trace
from server.storage.schema import plans, rooms
from server.storage.teachers import devices_of

KEPT_DAYS = 400
REMOVED_KEPT_DAYS = 30
_DAY = 86_400


@dataclass(frozen=True)
class OwnPlan:
    """A line of the teacher's list. One that is `removed` can still be put back."""

    id: str
    title: str
    removed: bool


def plans_of(connection: Connection, device: str) -> list[OwnPlan]:
    query = select(plans.c.id, plans.c.title, plans.c.removed).where(plans.c.device.in_(devices_of(device)))
    return [OwnPlan(*row) for row in connection.execute(query.order_by(plans.c.title, plans.c.id))]


def stored_draft(connection: Connection, plan_id: str) -> str | None:
    """Its JSON, unless it has been removed."""
    return connection.scalars(select(plans.c.draft).where(plans.c.id == plan_id, ~plans.c.removed)).first()


def insert_plan(connection: Connection, plan_id: str, device: str, title: str, draft: str) -> None:
    row = {"id": plan_id, "device": device, "title": title, "draft": draft, "removed": False, "used_at": time.time()}
    connection.execute(insert(plans), row)


def change_plan(connection: Connection, plan_id: str, **changes: Any) -> None:
    """With no changes, it is only marked as used."""
    connection.execute(update(plans).where(plans.c.id == plan_id), changes | {"used_at": time.time()})


def delete_expired_plans(connection: Connection) -> None:
    now = time.time()
    unused = (plans.c.used_at < now - KEPT_DAYS * _DAY) & plans.c.id.not_in(select(rooms.c.plan))
    removed = plans.c.removed & (plans.c.used_at < now - REMOVED_KEPT_DAYS * _DAY)
    if expired := connection.scalars(select(plans.c.id).where(unused | removed)).all():
        connection.execute(delete(plans).where(plans.c.id.in_(expired)))
        leave_no_trace(connection)
