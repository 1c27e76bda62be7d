"""Living behind a reverse proxy: a sub-path, and forwarded headers from the proxies that the settings name."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from server.runtime.settings import Network, Settings


def follow_proxy(app: Flask, settings: Settings) -> None:
    direct: WSGIApplication = app.wsgi_app
    forwarded = ProxyFix(direct, x_for=1, x_proto=1)
    prefix = urlsplit(settings.public_url).path
    proxies = settings.trusted_proxies

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # An address without the sub-path works too, for health checks and for the server's own machine.
        path = environ.get("PATH_INFO", "")
        if prefix and f"{path}/".startswith(f"{prefix}/"):
            environ.update(SCRIPT_NAME=prefix, PATH_INFO=path.removeprefix(prefix) or "/")
        trusted = _is_among(environ.get("REMOTE_ADDR", ""), proxies)
        return (forwarded if trusted else direct)(environ, start_response)

    if prefix or proxies:
        app.wsgi_app = mounted  # type: ignore[method-assign]


@lru_cache(maxsize=256)
def _is_among(peer: str, networks: tuple[Network, ...]) -> bool:
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    # A server that listens on "::" sees IPv4 peers as ::ffff:a.b.c.d.
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in networks)
