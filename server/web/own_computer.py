"""Whether a request comes from the person at the server's own computer, who alone may use the desk."""

from ipaddress import ip_address

from flask import Flask, Response, g, request

from server.runtime.desk import Desk, Phones, desk
from server.runtime.peers import is_another_users
from server.storage import classrooms
from server.storage.database import database
from server.web.pages import from_htmx
from server.web.security import device_id

_OWN_NAMES = ("127.0.0.1", "localhost", "[::1]")
_PROXY_HEADERS = ("forwarded", "x-forwarded", "via", "x-real-ip", "x-original", "cf-connecting-ip", "true-client-ip")


def offer_desk(app: Flask) -> None:
    """Call it before `protect`, so that its header replaces that one's."""
    app.after_request(_have_origin_named)
    app.jinja_env.globals.update(own_desk=own_desk, has_desk=lambda: bool(desk()), phones_are_let_in=phones_are_let_in)


def own_desk() -> Desk | None:
    """The desk, if this request may see and use it."""
    if "at_desk" not in g:
        g.at_desk = bool(desk()) and _comes_directly() and not _from_another_user() and not _from_student()
    return desk() if g.at_desk else None


def phones_are_let_in() -> bool:
    found = desk()
    return found is not None and found.phones is not Phones.SHUT_OUT


def _have_origin_named(response: Response) -> Response:
    """Under no-referrer a form's Origin is "null", which would hide a proxy or another site."""
    if not from_htmx() and desk() and _comes_directly():
        response.headers["Referrer-Policy"] = "same-origin"
    return response


def _comes_directly() -> bool:
    """A rebound name shows in Host. A proxy that adds no header shows in Origin and Referer, or by its HTTP/1.0."""
    port = request.environ["SERVER_PORT"]
    site = f"http://{request.host}"
    return (
        _is_loopback(request.remote_addr or "")
        and request.host.removesuffix(f":{port}") in _OWN_NAMES
        and (port == "80" or request.host.endswith(f":{port}"))
        and request.environ["SERVER_PROTOCOL"] == "HTTP/1.1"
        and not any(name.lower().startswith(_PROXY_HEADERS) for name, _ in request.headers)
        and request.headers.get("Origin", site) == site
        and request.headers.get("Referer", f"{site}/").startswith(f"{site}/")
    )


def _is_loopback(peer: str) -> bool:
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _from_another_user() -> bool:
    return is_another_users(int(request.environ.get("REMOTE_PORT", 0)), int(request.environ["SERVER_PORT"]))


def _from_student() -> bool:
    """A student may borrow the teacher's computer, in a window of their own."""
    with database().read() as connection:
        seats = classrooms.seats_in_use(connection, device_id())
        in_class = any(not classroom.friends_setup for classroom, _ in seats)
        return in_class and not classrooms.classes_taught_by(connection, device_id())
