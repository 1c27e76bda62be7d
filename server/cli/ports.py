"""Finding a port to listen on. Each is tried with a plain socket, since granian would quietly share one with itself."""

import errno
import socket
import sys
from contextlib import suppress

from engine.core.messages import say
from server.runtime.settings import StartupError

DEFAULT_PORT = 8000
PORTS_TRIED = 100


def first_free_port(host: str) -> int:
    """From the default up. It must be free on the network too, in case phones are let in later."""
    for port in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED):
        with suppress(OSError, UnicodeError):
            _bind(host, port)
            _bind("0.0.0.0", port)
            return port
    return DEFAULT_PORT


def free_address(host: str, port: int) -> str:
    try:
        return _bind(host, port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise port_in_use(port) from error
        raise StartupError(
            say(
                "Cannot listen on {host}, port {port}: {cause}. "
                "--host takes an address of this machine, such as 127.0.0.1, and --port a number from 1024 up.",
                host=repr(host),
                port=str(port),
                cause=error,
            )
        ) from error


def port_in_use(port: int) -> StartupError:
    return StartupError(
        say(
            "Port {port} is already in use. If Oddsmith is running, open http://127.0.0.1:{port}/ to play. "
            "Otherwise choose another port, such as --port {other}.",
            port=str(port),
            other=str(port + 1 if port < 65535 else DEFAULT_PORT),
        )
    )


def answers(address: str, port: int) -> bool:
    try:
        socket.create_connection((address, port), timeout=0.25).close()
    except OSError:
        return False
    return True


def _bind(host: str, port: int) -> str:
    """The socket never listens, so no firewall asks about it."""
    family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    with socket.socket(family) as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(address)
    return str(address[0])
