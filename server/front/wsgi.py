"""From a request as granian gives it, by ASGI, to a call of Flask, by WSGI."""

import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from server.web.watching import HOLDS_WATCHES

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_UNPREFIXED = {b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}
_CONSTANT = {
    "SCRIPT_NAME": "",
    "wsgi.version": (1, 0),
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    HOLDS_WATCHES: True,
}


class Reply(NamedTuple):
    """A download has no `body`. Its `chunks` are made as they are read."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""
    chunks: Iterable[bytes] | None = None

    @property
    def start(self) -> dict[str, Any]:
        """The first ASGI message."""
        headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in self.headers]
        return {"type": "http.response.start", "status": self.status, "headers": headers}


def environ_of(scope: Scope) -> WSGIEnvironment:
    """All but the body, which `set_body` adds."""
    environ: WSGIEnvironment = _CONSTANT | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "REMOTE_PORT": scope["client"][1],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the header that a proxy sets.
            continue
        key = _UNPREFIXED.get(name) or "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
        text = value.decode("latin-1")
        joiner = "; " if name == b"cookie" else ","
        environ[key] = environ[key] + joiner + text if key in environ else text
    return environ


def set_body(environ: WSGIEnvironment, body: bytes) -> None:
    environ["wsgi.input"] = BytesIO(body)
    environ["CONTENT_LENGTH"] = str(len(body))
    environ.pop("HTTP_TRANSFER_ENCODING", None)


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    started: list[Any] = []
    chunks: Any = app(environ, lambda status, headers, *_: started.extend((int(status[:3]), headers)))  # type: ignore[arg-type]
    status, headers = started
    if status == 200 and all(name != "Content-Length" for name, _ in headers):
        return Reply(status, headers, chunks=chunks)
    try:
        return Reply(status, headers, b"".join(chunks))
    finally:
        chunks.close()
