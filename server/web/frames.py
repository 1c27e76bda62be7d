"""Oddsmith in a frame: who may put it there, and a button to a new tab wherever a frame cannot work."""

from functools import cache
from urllib.parse import quote, urlsplit

from flask import Flask, Response, make_response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from engine.core.messages import say
from server.runtime.context import this_request
from server.runtime.settings import settings

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"
_CONTROLS = ("/teach", "/desk")
_REHEARSED = ("/screen/", "/class/", "/join", "/round/", "/questions/", "/fair", "/lab/")
"""What a projector or a student's phone shows. A rehearsal puts those in frames."""
_FRAMES = ("iframe", "frame", "embed", "object")
_COOKIE_CHECK = "cookie-check"

NO_COOKIE = say("This browser keeps no cookies in a frame, and Oddsmith needs one to remember your game.")
NOT_HERE = say("This page of Oddsmith needs a tab of its own.")


def guard_frames(app: Flask) -> None:
    """Call it before any guard that could refuse a request, as the browser would not show that refusal."""
    app.before_request(_meet_frame)
    app.after_request(_add_policy)


def is_framed() -> bool:
    """Browsers say so only over https, or to this computer."""
    return this_request().environ.get("HTTP_SEC_FETCH_DEST") in _FRAMES


def is_https() -> bool:
    return request.is_secure or settings().public_url.startswith("https:")


def own_address() -> str:
    """This request's path and query, fit for a link."""
    query = request.query_string.decode(errors="replace").removesuffix(_COOKIE_CHECK).removesuffix("&")
    return quote(request.script_root + request.path) + (f"?{quote(query, safe='%&=+,:')}" if query else "")


def _meet_frame() -> ResponseReturnValue | None:
    if not is_framed():
        return _new_tab(NOT_HERE, unless_on_top=True) if _may_be_framed_unannounced() else None
    if not _ancestors():
        return _new_tab(NOT_HERE)
    if request.headers.get("Sec-Fetch-Site") == "same-origin":
        return None
    if not (is_https() and _comes_from_course_site()):
        return _new_tab(NOT_HERE)
    return _check_cookie() if request.method == "GET" else None


def _may_be_framed_unannounced() -> bool:
    """Over plain http a frame looks just like a link from another site, so the page itself must find out."""
    environ = this_request().environ
    if "HTTP_REFERER" not in environ or "HTTP_SEC_FETCH_DEST" in environ or request.method != "GET":
        return False
    is_navigation = "HTTP_UPGRADE_INSECURE_REQUESTS" in environ
    is_welcome = is_https() and _ancestors() and _comes_from_course_site()
    return is_navigation and _referring_site() != request.host_url.removesuffix("/") and not is_welcome


def _check_cookie() -> ResponseReturnValue | None:
    """Sets a cookie and has the browser come back, so that nobody starts to play where nothing can be kept."""
    has_cookie = bool(session)
    if request.query_string.endswith(_COOKIE_CHECK.encode()):
        return redirect(own_address(), 303) if has_cookie else _new_tab(NO_COOKIE)
    if has_cookie:
        return None
    session.permanent = True
    address = own_address()
    return redirect(f"{address}{'&' if '?' in address else '?'}{_COOKIE_CHECK}", 303)


def _comes_from_course_site() -> bool:
    return _referring_site() in settings().course_sites


def _referring_site() -> str:
    try:
        address = urlsplit(request.referrer or "")
    except ValueError:
        return ""
    return f"{address.scheme}://{address.netloc}"


def _ancestors() -> tuple[str, ...]:
    """Who may frame this page."""
    path = this_request().path
    if path.startswith(_CONTROLS):
        return ()
    sites = settings().course_sites
    return ("'self'", *sites) if sites or path.startswith(_REHEARSED) else ()


def _new_tab(reason: str, unless_on_top: bool = False) -> Response:
    """Any site may frame this page, which has no form, and nothing of the visitor's."""
    page = render_template("new_tab.html", reason=reason, address=own_address(), unless_on_top=unless_on_top)
    return make_response(page, {"Content-Security-Policy": _POLICY})


@cache
def _policy_for(ancestors: tuple[str, ...]) -> str:
    return "; frame-ancestors ".join([_POLICY, " ".join(ancestors) or "'none'"])


def _add_policy(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _policy_for(_ancestors()))
    # Some addresses are private links. But a frame that is sent on must still name the site that it is in.
    keeps_site = 300 <= response.status_code < 400 and is_framed()
    response.headers.add("Referrer-Policy", "strict-origin" if keeps_site else "no-referrer")
    return response
