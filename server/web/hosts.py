"""The host that a request names: one rule decides which are accepted, and each of those gives whole links."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from werkzeug.routing import MapAdapter

from engine.core.messages import say
from server.web.language_choice import speak_to
from server.web.languages import shown

_HOST = re.compile(r"(([\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[0-9a-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
_LONGEST_HOST = 260


class AnyHostFlask(Flask):
    """Werkzeug blanks a host that DNS would not allow, such as my_pc, though browsers and local networks do."""

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and asking costs a little at every hook of every request."""
        return func

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if adapter and request and not request.host:
            host = request.environ.get("HTTP_HOST") or "{SERVER_NAME}:{SERVER_PORT}".format_map(request.environ)
            request.host = adapter.server_name = host
        return adapter


def refuse_unreadable_hosts(app: Flask) -> None:
    """In plain text, as no link can be built without a host. Call it first, so that it sees what a proxy forwards."""
    onward = app.wsgi_app

    def check(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ.get("HTTP_HOST"):  # As in a load balancer's health check. The server's own name stands in.
            environ.pop("HTTP_HOST", None)
        if _is_host(environ.get("HTTP_HOST", "localhost")):
            return onward(environ, start_response)
        speak_to(app, Request(environ, populate_request=False))
        words = shown(say("That is not a host name. Check the address, and try again."))
        return Response(words, 400, mimetype="text/plain")(environ, start_response)

    app.wsgi_app = check  # type: ignore[method-assign]


@lru_cache(maxsize=64)
def _is_host(host: str) -> bool:
    if len(host) > _LONGEST_HOST or not _HOST.fullmatch(host):
        return False
    try:
        address = urlsplit(f"//{host}")
        return bool((address.hostname or "").encode().decode("idna")) and address.port != 0
    except ValueError:
        return False
