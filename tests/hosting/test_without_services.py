"""The suite on a teacher's machine."""

import subprocess
import sys

from tests.support.server import ROOT

LACKING = """
import sys, pytest, run, tests.support.nginx
run.find_postgresql = tests.support.nginx.find_nginx = lambda: None
sys.exit(pytest.main(sys.argv[1:]))
"""


def collect(*flags):
    command = [sys.executable, "-c", LACKING, "--collect-only", "-q", "-p", "no:cacheprovider", "tests/hosting", *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def test_what_cannot_run_is_left_out_and_named():
    done = collect()
    assert done.returncode == 0
    assert "Left out: the tests that need PostgreSQL and nginx" in done.stdout
    assert "[sqlite]" in done.stdout
    assert [part for part in ("[postgresql", "test_postgresql.py", "test_nginx.py") if part in done.stdout] == []


def test_ci_refuses_to_leave_anything_out():
    done = collect("--everything")
    assert done.returncode != 0
    assert "--everything needs PostgreSQL and nginx" in done.stderr
