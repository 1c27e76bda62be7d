"""Settings from the environment. One that cannot work is refused at start."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import click
import platformdirs

from engine.core.messages import say
from server.runtime.context import this_app

SHORTEST_KEY = 16
_PUBLIC_URL = re.compile(r"https?://([\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\])(:[0-9]+)?(/[\w~-][\w.~-]*)*", re.A | re.I)
_COURSE_SITE = re.compile(r"https://[a-z0-9-]+(\.[a-z0-9-]+)*(:(?P<port>[1-9][0-9]{0,4}))?")

Network = IPv4Network | IPv6Network


class StartupError(click.ClickException):
    """The server cannot start. The message names the cause and the fix, and click prints it without a traceback."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = ""
    secret_key: str = ""
    public_url: str = ""
    listening: tuple[str, int] | None = None
    trusted_proxies: tuple[Network, ...] = ()
    course_sites: tuple[str, ...] = ()
    desk: bool = True

    @staticmethod
    def from_environment(environment: Mapping[str, str] = os.environ) -> "Settings":
        def setting(name: str) -> str:
            return environment.get(f"ODDSMITH_{name}", "").strip()

        data_dir = setting("DATA_DIR") or platformdirs.user_data_dir("oddsmith", appauthor=False)
        return Settings(
            Path(os.path.expanduser(data_dir)).absolute(),
            setting("DATABASE_URL"),
            _read_secret_key(setting("SECRET_KEY")),
            _read_public_url(setting("PUBLIC_URL")),
            trusted_proxies=_read_proxies(setting("TRUSTED_PROXIES")),
            course_sites=tuple(map(_read_course_site, setting("COURSE_SITES").replace(",", " ").split())),
            desk=_read_desk(setting("DESK")),
        )

    def make_data_dir(self) -> Path:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StartupError(
                say(
                    "Cannot use the data folder {folder}: {cause}. "
                    "Set ODDSMITH_DATA_DIR to a folder that you can write to.",
                    folder=self.data_dir,
                    cause=error.strerror,
                )
            ) from error
        return self.data_dir


def settings() -> Settings:
    found: Settings = this_app().extensions["settings"]
    return found


def _read_secret_key(text: str) -> str:
    if text and not (len(text) >= SHORTEST_KEY and text.isprintable()):
        raise StartupError(
            say(
                "ODDSMITH_SECRET_KEY needs at least {least} printable characters. "
                "Set it to a long random text, or unset it, and Oddsmith will make its own.",
                least=SHORTEST_KEY,
            )
        )
    return text


def _read_public_url(text: str) -> str:
    if not text:
        return ""
    try:
        parts = urlsplit(text.rstrip("/"))
        if _PUBLIC_URL.fullmatch(text.rstrip("/")) and parts.port != 0:
            return parts.geturl()
    except ValueError:
        pass
    # The text is not repeated, since it may hold a password.
    raise StartupError(
        say(
            "ODDSMITH_PUBLIC_URL must be the address that students type, such as https://school.example/oddsmith: "
            "http:// or https://, a host, and perhaps a port and a plain path, with nothing after that."
        )
    )


def _read_proxies(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(entry, strict=False) for entry in text.replace(",", " ").split())
    except ValueError as error:
        raise StartupError(
            say(
                "ODDSMITH_TRUSTED_PROXIES must list addresses, such as 127.0.0.1, 10.0.0.0/24, but {cause}.",
                cause=error,
            )
        ) from error


def _read_course_site(text: str) -> str:
    """Its origin, as a browser would write it."""
    origin = text.lower().removesuffix("/").removesuffix(":443")
    if (found := _COURSE_SITE.fullmatch(origin)) and int(found["port"] or 0) < 2**16:
        return origin
    raise StartupError(
        say(
            "ODDSMITH_COURSE_SITES must list sites, such as https://moodle.school.example, separated by commas. "
            "Each is https://, a host and perhaps a port, with no path and no *."
        )
    )


def _read_desk(text: str) -> bool:
    if text.lower() not in ("", "on", "off"):
        raise StartupError(say("ODDSMITH_DESK must be on or off."))
    return text.lower() != "off"
