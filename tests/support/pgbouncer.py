"""A throwaway PgBouncer on loopback, at its default settings but for the mode."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.support.postgres import ROLE
from tests.support.server import free_port, wait_for_port

_CONFIGURATION = """[databases]
* = host=127.0.0.1 port={behind}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = pgbouncer.users
pool_mode = {mode}
"""


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooling(cluster, url, mode):
    """Yields the URL of the same database through the pooler."""
    port = free_port()
    (cluster.folder / "pgbouncer.users").write_text(f'"{ROLE}" "{cluster.password}"\n')
    (cluster.folder / "pgbouncer.ini").write_text(_CONFIGURATION.format(behind=cluster.port, port=port, mode=mode))
    with subprocess.Popen([find_pgbouncer(), "pgbouncer.ini"], cwd=cluster.folder, user=cluster.user) as process:
        try:
            wait_for_port(port, process)
            yield url.replace(f":{cluster.port}/", f":{port}/")
        finally:
            process.kill()
