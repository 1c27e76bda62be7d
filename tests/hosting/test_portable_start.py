"""The portable program's entry point, run from source. `.ci/portable` tries the built one."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from server.runtime.about import COMMAND
from tests.support.server import ROOT, environment

pty = pytest.importorskip("pty")


@pytest.mark.slow
def test_after_a_double_click_a_refusal_waits_for_a_key(tmp_path):
    screen, terminal = pty.openpty()
    settings = environment(tmp_path, secret_key="short") | {"PYTHONPATH": str(ROOT), "LANGUAGE": "en"}
    command = [sys.executable, ROOT / "deploy/portable/start.py"]
    with subprocess.Popen(command, env=settings, stdin=terminal, stdout=terminal, stderr=terminal) as program:
        os.close(terminal)
        shown = b""
        while b"Press any key" not in shown:
            shown += os.read(screen, 1000)
        assert b"ODDSMITH_SECRET_KEY needs" in shown
        assert program.poll() is None
        while program.poll() is None:  # A key that comes before it listens is dropped.
            with suppress(OSError, subprocess.TimeoutExpired):
                os.write(screen, b"x")
                program.wait(0.1)
    os.close(screen)
    assert program.returncode == 1


def test_a_checkout_names_run_py_as_its_command():
    assert COMMAND.endswith(" run.py")
