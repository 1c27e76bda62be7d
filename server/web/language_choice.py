"""Which language a request is answered in: the person's own choice, or else their class's, or else their browser's.

A projector shares its browser with the teacher's controls, so it remembers a choice of its own.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from urllib.parse import unquote_plus
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response, current_app, request
from werkzeug.http import parse_accept_header

from engine.core.language import ENGLISH, Language
from server.runtime.context import this_request
from server.web.catalogues import installed_languages
from server.web.languages import language, nearest_language, speak

PARAMETER = "lang"
AUTOMATIC = "auto"
_ASKED = "oddsmith.lang"
_OWN_COOKIE = "oddsmith-language"
_PROJECTOR_COOKIE = "oddsmith-projector-language"
_REMEMBERED_FOR = timedelta(days=400)


@dataclass(frozen=True)
class Switch:
    """A language's code completes `address`, which leads to this page again. Someone who `has_chosen` can undo it."""

    languages: Iterable[Language]
    address: str
    has_chosen: bool


def offer_languages(app: Flask) -> None:
    """`?lang=` is taken out of the address before any route sees it, so no setup, form or link can pick it up."""
    app.extensions["languages"] = installed_languages()
    onward = app.wsgi_app

    def take_parameter(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if PARAMETER in environ.get("QUERY_STRING", ""):
            _take_parameter(environ)
        return onward(environ, start_response)

    app.wsgi_app = take_parameter  # type: ignore[method-assign]
    app.url_value_preprocessor(lambda *_: speak_to(app, this_request()))  # It runs before any guard can refuse.
    app.after_request(_remember)


def offered_languages() -> Mapping[str, Language]:
    languages: Mapping[str, Language] = current_app.extensions["languages"]
    return languages


def speak_to(app: Flask, asking: Request) -> None:
    """Speaks the language of this request, as far as that can be known without its class."""
    offered = app.extensions["languages"]
    speak(
        _chosen(offered, asking)
        or offered.get(asking.cookies.get(_OWN_COOKIE) if _is_projector(asking) else None)
        or nearest_language(offered, _preferences(asking.environ.get("HTTP_ACCEPT_LANGUAGE", "")))
        or offered[ENGLISH.code]
    )


def speak_in_class(code: str, currency: str) -> None:
    """A class's language, if it has one, gives way to a person's own choice. Its currency does not."""
    offered = offered_languages()
    spoken = _chosen(offered, request) or offered.get(code) or language()
    speak(spoken.with_currency(currency))


def language_switch() -> Switch | None:
    """None where there is nothing to choose. A page that only a form leads to cannot be asked for again."""
    offered = offered_languages()
    if len(offered) < 2:
        return None
    can_return = request.method == "GET" or "GET" in current_app.url_map.bind("").allowed_methods(request.path)
    query = request.query_string.decode(errors="replace")
    page = f"?{query}{'&' if query else ''}" if can_return else f"{request.script_root}/?"
    return Switch(offered.values(), f"{page}{PARAMETER}=", _chosen(offered, request) is not None)


def _take_parameter(environ: WSGIEnvironment) -> None:
    kept = []
    for pair in environ["QUERY_STRING"].split("&"):
        name, _, value = pair.partition("=")
        if name == PARAMETER:
            environ[_ASKED] = unquote_plus(value)
        else:
            kept.append(pair)
    environ["QUERY_STRING"] = "&".join(kept)


def _chosen(offered: Mapping[str, Language], asking: Request) -> Language | None:
    """A language that is not on offer changes nothing."""
    asked = asking.environ.get(_ASKED, "")
    if asked == AUTOMATIC:
        return None
    return nearest_language(offered, filter(None, (asked, asking.cookies.get(_cookie_of(asking)))))


def _remember(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.headers.add("Content-Language", language().code)
    if _ASKED in this_request().environ:
        chosen = _chosen(offered_languages(), request)
        app = current_app
        like_the_session = app.session_interface
        response.set_cookie(
            _cookie_of(request),
            chosen.code if chosen else "",
            max_age=_REMEMBERED_FOR if chosen else 0,
            path=like_the_session.get_cookie_path(app),
            secure=like_the_session.get_cookie_secure(app),
            samesite=like_the_session.get_cookie_samesite(app),
            partitioned=like_the_session.get_cookie_partitioned(app),
            httponly=True,
        )
        response.headers["Cache-Control"] = "no-store"
    return response


def _is_projector(asking: Request) -> bool:
    return asking.path.startswith("/screen/")


def _cookie_of(asking: Request) -> str:
    return _PROJECTOR_COOKIE if _is_projector(asking) else _OWN_COOKIE


@lru_cache(maxsize=64)
def _preferences(header: str) -> list[str]:
    return [tag for tag, quality in parse_accept_header(header) if quality]
