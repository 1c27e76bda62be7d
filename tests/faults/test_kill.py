"""A short run of kills.py. It forks, so it has a process of its own."""

import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere granian does not fork its workers.")
def test_no_acknowledged_move_is_lost_or_doubled_in_50_kills():
    command = [sys.executable, "-m", "tests.faults.kills", "--kills", "50"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "50 kills, with nothing lost or doubled" in done.stdout
