"""Links that keep a setup, and links that other devices can follow."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from flask import request, url_for

from engine.core.setup import Setup
from server.runtime.context import this_request
from server.runtime.desk import Phones, desk
from server.runtime.network import is_loopback, reachable_urls
from server.runtime.settings import settings


def script_root() -> str:
    """`request.script_root`, at a fraction of the proxy's cost. A move asks for it some twenty times."""
    return this_request().root_path


def setup_url(endpoint: str, setup: Setup, **more: Any) -> str:
    """A link that keeps the rules, opponents and seat. An entry of None in `more` drops that parameter."""
    parameters: dict[str, Any] = setup.query | more
    return url_for(endpoint, kind=setup.game, **parameters)


def public_roots() -> list[str]:
    """Where other devices can reach this site, the likeliest first. Empty if they cannot."""
    if settings().public_url:
        return [settings().public_url]
    host, port = settings().listening or (request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]))
    own = desk()
    if own and own.phones is Phones.LET_IN:
        host = "0.0.0.0"
    roots = [root + request.script_root for root in reachable_urls(host, port)]
    if own:
        roots.sort(key=lambda root: root != own.proven_root)
    # This browser's own way in helps behind a proxy or a port mapping, but not if only loopback leads here.
    visited = request.root_url.rstrip("/")
    name = urlsplit(visited).hostname or "localhost"
    if is_loopback(name) or not (roots or settings().trusted_proxies):
        return roots
    phones_can_resolve_it = settings().trusted_proxies or name.replace(".", "").isdigit()
    return list(dict.fromkeys([visited, *roots] if phones_can_resolve_it else [*roots, visited]))


def public_url(endpoint: str, root: str = "", **parameters: Any) -> str:
    """A link for another device."""
    root = root or next(iter(public_roots()), request.root_url.rstrip("/"))
    return root + url_for(endpoint, **parameters).removeprefix(request.script_root)


def on_local_network(link: str) -> bool:
    """Whether it leads to an address that the rest of the internet cannot reach."""
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_private
    except ValueError:
        return host.endswith(".local") or "." not in host
