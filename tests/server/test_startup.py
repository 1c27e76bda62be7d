import socket
import subprocess
import sys
import urllib.request

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from server.storage.schema import metadata
from tests.support.server import ROOT, environment, free_port, wait_for_port


def run_app(data_dir, *flags):
    command = [sys.executable, ROOT / "app.py", "--no-browser", *flags]
    return subprocess.run(command, env=environment(data_dir), capture_output=True, text=True, timeout=60)


def test_the_migrations_build_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.slow
def test_a_port_in_use_gets_advice(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_app(tmp_path, "--port", str(taken.getsockname()[1]))
    assert result.returncode == 1
    assert "already in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.slow
def test_an_unusable_data_folder_gets_advice(tmp_path):
    (tmp_path / "file").write_text("")
    result = run_app(tmp_path / "file" / "data", "--port", str(free_port()))
    assert result.returncode == 1
    assert "Set ODDSMITH_DATA_DIR" in result.stderr


@pytest.mark.slow
def test_flask_run_serves_the_games(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "flask", "run", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=environment(tmp_path)) as process:
        try:
            wait_for_port(port, process)
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/play/dice") as reply:
                assert b"Roll the die" in reply.read()
        finally:
            process.kill()
