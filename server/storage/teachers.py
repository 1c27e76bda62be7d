"""A teacher's list of classes, which any number of browsers may share. A browser with no row has a list to itself."""

import secrets

from sqlalchemy import CompoundSelect, Connection, delete, insert, literal, select, union, update

from server.storage.schema import plans
from server.storage.schema import rooms as classrooms
from server.storage.schema import teacher_devices as devices


def new_key() -> str:
    return secrets.token_urlsafe(24)


def devices_of(device: str) -> CompoundSelect[str]:
    """The browsers that share this one's list, with itself."""
    own = devices.alias()
    founder = select(own.c.founder).where(own.c.device == device).scalar_subquery()
    return union(select(devices.c.device).where(devices.c.founder == founder), select(literal(device)))


def list_key(connection: Connection, device: str) -> str | None:
    """The secret in the private link. It is the same on each browser."""
    founder = founder_of(connection, device)
    key: str | None = connection.scalar(select(devices.c.key).where(devices.c.device == founder))
    return key


def founder_of(connection: Connection, device: str) -> str:
    """The browser that began this one's list."""
    return connection.scalar(select(devices.c.founder).where(devices.c.device == device)) or device


def linked_founder(connection: Connection, key: str) -> str | None:
    founder: str | None = connection.scalar(select(devices.c.founder).where(devices.c.key == key))
    return founder


def give_key(connection: Connection, device: str) -> None:
    """Unless its list has one."""
    if list_key(connection, device) is None:
        connection.execute(insert(devices), {"device": device, "key": new_key(), "founder": device})


def join_lists(connection: Connection, device: str, founder: str) -> None:
    """The links of both lead to the joined list."""
    give_key(connection, device)
    connection.execute(
        update(devices).where(devices.c.founder == founder_of(connection, device)).values(founder=founder)
    )


def take_back(connection: Connection, device: str) -> None:
    """Only this browser keeps the list. It gets a new key, and so does each class, since the list gave those away."""
    sharing = list(connection.scalars(devices_of(device)))
    taught = classrooms.c.device.in_(sharing) & (classrooms.c.friends_setup == "")
    for classroom_id in connection.scalars(select(classrooms.c.id).where(taught)).all():
        connection.execute(
            update(classrooms).where(classrooms.c.id == classroom_id).values(device=device, key=new_key())
        )
    connection.execute(update(plans).where(plans.c.device.in_(sharing)).values(device=device))
    connection.execute(delete(devices).where(devices.c.device.in_(sharing)))
    give_key(connection, device)


def forget_if_empty(connection: Connection, device: str) -> None:
    """A list, and so its link, lasts while it has a class or a plan."""
    sharing = list(connection.scalars(devices_of(device)))
    owned = (select(table.c.id).where(table.c.device.in_(sharing)).limit(1) for table in (classrooms, plans))
    if not any(map(connection.scalar, owned)):
        connection.execute(delete(devices).where(devices.c.device.in_(sharing)))
