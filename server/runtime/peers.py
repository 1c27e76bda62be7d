"""Whose program is at the other end of a connection within this computer."""

import os
import sys
from pathlib import Path

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


def is_another_users(peer_port: int, own_port: int) -> bool:
    """A proxy mostly runs as a user of its own, whatever headers it sends. Only Linux tells."""
    if sys.platform == "linux":
        for table in filter(Path.exists, _TABLES):
            with table.open() as rows:
                for _, local, remote, _, _, _, _, user, *_ in map(str.split, rows):
                    if local.endswith(f":{peer_port:04X}") and remote.endswith(f":{own_port:04X}"):
                        return int(user) != os.geteuid()
    return False
